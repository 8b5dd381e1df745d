"""Which clustering is a fixed point, and its cost over the optimum."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from srmquiz.answers.clusters import Clusters
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import Draft, Draw, Form, PartDraft, Topic, UnsuitableData, WrongDraft
from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans import geometry, quantities
from srmquiz.kmeans.givens import Givens, givens_of
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.partitions import clustering, fixed_points, optimum
from srmquiz.kmeans.parts.clusters import other_clusterings
from srmquiz.kmeans.parts.wcss import difference
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.quantities import NUMBER, from_run
from srmquiz.kmeans.sampling import landscapes
from srmquiz.kmeans.sampling.runs import point_sets, splits_of_a_line
from srmquiz.quiz.model import LETTERS, Difficulty, Part, Question
from srmquiz.quiz.quantity import Quantity


def _only_fixed_option(question: Question, part: Part) -> Labels:
    options = [Clusters().restore(choice.value) for choice in part.choices]
    points = Givens(question).points
    fixed = [labels for labels in options if Run(Problem(points, labels=labels))[1].repeated]
    return fixed[0] if len(fixed) == 1 else ()


FIXED_POINT = Quantity("fixed_point", Clusters(), _only_fixed_option, quantities.OF_CLUSTERS)
EXCESS = Quantity(
    "excess_wcss",
    NUMBER,
    from_run(lambda run, t: run.start.wcss - optimum(run.problem.points, 2).wcss),
    quantities.OF_A_FALL,
    quantities.DIFFERENCE,
)


@dataclass(frozen=True)
class FixedPoint:
    points: Points
    key: State
    best: State

    @property
    def run(self) -> Run:
        return landscapes.run_of(self.key)


def sample_which(draw: Draw) -> Iterator[FixedPoint]:
    is_optimum = draw.rng.choice((True, False))
    split = draw.rng.choice(splits_of_a_line(draw.slot.size, 2)) if draw.slot.dim == 1 else None
    for points in point_sets(draw):
        best, *worse = fixed_points(points, 2)
        keys = [best] if is_optimum else [state for state in worse if state.wcss > best.wcss]
        if keys := [k for k in keys if split in (None, k.labels) and not landscapes.has_tie(k)]:
            yield FixedPoint(points, draw.rng.choice(keys), best)


def ask_which(data: FixedPoint, rng: Random) -> Draft:
    wrongs, problem = [], data.run.problem
    for labels in other_clusterings(problem, rng):
        step = landscapes.run_of(clustering(data.points, labels))[1]
        if not (step.repeated or step.tied):
            is_lower = step.before.wcss < data.key.wcss
            mistake = "low-wcss-means-fixed" if is_lower else "separated-means-fixed"
            facts = {"step": step, "moving": geometry.switched(labels, step.labels)}
            wrongs.append(WrongDraft(mistake, labels, facts))
    if len(wrongs) < len(LETTERS) - 1:
        raise UnsuitableData("Too few splits of these points are not fixed points.")
    wrongs.sort(key=lambda wrong: wrong.mistake)
    part = PartDraft(FIXED_POINT, data.key.labels, wrongs, plan=Neighbours([]))
    outcome = "the optimum" if data.key == data.best else "not the optimum"
    return Draft(outcome, {"points": data.points}, [part], 1)


def which_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return 7 if dim == 1 else 5, 2


def sample_cost(draw: Draw) -> Iterator[FixedPoint]:
    for each in landscapes.landscapes(draw):
        yield FixedPoint(each.points, draw.rng.choice(each.fixed_points[1:]), each.optimum)


def ask_cost(data: FixedPoint, rng: Random) -> Draft:
    part = difference(EXCESS, data.key, data.best)
    part = part.led_by(WrongDraft("stable-means-optimal", Fraction(0)))
    return Draft("cost", givens_of(data.run.problem), [part])


TOPIC = Topic(
    "fixed-point",
    "Which clustering is a fixed point, and its cost over the optimum",
    forms=[
        Form("which", sample_which, ask_which, which_size),
        Form("cost", sample_cost, ask_cost, landscapes.few_points),
    ],
    quantities=[FIXED_POINT, EXCESS],
    outcomes=("the optimum", "not the optimum", "cost"),
    group="bad fixed points",
    position=21,
)

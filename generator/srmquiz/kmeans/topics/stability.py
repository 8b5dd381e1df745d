"""When the labels first repeat, and which points switch next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations, permutations, product
from random import Random
from typing import TypeAlias

from srmquiz.answers.point import Coordinates
from srmquiz.authoring.topic import APART, Aim, ChoiceDraft, Draft, Draw, Form, PartDraft, Topic
from srmquiz.exact.points import Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.data import ClusterOfRun, RunAt
from srmquiz.kmeans.parts.stops import TemptingFrame
from srmquiz.kmeans.sampling.runs import runs, settling_after, settling_at, usual_size
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import compound

Ending: TypeAlias = tuple[Exact, Coordinates]
"""An iteration, and a center after it."""

FIRST_REPEAT = compound(quantities.STOP_ITERATION, quantities.FINAL_CENTER)
SWITCHERS = ("none switch", "one switches", "two switch")
REWORKINGS = (*in_runs.IN_ASSIGNING, *in_runs.IN_UPDATING)
SETS_OF_THREE = ((), (0,), (1,), (0, 1), (0, 2))
"""The options, as sets of three borderline observations. Each is the key as often as another, so
the members that they share say nothing."""


def _most_borderline(run: Run, t: int) -> list[int]:
    """The observations' numbers, by how nearly iteration t ties their two nearest centers."""
    rows = enumerate(map(sorted, run.distances(run[t].before.centers)), 1)
    margins = {number: Fraction(row[0], row[1] or 1) for number, row in rows}
    return sorted(margins, key=lambda number: -margins[number])


@dataclass(frozen=True)
class Repeat(ClusterOfRun):
    cells: Sequence[tuple[int, int]]
    """For each option, its iteration and its center's rank among three."""


def sample_first_repeat(draw: Draw) -> Iterator[Repeat]:
    on_a_line = draw.slot.dim == 1
    sooner = draw.by_difficulty(2, 3, 3) if on_a_line else 2
    cells = sorted(draw.rng.sample(list(product((sooner, sooner + 1), range(3))), len(LETTERS)))
    (t, _), cluster = cells[draw.places[0]], draw.rng.randint(1, draw.slot.k)
    from_labels = on_a_line and draw.slot.difficulty == "hard"
    return (Repeat(run, t, cluster, cells) for run in runs(draw, settling_at(t), from_labels))


def _is_near(a: Coordinates, b: Coordinates) -> bool:
    return all(-1 <= x - y <= 1 for x, y in zip(a, b, strict=True))


@dataclass(frozen=True)
class ThreeCenters:
    """Fills the cells with the key's center and two more, which are spread as keys are spread.

    They are the keys of other data sets, unless a mistake leads to a center nearby.
    """

    cells: Sequence[tuple[int, int]]
    points: Points

    def is_amid_the_data(self, center: Coordinates) -> bool:
        axes = zip(center, zip(*self.points, strict=True), strict=True)
        return all(min(values) <= x <= max(values) for x, values in axes)

    def options(
        self, part: PartDraft[Ending], aim: Aim[Ending]
    ) -> list[ChoiceDraft[Ending]] | None:
        (_, own), (_, rank) = part.value, self.cells[aim.place]
        decoys = [center for _, center in aim.earlier_keys[-2:]]
        if len(decoys) < 2 or sum(decoy < own for decoy in decoys) != rank:
            return None
        if not all(map(self.is_amid_the_data, decoys)):
            return None
        three, mistaken = [own], [center for _, center in chain(*part.offered(aim))]
        for decoy in decoys:
            side = (at for at in mistaken if at not in three and (at < own) == (decoy < own))
            three.append(next((at for at in side if _is_near(at, decoy)), decoy))
        three.sort()
        pairs = combinations(three, 2)
        if any(quantities.FINAL_CENTER.kind.close(*two, APART) for two in pairs):
            return None
        frame: list[Ending] = [(Fraction(t), three[index]) for t, index in self.cells]
        return TemptingFrame(frame).options(part, aim)


def ask_first_repeat(data: Repeat, rng: Random) -> Draft:
    def answer(w: Working) -> Ending:
        last = w.stop_iteration()
        return Fraction(last), w.centers(last)[data.cluster - 1]

    run, t = data.run, data.run.last.number
    counting: Mistakes = (in_runs.StableTooSoon, in_runs.IterationLate)
    part = worked(FIRST_REPEAT, run, answer, (*counting, *REWORKINGS), t, then=counting)
    plan = ThreeCenters(data.cells, run.problem.points)
    part = replace(part, iteration=None, plan=plan)
    outcome = "repeats at once" if t == 2 else "repeats later"
    return data.draft(outcome, part, passes=t, seconds=t * work.TEST, cluster=data.cluster)


class MisassignedNext(in_runs.BorderlineMisassigned):
    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        return super().ways_to_make(run, t + 1)


@dataclass(frozen=True)
class AmongThree:
    """`SETS_OF_THREE`, with the observations in the roles in which mistakes explain most."""

    three: list[int]
    fewest_named: int

    def options(
        self, part: PartDraft[tuple[int, ...]], aim: Aim[tuple[int, ...]]
    ) -> list[ChoiceDraft[tuple[int, ...]]] | None:
        frames = (
            [tuple(sorted(order[role] for role in roles)) for roles in SETS_OF_THREE]
            for order in aim.shuffled(permutations(self.three))
        )
        found = filter(
            None,
            (
                TemptingFrame(frame, fewest_named=self.fewest_named).options(part, aim)
                for frame in frames
            ),
        )
        return max(found, key=lambda five: sum(bool(each.wrongs) for each in five), default=None)


def sample_switch(draw: Draw) -> Iterator[RunAt]:
    t = draw.by_difficulty(1, 2, 3) if draw.slot.dim == 1 else draw.by_difficulty(1, 1, 2)
    switchers = len(SETS_OF_THREE[draw.places[0]])
    for run in runs(draw, settling_after(t + 1) if switchers else settling_at(t + 1)):
        if len(run.switching(t)) == switchers:
            # In sorted data an observation's number would tell how likely it is to switch.
            points = tuple(draw.rng.sample(run.problem.points, draw.slot.size))
            yield RunAt(Run(replace(run.problem, points=points)), t)


def ask_switch(data: RunAt, rng: Random) -> Draft:
    run, t = data.run, data.t
    mistakes: Mistakes = (
        in_runs.StaleCenters,
        MisassignedNext,
        *in_runs.IN_COUNTING,
        in_runs.ManhattanAssignment,
        in_runs.OneCoordinate,
        *in_runs.IN_UPDATING,
    )
    part = worked(quantities.SWITCHING, run, lambda w: w.switching(w.iteration(t)), mistakes, t)
    three = list(dict.fromkeys([*part.value, *_most_borderline(run, t + 1)]))[:3]
    part = replace(part, plan=AmongThree(three, fewest_named=2 if run.problem.dim == 1 else 3))
    draft = data.draft(SWITCHERS[min(len(part.value), 2)], part, passes=t + 1)
    # The last pass needs no new means.
    seconds = work.iterating(run, t) + work.assigning(run, t + 1) + work.TEST
    return replace(draft, seconds=seconds)


def switch_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (7, 2) if (difficulty, dim) == ("medium", 2) else usual_size(difficulty, dim)


TOPIC = Topic(
    "stability",
    "When the assignments first repeat, and which observations switch next",
    forms=[
        Form(
            "first-repeat",
            sample_first_repeat,
            ask_first_repeat,
            usual_size,
            difficulties=("medium", "hard"),
        ),
        Form("switch", sample_switch, ask_switch, switch_size),
    ],
    quantities=[FIRST_REPEAT, quantities.SWITCHING],
    outcomes=("repeats at once", "repeats later", *SWITCHERS),
    lessons=("stable-too-soon", "stale-centers"),
    group="stopping rules",
    position=5,
)

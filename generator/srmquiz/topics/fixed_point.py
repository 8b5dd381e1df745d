"""Which clustering is a fixed point, and its cost over the optimum."""

from collections.abc import Iterator
from fractions import Fraction

from srmquiz.authoring import sampling, traps
from srmquiz.authoring.parts import difference, with_traps
from srmquiz.authoring.quantities import other_clusterings, splits_of_a_line
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, Wrong
from srmquiz.kmeans import geometry
from srmquiz.kmeans.partitions import clustering, fixed_points
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.values import Quantity


def drafts(draw: Draw) -> Iterator[Draft]:
    return which(draw) if draw.slot.form == "which" else cost(draw)


def which(draw: Draw) -> Iterator[Draft]:
    is_optimum = draw.rng.choice((True, False))
    split = draw.ranked(splits_of_a_line(draw.slot.size, 2)) if draw.slot.dim == 1 else None
    for points in sampling.point_sets(draw):
        best, *worse = fixed_points(points, 2)
        keys = [best] if is_optimum else [state for state in worse if state.wcss > best.wcss]
        keys = [key for key in keys if split in (None, key.labels) and not traps.has_tie(key)]
        if not keys:
            continue
        key, wrongs = draw.rng.choice(keys), []
        for labels in other_clusterings(draw, traps.run_of(key)):
            step = traps.run_of(clustering(points, labels))[1]
            if not (step.repeated or step.tied):
                mistake = (
                    "low-wcss-means-fixed"
                    if step.before.wcss < key.wcss
                    else "separated-means-fixed"
                )
                facts = {"step": step, "moving": geometry.switched(labels, step.labels)}
                wrongs.append(Wrong(mistake, labels, facts))
        if len(wrongs) >= len(LETTERS) - 1:
            wrongs.sort(key=lambda wrong: wrong.mistake)
            quantity = Quantity(kind="clusters", asks="fixed_point")
            ask = Ask(quantity, key.labels, wrongs, slips=[], ascending=split is not None)
            facts = {"points": points, "key": key, "run": traps.run_of(key), "best": best}
            yield Draft(
                "the optimum" if is_optimum else "not the optimum",
                {"points": points},
                [ask],
                facts,
                1,
            )


def cost(draw: Draw) -> Iterator[Draft]:
    for landscape in traps.landscapes(draw):
        best, bad = landscape.optimum, draw.rng.choice(landscape.fixed_points[1:])
        ask = with_traps(
            difference("excess_wcss", bad, best), Wrong("stable-means-optimal", Fraction(0))
        )
        givens = {"points": landscape.points, "labels": bad.labels}
        yield Draft("cost", givens, [ask], {"points": landscape.points, "key": bad, "best": best})


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    if form == "cost":
        return traps.few_points(difficulty, dim, form)
    return (7 if dim == 1 else 5), 2


TOPIC = Topic(
    "fixed-point",
    "Which clustering is a fixed point, and its cost over the optimum",
    forms=("which", "cost"),
    drafts=drafts,
    outcomes=("the optimum", "not the optimum", "cost"),
    group="bad fixed points",
    position=21,
    size=size,
)

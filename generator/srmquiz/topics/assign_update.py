"""The clusters, or the centers, after an iteration."""

from collections.abc import Iterator

from srmquiz.authoring import sampling
from srmquiz.authoring.parts import centers_after, clusters_after
from srmquiz.authoring.quantities import givens_of
from srmquiz.authoring.topic import Draft, Draw, Topic, usual_size
from srmquiz.quiz.model import Difficulty


def drafts(draw: Draw) -> Iterator[Draft]:
    t = draw.by_difficulty(1, 2, 2)
    settles = sampling.settling_after(t)
    if draw.slot.form == "clusters":
        runs = sampling.runs_with_a_fair_split(draw, settles, t)
        asks = ((run, clusters_after(draw, run, t)) for run in runs)
    else:
        asks = ((run, centers_after(run, t)) for run in sampling.runs(draw, settles))
    for run, ask in asks:
        yield Draft(draw.slot.form, givens_of(run.problem), [ask], {"run": run, "t": t}, passes=t)


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    points, k = usual_size(difficulty, dim, form)
    # Fewer points cannot be split in five plausible ways.
    return (max(points, 7 - dim) if form == "clusters" else points), k


TOPIC = Topic(
    "assign-update",
    "The clusters, or the centers, after an iteration",
    forms=("clusters", "centers"),
    drafts=drafts,
    outcomes=("clusters", "centers"),
    group="stopping rules",
    position=1,
    size=size,
)

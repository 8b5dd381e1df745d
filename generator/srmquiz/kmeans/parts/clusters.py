"""Parts that ask for clusters or centers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import TypeVar

from srmquiz.answers.centers import Positions
from srmquiz.answers.clusters import by_first_appearance
from srmquiz.authoring.options import Frame, Neighbours
from srmquiz.authoring.topic import OnDemand, OptionPlan, PartDraft
from srmquiz.exact.points import Labels
from srmquiz.kmeans import geometry, quantities
from srmquiz.kmeans.lloyd import Iteration
from srmquiz.kmeans.mistakes.in_grouping import CloseCallTaken, miscounting_or_misgrouping
from srmquiz.kmeans.mistakes.in_runs import IterationEarly, IterationLate
from srmquiz.kmeans.mistakes.working import Mistakes, worked
from srmquiz.kmeans.parts.data import RunAmong

V = TypeVar("V")
_NUDGES, _ENOUGH = 40, 7


def one_of(values: Sequence[V], fillers: Iterable[V] = ()) -> OptionPlan[V]:
    """The neighbours' values, or for data that have none, the results of mistakes."""
    return Frame(values, in_order=False) if values else Neighbours(OnDemand(fillers))


def _mistakes(data: RunAmong) -> Mistakes:
    if data.is_counted:
        return (IterationEarly, CloseCallTaken, IterationLate)
    return miscounting_or_misgrouping(data.t)


def clusters_after(data: RunAmong, rng: Random) -> PartDraft[Labels]:
    run, t = data.run, data.t
    mistakes = _mistakes(data)
    return replace(
        worked(quantities.CLUSTERS, run, lambda w: w.labels(w.iteration(t)), mistakes, t),
        plausible=lambda labels: len(set(labels)) >= len(set(run[t].labels)),
        plan=one_of(data.neighbours, () if data.neighbours else _nearby(run[t], rng)),
    )


def centers_after(data: RunAmong, rng: Random) -> PartDraft[Positions]:
    run, t = data.run, data.t
    mistakes = _mistakes(data)
    key = sorted(run[t].centers)
    clusterings = data.neighbours or _nearby(run[t], rng)
    centers: list[Positions] = [run.diverted(t, labels)[t].centers for labels in clusterings]
    return replace(
        worked(quantities.CENTERS, run, lambda w: w.centers(w.iteration(t)), mistakes, t),
        # The key in another order earns the marks, and unmoved centers fool nobody.
        plausible=lambda centers: sorted(centers) != key and centers != run.start.centers,
        plan=one_of(centers if data.neighbours else (), centers),
    )


def _nearby(step: Iteration, rng: Random) -> list[Labels]:
    """What the centers would give if each were moved some way towards an observation."""
    found: dict[Labels, Labels] = {}
    for tried in range(_NUDGES):
        share = Fraction(2 + tried // 2, _NUDGES // 2 + 2)
        centers = tuple(
            tuple(x + share * (to - x) for x, to in zip(at, rng.choice(step.points), strict=True))
            for at in step.centers
        )
        labels = geometry.nearest(step.points, centers)
        if set(labels) >= set(step.labels):
            found.setdefault(by_first_appearance(labels), labels)
        if len(found) > _ENOUGH:
            break
    return list(found.values())

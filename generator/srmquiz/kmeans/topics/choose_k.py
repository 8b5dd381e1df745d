"""WCSS against k: the elbow, and why the least WCSS cannot choose k."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, pairwise
from random import Random

import numpy as np

from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import Draft, Draw, Form, Given, OnDemand, Topic, WrongDraft, sized
from srmquiz.exact.points import Labels, Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.elbows import CHOSEN_K, SHARE_EXPLAINED, ask_elbow, sample_elbow
from srmquiz.kmeans.lloyd import State
from srmquiz.kmeans.own_landscapes import searchable, unstarted
from srmquiz.kmeans.partitions import best_few, clustering, optimum
from srmquiz.kmeans.parts.fixed_points import near_rivals, reduction
from srmquiz.kmeans.quantities import NUMBER, from_givens
from srmquiz.kmeans.sampling import differences
from srmquiz.kmeans.sampling.batches import Floats, Integers
from srmquiz.kmeans.sampling.landscapes import run_of
from srmquiz.kmeans.sampling.rare_points import climbed
from srmquiz.kmeans.sampling.runs import splits_of_a_line
from srmquiz.quiz.quantity import Quantity

ROUNDS = 5
ENDS = {5: (5, 10, 15, 25, 40, 60), 6: (6, 12, 20, 30, 50, 80)}
"""By the number of points: ranges of which mistakes reach the most, whichever holds the key."""

LEAST_FALL = Quantity(
    "least_wcss_fall",
    NUMBER,
    from_givens(lambda givens: optimum(givens.points, 2).wcss - optimum(givens.points, 3).wcss),
    quantities.OF_A_FALL,
    quantities.DIFFERENCE,
)


@dataclass(frozen=True)
class Splits:
    points: Points
    ends: Sequence[Fraction] = ()
    """Those of the ranges, if the data were sampled."""

    @cached_property
    def twos(self) -> list[State]:
        """The best few, from the least WCSS up."""
        return best_few(self.points, 2, 1 + differences.RIVALS)

    @cached_property
    def threes(self) -> list[State]:
        return best_few(self.points, 3, 1 + differences.RIVALS)

    @property
    def total(self) -> Fraction:
        return geometry.sum_of_squares(self.points, geometry.mean(self.points))


def sample_least(draw: Draw) -> Iterator[Splits]:
    ends = list(map(Fraction, ENDS[draw.slot.size]))
    for points in climbed(draw, partial(_shortfall, ends, draw.places[0]), ROUNDS):
        data = Splits(points, ends)
        if all(best.wcss < second.wcss for best, second, *_ in (data.twos, data.threes)):
            yield data


def _shortfall(ends: Sequence[Fraction], place: int, points: Integers) -> Floats:
    splits = [splits_of_a_line(points.shape[1], k) for k in (2, 3)]
    twos, threes = (differences.SplitSums(points, each) for each in splits)
    cuts_of_two, cuts_of_three = (np.diff(each) for each in splits)
    is_nested = cuts_of_two[twos.best] @ cuts_of_three.T > 0
    gaps = np.diff(points[:, :, 0])
    widest_two, widest_three = ((gaps @ cuts.T).argmax(1) for cuts in (cuts_of_two, cuts_of_three))
    gaps_differ = np.diff(np.sort(gaps)[:, -3:]).all(axis=1)
    mistaken = differences.in_subtracting(twos, twos.best, threes) | {
        "best-split-missed": np.vstack([twos.rivals - threes.least, twos.least - threes.rivals]),
        "best-two-kept": twos.least - np.where(is_nested, threes.wcss, np.inf).min(axis=1),
        "largest-gap": np.where(gaps_differ, twos.of(widest_two) - threes.of(widest_three), np.nan),
        "fall-from-total": differences.total_squares(points) - threes.least,
    }
    short = differences.short_of_ranges(ends, place, points, twos.least - threes.least, mistaken)
    return np.where(twos.has_one_best & threes.has_one_best, short, np.inf)


def _cut_at_widest_gaps(points: Points) -> list[State]:
    """Into two and into three, if the points are on a line and the gaps leave no doubt."""
    gaps = sorted(((b[0] - a[0], b) for a, b in pairwise(sorted(points))), reverse=True)
    if len(points[0]) > 1 or not gaps[0][0] > gaps[1][0] > gaps[2][0]:
        return []
    cuts = ([after for _, after in gaps[:count]] for count in (1, 2))
    splits = (tuple(1 + sum(point >= cut for cut in each) for point in points) for each in cuts)
    return [clustering(points, labels) for labels in splits]


def _one_divided(two: State) -> Iterator[Labels]:
    """For each cluster that can be divided, the three clusters that its best division leaves."""
    for j in (1, 2):
        if len(set(members := two.members(j))) > 1:
            halves = iter(best_few(members, 2, 1)[0].labels)
            yield tuple(3 if each == j and next(halves) == 2 else each for each in two.labels)


def _other_splits_taken(data: Splits) -> Iterator[WrongDraft[Exact]]:
    two, three = data.twos[0], data.threes[0]
    divided = (clustering(data.points, labels) for labels in _one_divided(two))
    nested = min(divided, key=lambda state: state.wcss)
    yield WrongDraft("best-two-kept", two.wcss - nested.wcss, {"taken": nested})
    if by_gaps := _cut_at_widest_gaps(data.points):
        fall = by_gaps[0].wcss - by_gaps[1].wcss
        yield WrongDraft("largest-gap", fall, {"taken": by_gaps}, "cut_at_widest_gaps")
    for rival in near_rivals(data.twos):
        yield WrongDraft("best-split-missed", rival.wcss - three.wcss, {"taken": rival})
    for rival in near_rivals(data.threes):
        yield WrongDraft("best-split-missed", two.wcss - rival.wcss, {"taken": rival})
    yield WrongDraft("fall-from-total", data.total - three.wcss)


def ask_least(data: Splits, rng: Random) -> Draft:
    part = reduction(LEAST_FALL, data.twos[0], data.threes[0])
    part = replace(
        part,
        wrongs=OnDemand(chain(_other_splits_taken(data), part.wrongs)),
        plan=Ranges(ends=data.ends) if data.ends else Decoys(),
    )
    run = run_of(data.twos[0])
    # The eye leaves about as many splits to work out as there are observations.
    seconds = len(data.points) * (work.averaging(run) + work.summing(run))
    return Draft("least", {"points": data.points}, [part], seconds=seconds)


def adopt_least(given: Given) -> Splits:
    return Splits(searchable(unstarted(given), fewest=4))


ELBOW = Form("elbow", sample_elbow, ask_elbow, difficulties=("easy", "medium"))
TOPIC = Topic(
    "choose-k",
    "WCSS against K: the elbow, and why the least WCSS cannot choose K",
    forms=[
        *[ELBOW] * 3,
        Form(
            "least",
            sample_least,
            ask_least,
            sized((5, 3), (5, 3), (6, 3)),
            dim=1,
            difficulties=("medium", "hard"),
            adopt=adopt_least,
        ),
    ],
    quantities=[CHOSEN_K, SHARE_EXPLAINED, LEAST_FALL],
    outcomes=("least", *(f"elbow at {k}" for k in range(3, 10))),
    group="exam forms",
    position=19,
)

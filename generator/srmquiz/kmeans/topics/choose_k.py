"""WCSS against k: the elbow, and why the least WCSS cannot choose k."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, count, pairwise
from math import factorial
from random import Random

from srmquiz.answers.clusters import groups
from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    Given,
    OnDemand,
    PartDraft,
    Topic,
    WrongDraft,
    sized,
)
from srmquiz.exact.points import Labels, Points
from srmquiz.exact.storage import restore_point
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.own_landscapes import searchable, unstarted
from srmquiz.kmeans.partitions import best_few, clustering, optimum
from srmquiz.kmeans.parts.wcss import difference
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.quantities import CHANCE, COUNT, NUMBER, from_givens
from srmquiz.kmeans.sampling.runs import point_sets, splits_of_a_line
from srmquiz.quiz.model import LETTERS
from srmquiz.quiz.quantity import Quantity


def _chosen_k(givens: Givens) -> int:
    wcss, kept = restore_point(givens.stored["wcss_by_k"]), 1 - givens.number("threshold")
    return next(k for k in count(1) if wcss[k] > wcss[k - 1] * kept)


def _share_explained(givens: Givens) -> Exact:
    wcss = restore_point(givens.stored["wcss_by_k"])
    return 1 - wcss[_chosen_k(givens) - 1] / wcss[0]


CHOSEN_K = Quantity(
    "chosen_k",
    COUNT,
    from_givens(lambda givens: Fraction(_chosen_k(givens))),
    Vocabulary("k", "clusters chosen choose elbow"),
)
SHARE_EXPLAINED = Quantity(
    "share_explained",
    CHANCE,
    from_givens(_share_explained),
    Vocabulary("proportion|prop|share|removed|explained|reduction", "wcss"),
)
"""Keys of format 1 ask for it."""
LEAST_FALL = Quantity(
    "least_wcss_fall",
    NUMBER,
    from_givens(lambda givens: optimum(givens.points, 2).wcss - optimum(givens.points, 3).wcss),
    quantities.OF_A_FALL,
    quantities.DIFFERENCE,
)


@dataclass(frozen=True)
class Elbow:
    wcss_by_k: tuple[Fraction, ...]
    threshold: Fraction
    shows_between: bool
    """Whether the table holds the between-cluster sums of squares, from which the WCSS follow."""

    @property
    def chosen(self) -> int:
        return self.first_small_fall(self.wcss_by_k)

    def first_small_fall(self, bases: Sequence[Fraction]) -> int:
        """The K before the first fall that is a small share of its base, or else the last K."""
        falls = enumerate(zip(pairwise(self.wcss_by_k), bases, strict=False), 1)
        small = (
            k for k, ((before, after), base) in falls if before - after < self.threshold * base
        )
        return next(small, len(self.wcss_by_k))


def sample_elbow(draw: Draw) -> Iterator[Elbow]:
    """Falls that shrink steadily past the threshold, so that the eye cannot pick the K."""
    rng, lowest = draw.rng, draw.by_difficulty(2, 4, 4)
    k, percent = lowest + draw.places[0], rng.choice((15, 20, 25))
    while True:
        steepest = rng.randint(percent + 10, 55)
        drops = [rng.randint(percent + 2, steepest) for _ in range(k - 1)]
        drops += [percent - rng.randint(1, percent // 6) for _ in range(2)]
        drops += [rng.randint(percent // 3, percent - 2) for _ in range(len(LETTERS))]
        levels = [rng.randint(1000, 4000) * k]
        for drop in sorted(drops, reverse=True)[: lowest + len(LETTERS) - 1]:
            levels.append(levels[-1] * (100 - drop) // 100)
        yield Elbow(tuple(map(Fraction, levels)), Fraction(percent, 100), lowest > 2)


def _one_late(k: int) -> list[WrongDraft[Exact]]:
    return [WrongDraft("elbow-one-late", Fraction(k + 1))]


def _wrong_ks(data: Elbow) -> Iterator[WrongDraft[Exact]]:
    wcss, last = data.wcss_by_k, len(data.wcss_by_k)
    yield from _one_late(data.chosen)
    bases = {"fall-over-total": wcss[:1] * last, "fall-over-next": wcss[1:]}
    if data.shows_between:
        bases["rise-over-between"] = tuple(wcss[0] - each for each in wcss)
    for name, base in bases.items():
        k = data.first_small_fall(base)
        yield WrongDraft(name, Fraction(k))
    falls = [before - after for before, after in pairwise(wcss)]
    low_enough = (k for k, each in enumerate(wcss, 1) if each < data.threshold * wcss[0])
    chosen_by = {
        "elbow-one-early": data.chosen - 1,
        "largest-fall": falls.index(max(falls)) + 2,
        "smallest-fall": falls.index(min(falls)) + 1,
        "least-wcss-chooses-k": last,
        "level-over-total": next(low_enough, None),
    }
    yield from (WrongDraft(name, Fraction(k)) for name, k in chosen_by.items() if k is not None)


def ask_elbow(data: Elbow, rng: Random) -> Draft:
    wcss, k, last = data.wcss_by_k, data.chosen, len(data.wcss_by_k)
    frame = Frame[Exact](list(map(Fraction, range(last - len(LETTERS), last))))
    seconds = k * (work.STEP + work.TEST) + (k + 1) * work.STEP * data.shows_between
    givens = {"wcss_by_k": wcss, "threshold": data.threshold}
    part = PartDraft(CHOSEN_K, Fraction(k), OnDemand(_wrong_ks(data)), plan=frame)
    return Draft(f"elbow at {k}", givens, [part], seconds=seconds)


@dataclass(frozen=True)
class Splits:
    """The best few splits into two and into three, from the least WCSS up."""

    twos: list[State]
    threes: list[State]


def _ranked(points: Points, k: int) -> list[Labels]:
    """From the least WCSS up, compared in whole numbers for speed."""
    line, unit = [x for (x,) in geometry.on_grid(points)[0]], factorial(len(points))

    def explained(labels: Labels) -> int:
        return sum(
            sum(line[i - 1] for i in each) ** 2 * unit // len(each) for each in groups(labels)
        )

    return sorted(splits_of_a_line(len(points), k), key=explained, reverse=True)


def sample_least(draw: Draw) -> Iterator[Splits]:
    for points in point_sets(draw):
        twos, threes = (
            [clustering(points, labels) for labels in _ranked(points, k)[:few]]
            for k, few in ((2, 3), (3, 4))
        )
        if twos[0].wcss < twos[1].wcss and threes[0].wcss < threes[1].wcss:
            yield Splits(twos, threes)


def _best_split_missed(data: Splits) -> Iterator[WrongDraft[Exact]]:
    (two, *other_twos), (three, *other_threes) = data.twos, data.threes
    near_misses = [(each, three) for each in other_twos] + [(two, e) for e in other_threes]
    for a, b in near_misses:
        yield WrongDraft("best-split-missed", a.wcss - b.wcss, {"taken": b if a is two else a})


def ask_least(data: Splits, rng: Random) -> Draft:
    two, three = data.twos[0], data.threes[0]
    part = difference(LEAST_FALL, two, three)
    wrongs = OnDemand(chain(_best_split_missed(data), part.wrongs))
    part = replace(part, wrongs=wrongs, plan=Decoys(), plausible=lambda v: v > 0)
    run = Run(Problem(two.points, labels=two.labels))
    # The eye leaves about as many splits to work out as there are observations.
    seconds = len(two.points) * (work.averaging(run) + work.summing(run))
    return Draft("least", {"points": two.points}, [part], seconds=seconds)


def adopt_least(given: Given) -> Splits:
    points = searchable(unstarted(given), fewest=4)
    return Splits(best_few(points, 2, 3), best_few(points, 3, 4))


TOPIC = Topic(
    "choose-k",
    "WCSS against K: the elbow, and why the least WCSS cannot choose K",
    forms=[
        Form(
            "elbow",
            sample_elbow,
            ask_elbow,
            difficulties=("easy", "medium"),
        ),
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
    outcomes=("least", *(f"elbow at {k}" for k in range(2, 9))),
    group="exam forms",
    position=19,
)

"""The chance of a given pick, the chance to miss, or its expected cost, under each seeding."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress, starmap
from operator import countOf
from random import Random

from srmquiz import limits
from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.ranges import Ranges, ends_from
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    Given,
    NotThisForm,
    OnDemand,
    PartDraft,
    Topic,
    UnsuitableData,
    WrongDraft,
    sized,
)
from srmquiz.exact.points import Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry, own_landscapes, quantities, seeding, work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.mistakes.in_seeding import mistaken
from srmquiz.kmeans.mistakes.seeding_working import SeedingWorking
from srmquiz.kmeans.odds import Odds
from srmquiz.kmeans.parts.seeded import PlainSeeding, SeededRuns, seconds_to_draw, seeded_runs
from srmquiz.kmeans.quantities import CHANCE, NUMBER, from_givens
from srmquiz.kmeans.sampling.runs import point_sets
from srmquiz.kmeans.sampling.spreads import among, in_the_keys_range
from srmquiz.kmeans.seeding import Seeding, squares_of
from srmquiz.quiz.quantity import Quantity

EXPECTING = 2 * work.STEP
# The least end and the width. No range holds random seeding's chance on five points, 1/4 for a pick
# and 1/10 for a pair, since that range could never be the key's.
PICK_RANGES = (("0.03", "0.03"), ("0.04", "0.04"), ("0.3", "0.1"))
PAIR_RANGES = (("0.01", "0.01"), ("0.015", "0.015"))


def _odds(givens: Givens) -> Odds:
    return Landscape(givens.points, 2).odds(givens.settings.seeding)


def _in_order(givens: Givens, step: int) -> Fraction:
    """The chance of the two that were drawn, in their order or, with a step of -1, in the other."""
    wanted = tuple(number - 1 for number in givens.settings.drawn[::step])
    return dict(seeding.starts(squares_of(givens.points), 2, givens.settings.seeding))[wanted]


_OF_A_DRAW = Vocabulary(words=f"{quantities.CHANCE_WORDS} x second")
PICK = Quantity(
    "pick_chance", CHANCE, from_givens(lambda g: len(g.points) * _in_order(g, 1)), _OF_A_DRAW
)
PAIR = Quantity(
    "pair_chance", CHANCE, from_givens(lambda g: _in_order(g, 1) + _in_order(g, -1)), _OF_A_DRAW
)
MISS = Quantity("miss", CHANCE, from_givens(lambda g: _odds(g).miss), quantities.OF_A_MISS)
EXCESS = Quantity(
    "expected_excess",
    NUMBER,
    from_givens(lambda g: _odds(g).expected_wcss - _odds(g).optimum),
    quantities.OF_A_FALL,
)
# Stored keys ask for this one.
EXPECTED = Quantity(
    "expected_wcss",
    NUMBER,
    from_givens(lambda g: _odds(g).expected_wcss),
    quantities.OF_EXPECTED_WCSS,
)


@dataclass(frozen=True)
class Pick:
    points: Points
    drawn: tuple[int, int]
    either_order: bool
    seeding: Seeding
    ranges: Ranges

    @cached_property
    def right(self) -> SeedingWorking:
        return SeedingWorking(squares_of(self.points), self.seeding)

    def chance(self, working: SeedingWorking) -> Fraction:
        a, b = (number - 1 for number in self.drawn)
        return working.pair(a, b) if self.either_order else working.given(a, b)

    def left_by(self) -> dict[int, Fraction]:
        """By the number of each candidate, the sum of squares that greedy seeding compares."""
        squares, first = self.right.squares, self.drawn[0]
        rows = ((number, row) for number, row in enumerate(squares, 1) if number != first)
        return {n: sum(map(min, squares[first - 1], row), Fraction(0)) for n, row in rows}


def _rough_picks(draw: Draw) -> Iterator[tuple[float, tuple[Points, tuple[int, int]]]]:
    for points in point_sets(draw):
        a, b = draw.rng.sample(range(len(points)), 2)
        squares, _ = geometry.distance_grid(points, points)
        there, back = squares[a][b] / sum(squares[a]), squares[a][b] / sum(squares[b])
        left = [sum(map(min, squares[a], row)) for row in squares]
        worse = sum(compress(squares[a], (cost > left[b] for cost in left))) / sum(squares[a])
        rough = draw.by_difficulty(there, (there + back) / len(points), there * (there + 2 * worse))
        if draw.slot.difficulty != "hard" or left.count(left[b]) == 1:
            yield rough, (points, (a + 1, b + 1))


def sample_pick(draw: Draw) -> Iterator[Pick]:
    """A second center given the first; a pair in either order; or greedy seeding's second."""
    how: Seeding = "greedy" if draw.slot.difficulty == "hard" else "kmeans++"
    either_order = draw.slot.difficulty == "medium"
    if how == "greedy":
        found = in_the_keys_range(draw, _rough_picks(draw))
    else:
        least, width = map(Fraction, draw.rng.choice(PAIR_RANGES if either_order else PICK_RANGES))
        found = among(ends_from(least, width), draw, _rough_picks(draw))
    for (points, drawn), ranges in found:
        yield Pick(points, drawn, either_order, how, ranges)


def ask_pick(data: Pick, rng: Random) -> Draft:
    if data.seeding == "greedy":
        left = data.left_by()
        if countOf(left.values(), left[data.drawn[1]]) > 1:
            raise UnsuitableData(
                "Another candidate for the second center ties with this one. Change `drawn`."
            )
    part = _part(PAIR if data.either_order else PICK, data.right, data.chance, data.ranges)
    givens = {"points": data.points, "seeding": data.seeding, "drawn": data.drawn}
    draws = [data.drawn, data.drawn[::-1]] if data.either_order else [data.drawn]
    seconds = seconds_to_draw(len(data.points), data.seeding, draws)
    return Draft(data.seeding, givens, [part], seconds=seconds)


@dataclass(frozen=True)
class Missing:
    seeded: SeededRuns
    ranges: Ranges


def sample_miss(draw: Draw) -> Iterator[Missing]:
    found = seeded_runs(draw, "kmeans++", draw.by_difficulty("easy", "medium", "medium"))
    return starmap(Missing, in_the_keys_range(draw, ((each.rough_miss, each) for each in found)))


def sample_expected(draw: Draw) -> Iterator[Missing]:
    how: PlainSeeding = "random" if draw.slot.difficulty == "easy" else "kmeans++"
    found = seeded_runs(draw, how, draw.slot.difficulty, EXPECTING)
    rough = ((each.rough_miss * each.cost, each) for each in found)
    return starmap(Missing, in_the_keys_range(draw, rough))


def ask_miss(data: Missing, rng: Random) -> Draft:
    seeded = data.seeded
    part = _part(MISS, seeded.right, lambda working: working.miss(), data.ranges)
    return Draft(seeded.seeding, seeded.givens, [part], seconds=seeded.seconds)


def ask_expected(data: Missing, rng: Random) -> Draft:
    seeded = data.seeded
    if not seeded.has_one_cost:
        raise UnsuitableData('The bad starts end at more than one WCSS. Use form = "miss".')
    best, bad = seeded.best.wcss, seeded.bad.wcss
    part = _part(
        EXCESS, seeded.right, lambda w: w.expected_excess(best, bad), data.ranges, bad - best
    )
    return Draft(seeded.seeding, seeded.givens, [part], seconds=seeded.seconds + EXPECTING)


def _part(
    quantity: Quantity[Exact],
    right: SeedingWorking,
    answer: Callable[[SeedingWorking], Fraction],
    ranges: Ranges,
    most: Fraction = Fraction(1),
) -> PartDraft[Exact]:
    """Its mistakes are mostly multiples of it, so its options are ranges."""
    key = answer(right)
    # A mistake that is often slight would otherwise leave no data for a key in the first range.
    telling = ranges.ends[1] - ranges.ends[0] if ranges.ends else 0

    def drafts(workings: Iterable[SeedingWorking]) -> Iterator[WrongDraft[Exact]]:
        for wrong in workings:
            facts = {"right": right, "wrong": wrong}
            value = answer(wrong)
            if not wrong.can_be_slight or abs(value - key) >= telling:
                yield WrongDraft(wrong.name, value, facts, wrong.macro)

    wrongs = OnDemand(drafts(mistaken(right)))
    return PartDraft(quantity, key, wrongs, plan=ranges, plausible=lambda v: v < most)


def adopt_pick(given: Given) -> Pick:
    own = own_landscapes.unstarted(given, "seeding", "drawn", "either_order")
    if "drawn" not in own:
        raise NotThisForm("This question needs the two observations drawn, as in drawn = [1, 3].")
    points = own_landscapes.drawable(own, limits.OWN_SPLIT_POINTS)
    drawn, either_order = own.settings.drawn, given.get("either_order") is True
    if len(drawn) != 2 or len(set(drawn) & set(range(1, len(points) + 1))) != 2:
        raise UnsuitableData(
            f"Give the numbers of the two observations that are drawn, from 1 to {len(points)}, "
            "as in drawn = [1, 3]."
        )
    how = own.settings.seeding if "seeding" in own else "kmeans++"
    if how == "random" or (how == "greedy" and either_order):
        raise UnsuitableData(
            'This question needs seeding = "kmeans++", or "greedy" without `either_order`.'
        )
    return Pick(points, (drawn[0], drawn[1]), either_order, how, Ranges())


def adopt_missing(given: Given) -> Missing:
    return Missing(own_landscapes.seeded(own_landscapes.unstarted(given, "seeding")), Ranges())


five_points = sized((5, 2), (5, 2), (5, 2))
four_points = sized((4, 2), (4, 2), (4, 2))


TOPIC = Topic(
    "seeding",
    "The chance of a pick, the chance to miss, or its expected cost, under each seeding",
    forms=[
        Form(
            "pick",
            sample_pick,
            ask_pick,
            five_points,
            adopt=adopt_pick,
        ),
        # On a line, the chances to miss are too much alike to fill five ranges.
        Form(
            "miss",
            sample_miss,
            ask_miss,
            four_points,
            2,
            ("easy", "medium"),
            adopt_missing,
        ),
        Form(
            "expected",
            sample_expected,
            ask_expected,
            four_points,
            adopt=adopt_missing,
        ),
    ],
    quantities=[PICK, PAIR, MISS, EXCESS, EXPECTED],
    outcomes=("random", "kmeans++", "greedy"),
    lessons=("distance-not-squared", "greedy-as-plain", "weighted-for-uniform"),
    group="bad fixed points",
    position=23,
)

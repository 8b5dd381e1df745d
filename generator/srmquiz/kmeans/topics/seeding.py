"""The chance of a given pick, the chance to miss, or its expected cost, under each seeding."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from operator import countOf
from random import Random

import numpy as np

from srmquiz import limits
from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.ranges import Ranges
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
from srmquiz.kmeans import own_landscapes, quantities, seeding, work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.mistakes import in_seeding
from srmquiz.kmeans.mistakes.seeding_working import SeedingWorking
from srmquiz.kmeans.odds import Odds
from srmquiz.kmeans.parts.seeded import PlainSeeding, RunSearch, SeededRuns, seconds_to_draw
from srmquiz.kmeans.quantities import CHANCE, NUMBER, from_givens
from srmquiz.kmeans.sampling import odds_ladders, rough_odds
from srmquiz.kmeans.sampling.batches import Floats, as_points
from srmquiz.kmeans.sampling.ladders import Ladder, Rough, fitting_points, one_of, places_to_quote
from srmquiz.kmeans.seeding import Seeding, squares_of
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import Quantity

EXPECTING = 2 * work.STEP
ROUND_COSTS = np.array([2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100])


def _odds(givens: Givens) -> Odds:
    return Landscape(givens.points, 2).odds(givens.settings.seeding)


def _in_order(givens: Givens, step: int) -> Fraction:
    """The chance of the two that were drawn, in their order or, with a step of -1, in the other."""
    wanted = tuple(number - 1 for number in givens.settings.drawn[::step])
    return dict(seeding.starts(squares_of(givens.points), 2, givens.settings.seeding))[wanted]


def _of_the_last(givens: Givens) -> Fraction:
    *chosen, last = (number - 1 for number in givens.settings.drawn)
    squares, how = squares_of(givens.points), givens.settings.seeding
    return seeding.next_center(squares, tuple(chosen), how, len(chosen) + 1)[last]


_OF_A_DRAW = Vocabulary(words=f"{quantities.CHANCE_WORDS} x second third")
PICK = Quantity("pick_chance", CHANCE, from_givens(_of_the_last), _OF_A_DRAW)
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
    drawn: tuple[int, ...]
    either_order: bool
    seeding: Seeding
    ranges: Ranges

    @cached_property
    def right(self) -> SeedingWorking:
        return SeedingWorking(squares_of(self.points), self.seeding)

    def chance(self, working: SeedingWorking) -> Fraction:
        *chosen, last = (number - 1 for number in self.drawn)
        if self.either_order:
            return working.pair(chosen[0], last)
        return working.given(tuple(chosen), last)

    def left_by(self) -> dict[int, Fraction]:
        """By the number of each candidate, the sum of squares that greedy seeding compares."""
        others = (index for index in range(len(self.points)) if index + 1 != self.drawn[0])
        return {index + 1: self.right.left(self.drawn[0] - 1, index) for index in others}


def sample_pick(draw: Draw) -> Iterator[Pick]:
    """A third center given two; a pair in either order; or greedy seeding's second."""
    size, k = draw.slot.size, draw.slot.k
    how: Seeding = "greedy" if draw.slot.difficulty == "hard" and k == 2 else "kmeans++"
    ladders: Sequence[Ladder]
    if k > 2:
        ladders, rough = odds_ladders.FOR_A_THIRD, rough_odds.of_a_third_center
    elif how == "greedy":
        ladders, rough = odds_ladders.FOR_A_GREEDY_PICK, rough_odds.of_a_greedy_pick
    else:
        ladders, rough = odds_ladders.FOR_A_PAIR, rough_odds.of_a_pair
    ladder, draw = one_of(ladders, draw)
    for points in fitting_points(draw, ladder, rough):
        # Shuffled, so that the observations' numbers say nothing of how near they are.
        order = draw.rng.sample(range(size), size)
        is_a_pair = k == 2 and how != "greedy"
        if is_a_pair and order.index(0) > order.index(1):
            # The search has taken the first to be the one that is named first.
            order.reverse()
        drawn = tuple(order.index(index) + 1 for index in range(k))
        yield Pick(as_points(points[order]), drawn, is_a_pair, how, ladder.ranges(draw))


def ask_pick(data: Pick, rng: Random) -> Draft:
    if data.seeding == "greedy":
        left = data.left_by()
        if countOf(left.values(), left[data.drawn[1]]) > 1:
            raise UnsuitableData(
                "Another candidate for the second center ties with this one. Change `drawn`."
            )
    size, draws = len(data.points), [(data.drawn[0], data.drawn[1])]
    if data.either_order:
        quantity, mistakes = PAIR, in_seeding.OF_A_PAIR
        seconds = seconds_to_draw(size, data.seeding, [draws[0], draws[0][::-1]])
    elif len(data.drawn) == 2:
        quantity, mistakes = PICK, in_seeding.OF_A_SECOND
        seconds = seconds_to_draw(size, data.seeding, draws)
    else:
        quantity, mistakes = PICK, in_seeding.OF_A_THIRD
        seconds = (size - 2) * (2 * work.WHOLE_SQUARE + work.PLACING) + 2 * work.STEP
    part = _part(quantity, data.right, mistakes, data.chance, data.ranges)
    givens = {"points": data.points, "seeding": data.seeding, "drawn": data.drawn}
    return Draft(data.seeding, givens, [part], seconds=seconds)


@dataclass(frozen=True)
class Missing:
    seeded: SeededRuns
    ranges: Ranges


def _rough_miss(miss: Rough, endings: rough_odds.Endings) -> Rough:
    farthest = rough_odds.by_the_farthest(endings.points, endings.misses.T)
    return miss.joined_by(typed=[farthest, 1 - miss.key])


def sample_miss(draw: Draw) -> Iterator[Missing]:
    difficulty: Difficulty = "easy" if draw.slot.difficulty == "easy" else "medium"
    ladder, draw = one_of(odds_ladders.FOR_A_MISS[difficulty], draw)
    found = RunSearch("kmeans++", difficulty, asked=_rough_miss).fitting(draw, ladder)
    return (Missing(each, ladder.ranges(draw)) for each in found)


def _rounded(costs: Floats) -> Floats:
    return np.asarray(ROUND_COSTS[abs(costs[:, None] / ROUND_COSTS - 1).argmin(axis=1)])


def _rough_excess(how: PlainSeeding, miss: Rough, endings: rough_odds.Endings) -> Rough:
    cost, best = np.where(endings.cost < ROUND_COSTS[0], np.nan, endings.cost), endings.optimum
    excess, scale = miss.mapped(lambda chance: chance * cost), _rounded(cost)
    excess = excess.joined_by(miss.key * (best + cost), best + excess.key)
    excess = excess.joined_by(cost / 2) if how == "random" else excess.joined_by(typed=[cost / 2])
    return excess.mapped(lambda value: value / scale)


def sample_expected(draw: Draw) -> Iterator[Missing]:
    difficulty = draw.slot.difficulty
    how: PlainSeeding = "random" if difficulty == "easy" else "kmeans++"
    ladder, draw = one_of(odds_ladders.FOR_AN_EXCESS[difficulty], draw)
    search = RunSearch(how, difficulty, EXPECTING, partial(_rough_excess, how))
    for each in search.fitting(draw, ladder):
        (scale,) = _rounded(np.array([float(each.cost)]))
        yield Missing(each, ladder.ranges(draw, int(scale)))


def ask_miss(data: Missing, rng: Random) -> Draft:
    seeded = data.seeded
    part = _part(MISS, seeded.right, in_seeding.OF_A_MISS, lambda w: w.miss(), data.ranges)
    return Draft(seeded.seeding, seeded.givens, [part], seconds=seeded.seconds)


def ask_expected(data: Missing, rng: Random) -> Draft:
    seeded = data.seeded
    if not seeded.has_one_cost:
        raise UnsuitableData('The bad starts end at more than one WCSS. Use form = "miss".')
    best, bad = seeded.best.wcss, seeded.bad.wcss
    part = _part(
        EXCESS,
        seeded.right,
        in_seeding.OF_AN_EXCESS,
        lambda w: w.expected_excess(best, bad),
        data.ranges,
        bad - best,
    )
    return Draft(seeded.seeding, seeded.givens, [part], seconds=seeded.seconds + EXPECTING)


def _part(
    quantity: Quantity[Exact],
    right: SeedingWorking,
    mistakes: in_seeding.Mistakes,
    answer: Callable[[SeedingWorking], Fraction],
    ranges: Ranges,
    most: Fraction = Fraction(1),
) -> PartDraft[Exact]:
    """Its mistakes are mostly multiples of it, so its options are ranges."""
    typed_only = [each.name for each in mistakes if right.seeding not in each.offered_under]

    def drafts() -> Iterator[WrongDraft[Exact]]:
        for wrong in in_seeding.mistaken(right, mistakes):
            value = answer(wrong)
            facts = {"wrong": wrong, "places": partial(places_to_quote, ranges, value)}
            yield WrongDraft(wrong.name, value, facts, wrong.macro, wrong.name in typed_only)

    key, wrongs, plan = answer(right), OnDemand(drafts()), replace(ranges, typed_only=typed_only)
    return PartDraft(quantity, key, wrongs, plan=plan, plausible=lambda v: v < most)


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
six_points = sized((6, 3), (6, 3), (6, 3))
four_points = sized((4, 2), (4, 2), (4, 2))
OF_TWO_CENTERS = Form(
    "pick", sample_pick, ask_pick, five_points, None, ("medium", "hard"), adopt_pick
)
OF_THREE_CENTERS = Form("pick", sample_pick, ask_pick, six_points, None, ("easy",))


TOPIC = Topic(
    "seeding",
    "The chance of a pick, the chance to miss, or its expected cost, under each seeding",
    forms=[
        *(OF_TWO_CENTERS, OF_THREE_CENTERS) * 3,
        Form("pick", sample_pick, ask_pick, five_points, None, ("hard",)),
        # On a line, the chances to miss are too much alike to fill five ranges.
        Form("miss", sample_miss, ask_miss, four_points, 2, ("easy", "medium"), adopt_missing),
        Form("expected", sample_expected, ask_expected, four_points, adopt=adopt_missing),
    ],
    quantities=[PICK, PAIR, MISS, EXCESS, EXPECTED],
    outcomes=("random", "kmeans++", "greedy"),
    lessons=("distance-not-squared", "greedy-as-plain"),
    group="bad fixed points",
    position=23,
)

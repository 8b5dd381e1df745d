"""The chance of a given pick, the chance to miss, or the expected WCSS, under each seeding."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.topic import Draft, Draw, Form, PartDraft, Topic, WrongDraft, sized
from srmquiz.exact.points import Points
from srmquiz.exact.surd import Exact, rounded, sqrt
from srmquiz.kmeans import quantities, seeding
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.landscape import Landscape, Odds
from srmquiz.kmeans.mistakes.in_seeding import SeedingWorking
from srmquiz.kmeans.quantities import CHANCE, NUMBER, from_givens
from srmquiz.kmeans.sampling import landscapes
from srmquiz.kmeans.sampling.runs import point_sets
from srmquiz.kmeans.seeding import Seeding, squares_of
from srmquiz.quiz.quantity import Quantity

SMALLEST_CHANCE = Fraction(1, 500)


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
EXPECTED = Quantity(
    "expected_wcss",
    NUMBER,
    from_givens(lambda g: _odds(g).expected_wcss),
    quantities.OF_EXPECTED_WCSS,
)


def _root(square: Fraction) -> Fraction:
    """As a calculator gives it."""
    return rounded(sqrt(square), 8)


@dataclass(frozen=True)
class Pick:
    points: Points
    drawn: tuple[int, int]
    either_order: bool
    seeding: Seeding = "kmeans++"

    @cached_property
    def right(self) -> SeedingWorking:
        return SeedingWorking(squares_of(self.points), {}, self.seeding, _root)

    def chance(self, working: SeedingWorking) -> Fraction:
        a, b = (number - 1 for number in self.drawn)
        return working.pair(a, b) if self.either_order else working.given(a, b)


def sample_pick(draw: Draw) -> Iterator[Pick]:
    for points in point_sets(draw):
        a, b = draw.rng.sample(range(len(points)), 2)
        data = Pick(points, (a + 1, b + 1), either_order=draw.slot.difficulty == "hard")
        if data.chance(data.right) >= 10 * SMALLEST_CHANCE:
            yield data


def ask_pick(data: Pick, rng: Random) -> Draft:
    part = _part(PAIR if data.either_order else PICK, data.right, data.chance)
    givens = {"points": data.points, "seeding": data.seeding, "drawn": data.drawn}
    return Draft(data.seeding, givens, [part])


@dataclass(frozen=True)
class SeededRuns(landscapes.BadStarts):
    seeding: Seeding

    @cached_property
    def right(self) -> SeedingWorking:
        ends = {start: self.landscape.end(start).wcss for start in self.landscape.starts}
        return SeedingWorking(squares_of(self.points), ends, self.seeding, _root)

    def asking(self, part: PartDraft[Exact]) -> Draft:
        givens = {"points": self.points, "seeding": self.seeding}
        return Draft(self.seeding, givens, [part], passes=3 if self.seeding == "random" else 0)


def sample_runs(draw: Draw) -> Iterator[SeededRuns]:
    seedings: list[Seeding] = ["random", "kmeans++"]
    if draw.slot.difficulty != "easy" and draw.slot.dim == 2:
        seedings.append("greedy")
    how = draw.rng.choice(seedings)
    # Greedy seeding is within reach by hand only where symmetry makes every first draw alike.
    for found in landscapes.with_bad_starts(draw, only_rectangles=how == "greedy"):
        data = SeededRuns(found.landscape, found.bad, how)
        if data.right.miss() >= SMALLEST_CHANCE:
            yield data


def ask_miss(data: SeededRuns, rng: Random) -> Draft:
    return data.asking(_part(MISS, data.right, lambda working: working.miss()))


def ask_expected(data: SeededRuns, rng: Random) -> Draft:
    part = _part(EXPECTED, data.right, lambda working: working.expected())
    return data.asking(
        replace(part, plausible=lambda value: data.best.wcss <= value <= data.bad.wcss)
    )


def _part(
    quantity: Quantity[Exact], right: SeedingWorking, answer: Callable[[SeedingWorking], Fraction]
) -> PartDraft[Exact]:
    key = answer(right)
    wrongs = [WrongDraft(w.name, answer(w), {"right": right, "wrong": w}) for w in right.mistaken()]
    return PartDraft(quantity, key, [], plausible=lambda value: 0 <= value <= 1).led_by(*wrongs)


four_points = sized((4, 2), (4, 2), (4, 2))


TOPIC = Topic(
    "seeding",
    "The chance of a pick, the chance to miss, or the expected WCSS, under each seeding",
    forms=[
        Form("pick", sample_pick, ask_pick, sized((4, 2), (5, 2), (5, 2))),
        Form("miss", sample_runs, ask_miss, four_points),
        Form("expected", sample_runs, ask_expected, four_points),
    ],
    quantities=[PICK, PAIR, MISS, EXPECTED],
    outcomes=("random", "kmeans++", "greedy"),
    group="bad fixed points",
    position=23,
)

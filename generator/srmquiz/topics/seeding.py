"""The chance of a given pick, the chance to miss, or the expected WCSS, under each seeding."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from srmquiz.authoring import sampling, traps
from srmquiz.authoring.odds import Reckoning
from srmquiz.authoring.quantities import number, probability
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, Wrong
from srmquiz.exact.surd import rounded, sqrt
from srmquiz.kmeans.seeding import Seeding, squares_of
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.values import Quantity, Value

SMALLEST_CHANCE = Fraction(1, 500)


def drafts(draw: Draw) -> Iterator[Draft]:
    return pick(draw) if draw.slot.form == "pick" else whole_run(draw)


def _root(square: Fraction) -> Fraction:
    """As a calculator gives it."""
    return rounded(sqrt(square), 8)


def pick(draw: Draw) -> Iterator[Draft]:
    either_order = draw.slot.difficulty == "hard"
    for points in sampling.point_sets(draw):
        a, b = draw.rng.sample(range(len(points)), 2)
        right = Reckoning(squares_of(points), {}, "kmeans++", _root)
        if either_order:
            ask = _ask(probability("pair_chance"), right, lambda r, a=a, b=b: r.pair(a, b))
        else:
            ask = _ask(probability("pick_chance"), right, lambda r, a=a, b=b: r.given(a, b))
        givens = {"points": points, "seeding": "kmeans++", "drawn": (a + 1, b + 1)}
        if ask.value >= 10 * SMALLEST_CHANCE:
            yield Draft(
                "kmeans++", givens, [ask], givens | {"right": right, "either_order": either_order}
            )


def whole_run(draw: Draw) -> Iterator[Draft]:
    seedings: list[Seeding] = ["random", "kmeans++"]
    if draw.slot.difficulty != "easy" and draw.slot.dim == 2:
        seedings.append("greedy")
    how = draw.rng.choice(seedings)
    # Greedy seeding is within reach by hand only where symmetry makes every first draw alike.
    for landscape, bad in traps.with_bad_starts(draw, only_rectangles=how == "greedy"):
        ends = {start: landscape.end(start).wcss for start in landscape.starts}
        right = Reckoning(squares_of(landscape.points), ends, how, _root)
        if draw.slot.form == "miss":
            ask = _ask(probability("miss"), right, lambda r: r.miss())
        else:
            ask = _ask(
                number("expected_wcss"),
                right,
                lambda r: r.expected(),
                (landscape.optimum.wcss, bad.wcss),
            )
        givens = {"points": landscape.points, "seeding": how}
        runs = {pair: landscape.run_from(pair) for pair in traps.pairs_of(landscape)}
        facts = {"right": right, "runs": runs, "best": landscape.optimum, "bad": bad}
        if right.miss() >= SMALLEST_CHANCE:
            yield Draft(how, givens, [ask], givens | facts, passes=3 * (how == "random"))


def _ask(
    quantity: Quantity,
    right: Reckoning,
    answer: Callable[..., Value],
    within: tuple[Fraction, Fraction] = (Fraction(0), Fraction(1)),
) -> Ask:
    key = answer(right)
    results = [(wrong, answer(wrong)) for wrong in right.mistaken()]
    wrongs = [
        Wrong(w.name, value, {"right": right, "wrong": w}) for w, value in results if value != key
    ]
    return Ask(quantity, key, wrongs, plausible=lambda value: within[0] <= value <= within[1])


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    return (5 if form == "pick" and difficulty != "easy" else 4), 2


TOPIC = Topic(
    "seeding",
    "The chance of a pick, the chance to miss, or the expected WCSS, under each seeding",
    forms=("pick", "miss", "expected"),
    drafts=drafts,
    outcomes=("random", "kmeans++", "greedy"),
    group="bad fixed points",
    position=23,
    size=size,
)

"""Seeding odds on a rectangle as formulas in L, and the L at which a target is met."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from srmquiz.authoring.odds import Reckoning
from srmquiz.authoring.quantities import number
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, Wrong
from srmquiz.exact.surd import sqrt
from srmquiz.kmeans.seeding import Seeding
from srmquiz.quiz.values import Quantity

HEIGHTS = range(1, 7)
ONE_IN = (8, 10, 12, 16, 20, 25, 40, 50, 100)
# Chances to miss, for height 1, that look like the right ones but come from no one mistake.
LOOKALIKES = (
    *("1/(L^2+1)", "1/(2L^2)", "1/(2L+2)", "1/(L^2+2)", "1/(2L^2+1)", "1/(3L^2+3)", "1/(L+1)"),
    *("L/(2L^2+2)", "L^2/(2L^2+2)", "1/(L^2+1)^2", "1/(4L^4)", "1/(2L^4+2)", "1/(4L^4+4)"),
)


def drafts(draw: Draw) -> Iterator[Draft]:
    rng, form = draw.rng, draw.slot.form
    # Every target question is on k-means++, so the other forms lean away from it.
    seedings: list[Seeding] = ["kmeans++"]
    if form == "expected":
        seedings += ["random"] * 2
    if form != "target" and draw.slot.difficulty != "easy":
        seedings += ["greedy"] * 2
    how = rng.choice(seedings)
    while True:
        height, one_in = rng.choice(HEIGHTS), rng.choice(ONE_IN)
        givens = {"height": Fraction(height), "seeding": how}
        if form == "target":
            ask, givens["target"] = _length(height, one_in), Fraction(1, one_in)
        else:
            ask = _formula(form, how, height)
        facts = givens | {"key": ask.value, "miss": _formula("miss", how, height).value}
        yield Draft(how, givens, [ask], facts, identity=(form, givens))


@cache
def _formula(form: str, how: Seeding, height: int) -> Ask:
    from srmquiz.exact.formulas import L, canonical, expression_of  # sympy is slow to import

    def at_height(formula: str) -> str:
        """Stretching both sides alike keeps every chance, and scales the WCSS by the square."""
        return canonical(
            expression_of(formula).subs(L, L / height) * height ** (2 * (form != "miss"))
        )

    results = _unit_results(form, how)
    key = at_height(results[""])
    wrongs = [
        Wrong(name, at_height(result)) for name, result in results.items() if result != results[""]
    ]
    slips = LOOKALIKES if form == "miss" else [f"1+(L^2-1)*({miss})" for miss in LOOKALIKES]
    quantity = Quantity(
        kind="formula", asks="miss_formula" if form == "miss" else "expected_formula"
    )
    return Ask(quantity, key, wrongs, slips=list(map(at_height, slips)), ascending=False)


@cache
def _unit_results(form: str, how: Seeding) -> dict[str, str]:
    """For height 1, by the name of the mistake; the right result has no name."""
    import sympy

    from srmquiz.kmeans import rectangle

    right = Reckoning(
        rectangle.SQUARES, rectangle.ends(), how, lambda x: sympy.sqrt(sympy.factor(x))
    )
    return {
        each.name: str(rectangle.in_terms_of_l(each.miss() if form == "miss" else each.expected()))
        for each in (right, *right.mistaken())
    }


def _length(height: int, one_in: int) -> Ask:
    """Each value solves "the chance to miss is 1/one_in" under one belief about that chance."""
    ratio = Fraction(one_in, 2) - 1
    per_height = {
        "distance-not-squared": Fraction((one_in - 1) ** 2 - 1, 2 * (one_in - 1)),
        "diagonal-forgotten": sqrt(Fraction(one_in - 1)),
        "one-order-only": sqrt(Fraction(one_in, 4) - 1),
        "first-draw-forgotten": sqrt(Fraction(2 * one_in - 1)),
        "root-forgotten": ratio * height,
        "height-ignored": sqrt(ratio) / height,
    }
    key = sqrt(ratio) * height
    wrongs = [Wrong(name, x * height) for name, x in per_height.items() if x * height != key]
    return Ask(number("target_length"), key, wrongs, plausible=lambda length: length > height)


TOPIC = Topic(
    "rectangle",
    "Seeding odds on a rectangle as formulas in L, and the L at which a target is met",
    forms=("miss", "expected", "target"),
    drafts=drafts,
    outcomes=("random", "kmeans++", "greedy"),
    group="bad fixed points",
    position=25,
    dims={"miss": 2, "expected": 2, "target": 2},
    size=lambda difficulty, dim, form: (4, 2),
    few_variants=True,
)

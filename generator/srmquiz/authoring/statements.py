"""Questions on true and false statements, in the exam's two forms."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from srmquiz.authoring.topic import Ask, Draft, Draw, Option, Wrong
from srmquiz.errors import UserError
from srmquiz.kmeans.geometry import Point, Points
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Problem
from srmquiz.quiz.values import NUMERALS, Quantity

FORMS = ("three", "three", "one-true", "one-false")
STATEMENTS = Quantity(kind="statements", asks="statements")
_THREE = NUMERALS[:3]
_SUBSETS = [subset for size in range(4) for subset in combinations(_THREE, size)]
_OPTION_SETS = (
    [("I",), ("II",), ("III",), ("I", "II", "III")],
    [(), ("I", "II"), ("I", "III"), ("II", "III")],
)


@dataclass(frozen=True)
class Claim:
    """Something said of every run. It is false if it has a counterexample, and true otherwise.

    The tests try each true claim on many random runs. The template words each claim twice,
    asserted and denied, so that "always" and "can" give nothing away.
    """

    name: str
    mistake: str
    holds: Callable[[Run], bool]
    counterexample: Problem | None = None

    @cached_property
    def refuting_run(self) -> Run | None:
        if self.counterexample is None:
            return None
        run = Run(self.counterexample)
        if self.holds(run):
            raise UserError(f"The counterexample to the claim {self.name!r} does not refute it.")
        return run


@dataclass(frozen=True)
class Statement:
    numeral: str
    claim: Claim
    denied: bool

    @property
    def true(self) -> bool:
        return (self.claim.refuting_run is None) != self.denied


def example(
    points: Sequence[int | tuple[int, ...]], centers: Sequence[int | tuple[int, ...]]
) -> Problem:
    def exact(rows: Sequence[int | tuple[int, ...]]) -> Points:
        return tuple(tuple(map(Fraction, row if isinstance(row, tuple) else [row])) for row in rows)

    return Problem(exact(points), centers=exact(centers))


def transformed(run: Run, change: Callable[[Point], Point]) -> Run:
    """The run from the same start, after a change to every point and starting center."""
    problem = run.problem
    centers = problem.centers and tuple(map(change, problem.centers))
    return Run(replace(problem, points=tuple(map(change, problem.points)), centers=centers))


def scaled(run: Run, factor: Fraction) -> Run:
    return transformed(run, lambda point: tuple(factor * x for x in point))


def statement_drafts(draw: Draw, claims: Sequence[Claim]) -> Iterator[Draft]:
    form, rank, rng = draw.slot.form, draw.ranks[0], draw.rng
    numerals: tuple[str, ...]
    listed: list[tuple[str, ...]]
    if form == "three":
        numerals, listed = _THREE, rng.choice(_OPTION_SETS)
        unlisted = [subset for subset in _SUBSETS if subset not in listed]
        key = listed[rank] if rank < len(listed) else rng.choice(unlisted)
    else:
        numerals, listed = NUMERALS, [(numeral,) for numeral in NUMERALS]
        key = listed[rank]
    sought = form != "one-false"
    while True:
        statements = [
            _statement(numeral, claim, true=(numeral in key) == sought)
            for numeral, claim in zip(numerals, rng.sample(claims, len(numerals)), strict=True)
        ]
        ask = _ask(statements, key, listed)
        givens = {"statements": [(s.claim.name, s.denied) for s in statements], "sought": sought}
        outcome = f"{sum(s.true for s in statements)} true" if form == "three" else form
        facts = {"statements": statements, "listed": listed}
        names = sorted(s.claim.name for s in statements)
        yield Draft(outcome, givens, [ask], facts, identity=names)


def _statement(numeral: str, claim: Claim, true: bool) -> Statement:
    return Statement(numeral, claim, denied=(claim.refuting_run is None) != true)


def _ask(statements: list[Statement], key: tuple[str, ...], listed: list[tuple[str, ...]]) -> Ask:
    def misjudged(value: tuple[str, ...]) -> tuple[Wrong, ...]:
        wrong = [s for s in statements if (s.numeral in value) != (s.numeral in key)]
        if len(statements) > len(_THREE):
            # Picking one of five shows a belief about that one alone.
            wrong = [s for s in wrong if s.numeral in value]
        return tuple(Wrong(s.claim.mistake, value, {"statement": s}) for s in wrong)

    options = [Option(value, misjudged(value), combined=True) for value in listed]
    if len(statements) > len(_THREE):
        answers = listed
    else:
        answers = _SUBSETS
        overlooked = (Wrong("listed-option-missed", None, {"key": key}),)
        options.append(Option(None, overlooked) if key in listed else Option(key))
    wrongs = [wrong for value in answers for wrong in misjudged(value)]
    return Ask(STATEMENTS, key, wrongs, options=options)

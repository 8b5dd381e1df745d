"""The three stopping rules, and the measures of movement that one of them tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias, get_args

from srmquiz.errors import UserError, unknown
from srmquiz.exact.surd import Exact, total

Measure: TypeAlias = Literal["max", "total", "squared", "relative"]
Rule: TypeAlias = Literal["assignments", "movement", "cap"]
RULES: tuple[Rule, ...] = get_args(Rule)


def combine(movements: Sequence[Exact], measure: Measure) -> Exact:
    """One figure for all the centers' movements.

    >>> combine([Fraction(3, 100), Fraction(8, 100)], "total")
    Fraction(11, 100)
    """
    match measure:
        case "max":
            return max(movements)
        case "total":
            return total(movements)
        case "squared":
            return total(movement * movement for movement in movements)
    raise ValueError(f"The {measure} measure needs the WCSS, not the movements.")


@dataclass(frozen=True)
class Rules:
    """When a run stops. Repeated labels always stop it; the other two rules are optional."""

    tol: Fraction | None = None
    measure: Measure = "max"
    cap: int | None = None

    def __post_init__(self) -> None:
        if self.measure not in get_args(Measure):
            raise unknown("measure", self.measure, get_args(Measure))
        if self.tol is not None and self.tol < 0:
            raise UserError("The tolerance is negative, so no run could meet it. Give 0 or more.")
        if self.cap is not None and self.cap < 1:
            raise UserError(f"A cap of {self.cap} allows no iteration. Give 1 or more.")

    def holding(self, number: int, repeated: bool, measured: Exact) -> tuple[Rule, ...]:
        """Every rule that holds after the update of iteration `number`."""
        holds = (
            repeated,
            self.tol is not None and measured <= self.tol,
            self.cap is not None and number >= self.cap,
        )
        return tuple(rule for rule, held in zip(RULES, holds, strict=True) if held)

"""The ways in which a run with all three rules can stop."""

from fractions import Fraction
from typing import TypeAlias

from srmquiz.exact.surd import Exact
from srmquiz.kmeans.stopping import Rule

Stop: TypeAlias = tuple[Exact, tuple[str, ...]]
"""An iteration, and the rules that hold after it."""

# Repeated labels mean no movement, so `assignments` never holds without `movement`.
STOPS: dict[str, tuple[Rule, ...]] = {
    "movement": ("movement",),
    "assignments and movement": ("assignments", "movement"),
    "cap": ("cap",),
    "movement and cap": ("movement", "cap"),
    "all three": ("assignments", "movement", "cap"),
}


def outcome_of(held: tuple[str, ...]) -> str:
    return next(
        (name for name, rules in STOPS.items() if rules == held), " and ".join(held) or "no rule"
    )


def last_stops(cap: int) -> list[Stop]:
    """Each of the five ways, at the latest iteration at which it can come about."""
    return [(Fraction(cap if "cap" in held else cap - 1), held) for held in STOPS.values()]

"""The ways in which a run with all three rules can stop, and rules that bring each about."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.stopping import Measure, Rule, Rules

# Repeated labels mean no movement, so `assignments` never holds without `movement`.
STOPS: dict[str, tuple[Rule, ...]] = {
    "movement": ("movement",),
    "cap": ("cap",),
    "movement and cap": ("movement", "cap"),
    "assignments and movement": ("assignments", "movement"),
    "all three": ("assignments", "movement", "cap"),
}
# A stop at the cap is the latest on offer, and "all three" is the longest text, so these are rarer.
_WEIGHTS = {
    "movement": 3,
    "cap": 2,
    "movement and cap": 2,
    "assignments and movement": 3,
    "all three": 1,
}


def some_stop(rng: Random) -> tuple[Rule, ...]:
    (outcome,) = rng.sample(list(_WEIGHTS), 1, counts=list(_WEIGHTS.values()))
    return STOPS[outcome]


def outcome_of(held: tuple[Rule, ...]) -> str:
    return next((name for name, rules in STOPS.items() if rules == held), "no rule")


def rules_giving(
    held: tuple[Rule, ...],
    run: Run,
    t: int,
    measure: Measure,
    rng: Random,
    exactly: bool = False,
    among: Sequence[Fraction] = tolerances.ROUND_FIGURES,
) -> Rules | None:
    """Rules under which nothing stops the run before t, and `held` hold there."""
    fitted = tolerances.stopping_at if "movement" in held else tolerances.going_after
    on_the_edge = exactly and "movement" in held and "assignments" not in held
    tol = tolerances.pick(rng, fitted(run, measure, t), on_the_edge, among)
    cap = t if "cap" in held else t + rng.choice((1, 1, 2))
    return None if tol is None else Rules(tol, measure, cap)

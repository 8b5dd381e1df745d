"""Parts that ask when a run stops, and why."""

from dataclasses import replace
from fractions import Fraction
from itertools import chain, product

from srmquiz.authoring.options import Among
from srmquiz.authoring.topic import OnDemand, OptionPlan, PartDraft
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_rules, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.sampling.stops import Stop
from srmquiz.quiz.model import LETTERS

_ENDINGS = ((True, 0), (False, 0), (False, 1))
"""Whether the assignments repeat, and how far the measure is above the tolerance."""


def stop_and_rules(run: Run, mistakes: Mistakes, frame: OptionPlan[Stop] | None) -> PartDraft[Stop]:
    """When a run stops, and every rule that holds there. With no frame, any stop may be offered."""
    rules = run.problem.rules

    def answer(w: Working) -> Stop:
        return Fraction(w.stop_iteration()), w.stopped_by()

    mistakes = (
        in_runs.StrictTolerance,
        in_runs.SmallMoveMeansStable,
        *mistakes,
        in_rules.RepeatAwaited,
        in_rules.RunsToTheCap,
        in_runs.ToleranceIgnored,
        # The rest are for typed answers and an instructor's own data.
        *in_rules.IN_NAMING_RULES,
        in_rules.CapOverrun,
    )
    part = worked(quantities.STOP_AND_RULES, run, answer, mistakes, run.last.number)
    has_tolerance = rules.tol is not None
    wrongs = (w for w in chain(part.wrongs) if has_tolerance or "movement" not in w.value[1])
    part = replace(part, wrongs=OnDemand(wrongs), iteration=None)
    if frame:
        return replace(part, plan=frame)
    stops = _conceivable(run)
    return replace(part, plan=Among(stops), plausible=stops.__contains__)


def _conceivable(run: Run) -> list[Stop]:
    """The ways to stop that the rules allow. If too few, a repeat at once or a cap overrun."""
    rules = run.problem.rules
    found: set[Stop] = set()
    for cap, is_strict in (
        (rules.cap, True),
        (rules.cap, False),
        (rules.cap and rules.cap + 1, False),
    ):
        last = min(cap or run.last.number + len(LETTERS), run.last.number + len(LETTERS))
        for t, (repeated, moved) in product(range(1, last + 1), _ENDINGS):
            size = (rules.tol or Fraction(0)) + moved
            held = replace(rules, cap=cap).holding(t, repeated, size)
            is_possible = not repeated or t > 1 or run.problem.labels or not is_strict
            if held and is_possible:
                found.add((Fraction(t), held))
        if len(found) >= len(LETTERS):
            break
    return sorted(found)


def testing(run: Run, iterations: range, tests: int = 1) -> int:
    """The seconds that it takes to measure in each of these, and to hold that against a figure."""
    moving = sum(not run[t].repeated for t in iterations)
    return moving * work.measuring(run) + len(iterations) * tests * work.TEST

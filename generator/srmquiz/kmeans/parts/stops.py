"""Parts that ask when a run stops, and why."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain

from srmquiz.authoring.options import Frame
from srmquiz.authoring.tempting import Tempting
from srmquiz.authoring.topic import OnDemand, PartDraft
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_rules, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.sampling.stops import Stop


def stop_and_rules(run: Run, mistakes: Mistakes, frame: Sequence[Stop]) -> PartDraft[Stop]:
    """When a run with a tolerance and a cap stops, and every rule that holds there."""

    def answer(w: Working) -> Stop:
        return Fraction(w.stop_iteration()), w.stopped_by()

    def knows_the_cap(stop: Stop) -> bool:
        return stop[0] >= 1 and ("cap" in stop[1]) == (stop[0] == run.problem.rules.cap)

    mistakes = (
        in_runs.StrictTolerance,
        *in_runs.IN_COMBINING,
        *in_rules.IN_NAMING_RULES,
        *in_rules.IN_GOING_ON,
        *mistakes,
        *in_runs.IN_COUNTING,
    )
    part = worked(quantities.STOP_AND_RULES, run, answer, mistakes, run.last.number)
    miscounts = [mistake.name for mistake in in_runs.IN_COUNTING]

    def is_made(mistake: str, stop: Stop) -> bool:
        return mistake not in miscounts or knows_the_cap(stop)

    wrongs = (wrong for wrong in chain(part.wrongs) if is_made(wrong.mistake, wrong.value))
    return replace(
        part,
        wrongs=OnDemand(wrongs),
        iteration=None,
        plan=Tempting(Frame(frame), hoped_for=4),
    )


def testing(run: Run, iterations: range, tests: int = 1) -> int:
    """The seconds that it takes to measure in each of these, and to hold that against a figure."""
    moving = sum(not run[t].repeated for t in iterations)
    return moving * work.measuring(run) + len(iterations) * tests * work.TEST

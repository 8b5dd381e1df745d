"""Parts that ask when a run stops, and why."""

from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias

from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import PartDraft
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.sampling.stops import STOPS

Stop: TypeAlias = tuple[Exact, tuple[str, ...]]


def stop_and_rules(run: Run, mistakes: Mistakes) -> PartDraft[Stop]:
    """When a run with a tolerance and a cap stops, and every rule that holds there."""
    cap = run.problem.rules.cap or 0

    def answer(w: Working) -> Stop:
        return Fraction(w.stop_iteration()), w.stopped_by()

    def plausible(value: Stop) -> bool:
        t, rules = value
        if t == 1 and "assignments" in rules:
            return False
        return bool(rules and 1 <= t <= cap and (t == cap or "cap" not in rules))

    possible: list[Stop] = [
        (Fraction(t), held)
        for t in range(1, cap + 1)
        for held in STOPS.values()
        if ("cap" in held) == (t == cap)
    ]
    part = worked(quantities.STOP_AND_RULES, run, answer, mistakes, run.last.number)
    # Someone who miscounts still knows which iteration the cap names.
    miscounts = [mistake.name for mistake in in_runs.IN_COUNTING]
    wrongs = [w for w in part.wrongs if w.mistake not in miscounts or w.value in possible]
    return replace(
        part, wrongs=wrongs, iteration=None, plausible=plausible, plan=Neighbours(possible)
    )

"""The ways in which a run with all three rules can stop, and the runs that suit each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import floor
from typing import TypeAlias

import numpy as np

from srmquiz.exact.surd import Exact
from srmquiz.kmeans.sampling.batches import Candidates, Flags, Floats, Integers
from srmquiz.kmeans.sampling.doubts import doubt_about
from srmquiz.kmeans.sampling.movements import (
    Shifts,
    after_near_ties,
    are_clear,
    below,
    first,
    rounding_down,
    seems_to_repeat,
    within,
)
from srmquiz.kmeans.stopping import RULES, Measure, Rule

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


def stops_short_of(cap: int) -> list[Stop]:
    """Both ways to stop in each of the two iterations before the cap, and a settled run at it."""
    sooner = (STOPS["movement"], STOPS["assignments and movement"])
    return [*product(map(Fraction, (cap - 2, cap - 1)), sooner), (Fraction(cap), RULES)]


_ASSIGNMENTS, _MOVEMENT, _CAP, _ITERATION = 1, 2, 4, 8
"""In a batch, a stop is one number: these for the rules that hold, and the last for each pass."""
_STILL = _ASSIGNMENTS | _MOVEMENT


def _code(stop: Stop) -> int:
    t, held = stop
    return _ITERATION * floor(t) + sum(1 << RULES.index(rule) for rule in RULES if rule in held)


@dataclass(frozen=True)
class StopsOnOffer:
    """Sieves for runs that end in the key, and by mistake in each of the other options."""

    tol: Fraction
    measure: Measure
    cap: int
    options: Sequence[Stop]
    key: Stop
    done: int
    """The iterations that the stem works for the student."""

    def has_the_key(self, batch: Candidates) -> Flags:
        shifts = Shifts.in_iterations(batch, floor(self.key[0]))
        is_clear = are_clear(shifts.measured(self.measure), self.tol).all(axis=0)
        return np.asarray(is_clear & (self._stop(shifts) == _code(self.key)))

    def doubt(self, batch: Candidates) -> Integers:
        key, shifts = _code(self.key), Shifts.in_iterations(batch, self.cap + 1)
        t, measured, repeated = key // _ITERATION, shifts.measured(self.measure), shifts.repeated
        met, too_soon = within(measured, self.tol), np.roll(repeated, -1, axis=0)
        held, worked = self._held(met, repeated), range(max(t - 2, self.done, 1) + 1, t + 1)
        remeasured = [
            _first_stop(self._held(within(each, self.tol), repeated))
            for each in (
                shifts.other(self.measure),
                *shifts.mismeasured(self.measure),
                rounding_down(measured, self.tol),
            )
        ]
        sound = 1 if batch.points.shape[2] == 1 else -1
        likely = [
            *remeasured[:sound],
            _first_stop(self._held(below(measured, self.tol), repeated)),
            _first_stop(self._held(met | too_soon, too_soon)),
            _first_stop(held, heeded=_ASSIGNMENTS | _CAP),
            *(self._at(at, _STILL) * seems_to_repeat(batch, at) for at in worked),
        ]
        doubtful = [
            *remeasured[sound:],
            _first_stop(held, heeded=_CAP),
            _first_stop(self._held(repeated, repeated)),
            *(after_near_ties(batch, t, self._ending) if worked else ()),
        ]
        # A miscount moves the stop by one, and the cap holds where the count reaches it.
        miscounts = (t - 1,) if key & _CAP else (t - 1, t + 1)
        for count in miscounts if key & _STILL else ():
            doubtful.append(np.full(len(batch.points), self._at(count, key & _STILL)))
        # Any run offers a small movement taken for a repeat, and a cap that is not looked past.
        given = {key, key | _ASSIGNMENTS if key & _MOVEMENT else key, key & ~_STILL}
        others = [code for code in map(_code, self.options) if code not in given]
        return doubt_about(others, likely, doubtful)

    def _at(self, t: int, held: int) -> int:
        return _ITERATION * t + held + _CAP * (t == self.cap)

    def _ending(self, batch: Candidates) -> Floats:
        return self._stop(Shifts.in_iterations(batch, self.cap)).astype(float)

    def _stop(self, shifts: Shifts) -> Integers:
        met = within(shifts.measured(self.measure), self.tol)
        return _first_stop(self._held(met, shifts.repeated))

    def _held(self, met: Flags, repeated: Flags) -> Integers:
        held = np.asarray(_ASSIGNMENTS * repeated + _MOVEMENT * met)[: self.cap]
        held[self.cap - 1 :] += _CAP
        return held


def _first_stop(held: Integers, heeded: int = _STILL | _CAP) -> Integers:
    t = first(held & heeded > 0)
    return np.asarray(_ITERATION * t + held[t - 1, np.arange(len(t))])

"""The data change units: what becomes of movement, WCSS and the stop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import floor
from random import Random

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic, UnsuitableData, WrongDraft
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.examples import scaled
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_rules import CenterOverlooked
from srmquiz.kmeans.mistakes.working import PATIENCE, LeadsNowhere, Mistakes, Working, worked
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.wcss import InRanges
from srmquiz.kmeans.quantities import NUMBER, STOP_ITERATION, STOP_WORDS
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.in_ranges import in_ranges
from srmquiz.kmeans.sampling.runs import settling_after, usual_size
from srmquiz.kmeans.sampling.sizes import sized_runs
from srmquiz.kmeans.sampling.tolerances import CLEARANCE
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import Difficulty, Part, Question
from srmquiz.quiz.quantity import Quantity, compound


def _rescaled(answer: Callable[[Run, int], Exact]) -> quantities.Recomputation[Exact]:
    def recompute(question: Question, part: Part) -> Exact:
        givens = Givens(question.givens)
        run = scaled(givens.run, givens.number("factor"))
        return answer(run, part.iteration or run.last.number)

    return recompute


SCALED_WCSS = Quantity(
    "scaled_wcss", NUMBER, _rescaled(lambda run, t: run[t].wcss), quantities.OF_WCSS
)
SCALED_STOP = replace(
    STOP_ITERATION, name="scaled_stop", recompute=_rescaled(lambda _, t: Fraction(t))
)
BOTH_STOPS = compound(
    replace(
        STOP_ITERATION, name="stop_as_given", vocabulary=Vocabulary("old|original", STOP_WORDS)
    ),
    replace(SCALED_STOP, name="stop_converted", vocabulary=Vocabulary("new|converted", STOP_WORDS)),
)
SCALED_MOVEMENT = replace(
    quantities.MOVEMENTS["max"],
    name="scaled_movement",
    recompute=_rescaled(lambda run, t: run[t].measured("max")),
)
IN_STORED_KEYS = (compound(SCALED_MOVEMENT, SCALED_WCSS), compound(SCALED_STOP, SCALED_WCSS))

WCSS_FACTORS = (Fraction(2), Fraction(2), Fraction(3), Fraction(1, 2))
"""With a factor further from 1, scaling the WCSS by it alone would seldom fall in any range."""
STOP_FACTORS = (Fraction(2), Fraction(3), Fraction(1, 2), Fraction(1, 3))
LOWER_LIMITS = {1: (Fraction(5, 4), Fraction(3, 2)), 2: (Fraction(3, 4), Fraction(1))}
"""By dimension: in the old units, the stricter of the two limits that one tolerance sets."""
SOONER_AND_LATER = ((1, 2), (1, 3), (2, 2), (2, 3), (3, 3))
"""The stops within three iterations, but for two after the first, which would be no work."""


@dataclass(frozen=True, kw_only=True)
class Rescaling(InRanges):
    """The run is in the old units, and iteration `t` is asked about in the new."""

    factor: Fraction


def sample_values(draw: Draw) -> Iterator[Rescaling]:
    t = draw.by_difficulty(1, 2, 3 if draw.slot.dim == 1 else 2)
    factor = draw.rng.choice(WCSS_FACTORS)

    def estimate(batch: Candidates) -> Floats:
        return np.asarray(batch.wcss[-1] * float(factor**2))

    candidates = sized_runs(draw, t, settling_after(t), estimate)
    return (Rescaling(run, t, ends, factor=factor) for run, ends in in_ranges(draw, candidates, 3))


def ask_values(data: Rescaling, rng: Random) -> Draft:
    t, factor, wcss = data.t, data.factor, data.run[data.t].wcss
    if wcss == 0:
        raise UnsuitableData(f"Iteration {t} leaves a WCSS of 0, which is the same in any units.")
    mistakes: Mistakes = (
        in_runs.StaleCenters,
        *in_runs.IN_COUNTING,
        *in_runs.IN_THE_FORMULA,
    )
    part = worked(
        SCALED_WCSS, scaled(data.run, factor), lambda w: w.wcss(w.iteration(t)), mistakes, t
    ).led_by(
        WrongDraft("wcss-scaled-linearly", wcss * factor),
        WrongDraft("scale-ignored", wcss),
        WrongDraft("converted-twice", wcss * factor**4),
    )
    part = replace(part, plan=data.plan)
    return data.draft("values", part, seconds=work.summing(data.run) + work.STEP, factor=factor)


def stop_after(w: Working, factor: Fraction = Fraction(1), first: int = 1) -> Fraction:
    """Where the run stops if its movements are multiplied by the factor and tested from `first`."""
    for t in range(first, PATIENCE + 1):
        if w.repeated(t) or w.within(w.measured(t, "max") * factor, w.rules.tol or Fraction(0)):
            return Fraction(w.iteration(t))
    raise LeadsNowhere(f"The run does not stop within {PATIENCE} iterations.")


@dataclass(frozen=True)
class TwoRuns:
    """A run, and the same in new units under the same figure for its tolerance."""

    run: Run
    factor: Fraction

    def stops(self, w: Working, first: int = 1) -> tuple[Exact, Exact]:
        return stop_after(w, first=first), stop_after(w, self.factor, first)

    @cached_property
    def old(self) -> int:
        return int(stop_after(Working(self.run)))

    @cached_property
    def new(self) -> int:
        return int(stop_after(Working(self.run), self.factor))

    @property
    def t(self) -> int:
        return max(self.old, self.new)

    @property
    def change_of_stop(self) -> str:
        if self.new == self.old:
            return "same stop"
        return "stops sooner" if self.new < self.old else "stops later"


def possible_stops(factor: Fraction, last: int = 3) -> list[tuple[Exact, Exact]]:
    """In the old units and in the new. Larger numbers never stop a run sooner."""
    pairs = [(Fraction(a + last - 3), Fraction(b + last - 3)) for a, b in SOONER_AND_LATER]
    return sorted((a, b) if factor > 1 else (b, a) for a, b in pairs)


def stop_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if difficulty == "hard" else (7, 2)


def sample_stop(draw: Draw) -> Iterator[TwoRuns]:
    """The tolerance is chosen without regard to the stops, since it would hint at them."""
    factor = draw.rng.choice(STOP_FACTORS)
    tol = draw.rng.choice(LOWER_LIMITS[draw.slot.dim]) * max(factor, Fraction(1))
    wanted = possible_stops(factor)[draw.places[0]]

    def estimate(batch: Candidates) -> Floats:
        is_fit = np.ones(batch.wcss.shape[1])
        for times, stop in zip((Fraction(1), factor), wanted, strict=True):
            over = batch.measured("max") * float(times / tol) - 1
            is_fit *= (over < 0).argmax(axis=0) + 1 == floor(stop)
            is_fit *= (over < 0).any(axis=0) & (abs(over) > float(CLEARANCE)).all(axis=0)
        return is_fit

    for each in sized_runs(draw, 3, settling_after(2), estimate):
        yield TwoRuns(each.run.under(Rules(tol)), factor)


def ask_stop(data: TwoRuns, rng: Random) -> Draft:
    run, factor, right = data.run, data.factor, Working(data.run)
    if run.problem.rules.tol is None or run.problem.rules.measure != "max":
        raise UnsuitableData('This question needs a `tol`, with measure = "max".')
    old, new = data.stops(right)
    frame = possible_stops(factor, max(data.t, 3))
    if (old, new) not in frame:
        # Both runs stop at the same early iteration, or far apart: it replaces its nearest rival.
        frame.remove(min(frame, key=lambda pair: abs(sum(map(floor, pair)) - data.old - data.new)))
        frame = sorted([*frame, (old, new)])
    mistakes: Mistakes = (
        in_runs.TotalForMax,
        in_runs.MoveFromStart,
        CenterOverlooked,
        *in_runs.IN_THE_PROCESS,
    )
    part = replace(
        worked(BOTH_STOPS, run, data.stops, mistakes, data.t),
        iteration=None,
        plan=Frame(frame),
    ).led_by(
        WrongDraft("tolerance-scaled-too", (old, old), {"in_new_units": False}),
        WrongDraft("tolerance-scaled-too", (new, new), {"in_new_units": True}),
        WrongDraft("movement-scaled-squared", (old, stop_after(right, factor**2))),
        WrongDraft("first-iteration-untested", data.stops(right, first=2)),
    )
    seconds = data.t * (work.measuring(run) + work.STEP + 2 * work.TEST)
    return RunAt(run, data.t).draft(data.change_of_stop, part, seconds=seconds, factor=factor)


def _factor(own: OwnData) -> Fraction:
    if "factor" not in own or own.number("factor") <= 0 or own.number("factor") == 1:
        raise UnsuitableData(
            "Give the `factor` that converts the units, above 0 and not 1, such as factor = 12."
        )
    return own.number("factor")


def adopt_values(given: Given) -> Rescaling:
    own = OwnData(given).using("factor", "iteration")
    return Rescaling(own.started, own.iteration(), factor=_factor(own))


def adopt_stop(given: Given) -> TwoRuns:
    own = OwnData(given).using("factor", "tol", "measure")
    return TwoRuns(own.started, _factor(own))


TOPIC = Topic(
    "scale",
    "The data change units: what becomes of the WCSS, and of a stop by movement",
    forms=[
        Form(
            "values",
            sample_values,
            ask_values,
            usual_size,
            adopt=adopt_values,
        ),
        Form(
            "stop",
            sample_stop,
            ask_stop,
            stop_size,
            dim=1,
            difficulties=("medium", "hard"),
            adopt=adopt_stop,
        ),
    ],
    quantities=[SCALED_WCSS, BOTH_STOPS, *IN_STORED_KEYS],
    outcomes=("values", "stops sooner", "stops later", "same stop"),
    lessons=("wcss-scaled-linearly", "tolerance-scaled-too", "movement-scaled-squared"),
    with_any_k=("values", "stop"),
    group="exam forms",
    position=15,
)

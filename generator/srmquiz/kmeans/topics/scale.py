"""The data change units: what becomes of the WCSS, and of a stop by movement."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.ranges import Ranges, for_any_data
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    Given,
    PartDraft,
    Topic,
    UnsuitableData,
    WrongDraft,
)
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.examples import scaled
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.wcss import IN_A_WCSS, LESS_LIKELY, TYPED_ONLY, InRanges, level_iteration
from srmquiz.kmeans.quantities import NUMBER, STOP_ITERATION, STOP_WORDS
from srmquiz.kmeans.sampling import sums
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.in_ranges import Sieve
from srmquiz.kmeans.sampling.runs import settling_after, usual_size
from srmquiz.kmeans.sampling.tolerances import (
    CLEARANCE,
    ROUND_FIGURES,
    Window,
    going_after,
    pick,
    stopping_at,
)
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
IN_STORED_KEYS = (
    BOTH_STOPS,
    compound(SCALED_MOVEMENT, SCALED_WCSS),
    compound(SCALED_STOP, SCALED_WCSS),
)

FACTORS = (Fraction(2), Fraction(2), Fraction(3), Fraction(1, 2), Fraction(1, 2))
"""With a factor further from 1, scaling the WCSS by it alone would seldom fall in any range."""
POWERS = {"wcss-scaled-linearly": 1, "scale-ignored": 0, "converted-twice": 4}
"""The power of the factor by which each mistake multiplies the WCSS in the old units."""
RARE = (*TYPED_ONLY, "converted-twice")
TOLERANCES = (*ROUND_FIGURES, Fraction(6), Fraction(8))


@dataclass(frozen=True, kw_only=True)
class Rescaling(InRanges):
    """The run is in the old units. Its tolerance, if any, and iteration `t` are the new run's."""

    factor: Fraction

    @cached_property
    def converted(self) -> Run:
        return scaled(self.run, self.factor)

    def stop_with(self, times: Fraction) -> int:
        """Where the run stops if its movements in the old units are multiplied by so much."""
        rules = self.run.problem.rules
        return self.run.under(replace(rules, tol=rules.tol and rules.tol / times)).last.number

    @property
    def old(self) -> int:
        """The stop in the old units, under the same figure for the tolerance."""
        return self.stop_with(Fraction(1))


def sieve(t: int, factor: Fraction) -> Sieve:
    square = float(factor**2)

    def mistakes(batch: Candidates) -> dict[str, Floats]:
        usual = {name: each * square for name, each in sums.wcss_mistakes(batch, t).items()}
        usual[in_runs.UnsquaredWcss.name] /= float(factor)
        old = sums.wcss(batch, t)
        return usual | {name: old * float(factor) ** power for name, power in POWERS.items()}

    return Sieve(lambda batch: sums.wcss(batch, t) * square, mistakes, RARE, LESS_LIKELY)


def scaled_wcss(
    data: Rescaling, last: Callable[[Working], int], more: Mistakes = ()
) -> PartDraft[Exact]:
    """In the new units, after the iteration that a working takes for the last."""
    wcss = data.run[data.t].wcss
    if wcss == 0:
        raise UnsuitableData(f"Iteration {data.t} leaves a WCSS of 0, the same in any units.")
    part = worked(
        SCALED_WCSS,
        data.converted,
        lambda w: w.wcss(w.iteration(last(w))),
        (*more, *IN_A_WCSS),
        data.t,
    )
    own = [WrongDraft(name, wcss * data.factor**power) for name, power in POWERS.items()]
    return replace(part, plan=for_any_data(Ranges(ends=data.ends, typed_only=RARE))).led_by(*own)


def sample_values(draw: Draw) -> Iterator[Rescaling]:
    t = level_iteration(draw)
    factor = draw.rng.choice(FACTORS)
    found = sieve(t, factor).climbed(draw, settling_after(t))
    return (Rescaling(run, t, plan.ends, factor=factor) for run, plan in found)


def ask_values(data: Rescaling, rng: Random) -> Draft:
    part, seconds = scaled_wcss(data, lambda w: data.t), work.summing(data.run) + work.STEP
    outcome = "larger values" if data.factor > 1 else "smaller values"
    return data.draft(outcome, part, seconds=seconds, factor=data.factor)


def stop_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8 if difficulty == "hard" else 7), 3


def sample_stop(draw: Draw) -> Iterator[Rescaling]:
    """The tolerance stops the new run after iteration t, and one in the old units after another."""
    factor = draw.rng.choice(FACTORS)
    sooner, later = draw.by_difficulty(((1,), (2,)), ((1, 2), (2,)), ((2,), (2, 3)))
    t = draw.rng.choice(later if factor > 1 else sooner)
    usual = sieve(t, factor)

    def key(batch: Candidates) -> Floats:
        return np.where(_has_a_tolerance(batch, t, float(factor)), usual.key(batch), np.nan)

    for run, plan in replace(usual, key=key).climbed(draw, settling_after(t)):
        new = Window(*(factor * edge for edge in stopping_at(run, "max", t)))
        old = stopping_at(run, "max", t - 1) if factor > 1 else going_after(run, "max", t)
        if tol := pick(draw.rng, new & old, among=TOLERANCES):
            yield Rescaling(run.under(Rules(tol)), t, plan.ends, factor=factor)


def _has_a_tolerance(batch: Candidates, t: int, factor: float) -> NDArray[np.bool_]:
    tolerances = np.array(TOLERANCES, dtype=float)[:, None, None]
    old, margin = batch.measured("max")[:t] / tolerances, float(CLEARANCE)

    def stops_at(shares: Floats, last: int) -> NDArray[np.bool_]:
        is_going = (shares[:, : last - 1] > 1 + margin).all(axis=1)
        return np.asarray(is_going & (shares[:, last - 1] < 1 - margin))

    differs = stops_at(old, t - 1) if factor > 1 else (old > 1 + margin).all(axis=1)
    return np.asarray((stops_at(old * factor, t) & differs).any(axis=0))


def ask_stop(data: Rescaling, rng: Random) -> Draft:
    def stopped(mistake: str, times: Fraction) -> WrongDraft[Exact]:
        last = data.stop_with(times)
        return WrongDraft(mistake, data.converted[last].wcss, {"last": last})

    part = scaled_wcss(data, Working.last, (in_runs.TotalForMax,)).led_by(
        stopped("tolerance-scaled-too", Fraction(1)),
        stopped("movement-scaled-squared", data.factor**2),
    )
    testing = data.t * (work.measuring(data.run) + 2 * work.TEST)
    seconds = testing + work.summing(data.run) + work.STEP
    outcome = "stops sooner" if data.t < data.old else "stops later"
    return data.draft(
        "same stop" if data.t == data.old else outcome,
        replace(part, iteration=None),
        seconds=seconds,
        factor=data.factor,
    )


def _factor(own: OwnData) -> Fraction:
    if "factor" not in own or own.number("factor") <= 0 or own.number("factor") == 1:
        raise UnsuitableData(
            "Give the `factor` that converts the units, above 0 and not 1, such as factor = 12."
        )
    return own.number("factor")


def adopt_values(given: Given) -> Rescaling:
    own = OwnData(given).using("factor", "iteration")
    return Rescaling(own.started, own.iteration(), factor=_factor(own))


def adopt_stop(given: Given) -> Rescaling:
    own = OwnData(given).using("factor", "tol", "measure")
    run, factor = own.started, _factor(own)
    if run.problem.rules.tol is None or run.problem.rules.measure != "max":
        raise UnsuitableData('This question needs a `tol`, with measure = "max".')
    return Rescaling(run, scaled(run, factor).last.number, factor=factor)


TOPIC = Topic(
    "scale",
    "The data change units: what becomes of the WCSS, and of a stop by movement",
    forms=[
        *[Form("values", sample_values, ask_values, usual_size, adopt=adopt_values)] * 3,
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
    quantities=[SCALED_WCSS, *IN_STORED_KEYS],
    outcomes=("larger values", "smaller values", "stops sooner", "stops later"),
    lessons=("wcss-scaled-linearly", "tolerance-scaled-too"),
    with_any_k=("values", "stop"),
    group="exam forms",
    position=15,
)

"""The data change units: what becomes of movement, WCSS and the stop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Topic, WrongDraft
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.examples import scaled
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.movement import moving_unevenly
from srmquiz.kmeans.quantities import NUMBER
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.sampling.runs import most_passes, runs, usual_size
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.quantity import Quantity, compound


def _rescaled(work: Callable[[Run, int], Exact]) -> quantities.Recomputation[Exact]:
    def recompute(question: Question, part: Part) -> Exact:
        givens = Givens(question)
        run = scaled(givens.run, givens.number("factor"))
        return work(run, part.iteration or run.last.number)

    return recompute


SCALED_WCSS = Quantity(
    "scaled_wcss", NUMBER, _rescaled(lambda run, t: run[t].wcss), quantities.OF_WCSS
)
VALUES = compound(
    replace(
        quantities.MOVEMENTS["max"],
        name="scaled_movement",
        recompute=_rescaled(lambda run, t: run[t].measured("max")),
    ),
    SCALED_WCSS,
)
STOP = compound(
    replace(
        quantities.STOP_ITERATION, name="scaled_stop", recompute=_rescaled(lambda _, t: Fraction(t))
    ),
    SCALED_WCSS,
)
FACTORS = (Fraction(2), Fraction(3), Fraction(4), Fraction(1, 2), Fraction(1, 4))
MISTAKES = (in_runs.TotalForMax, in_runs.StaleCenters, in_runs.FactorTwo, in_runs.AveragedWcss)


@dataclass(frozen=True)
class Rescaling(RunAt):
    """The run is in the old units, and `t` is asked about in the new."""

    factor: Fraction

    @property
    def change_of_stop(self) -> str:
        before = self.run.last.number
        return (
            "same stop" if self.t == before else f"stops {'sooner' if self.t < before else 'later'}"
        )


def sample_values(draw: Draw) -> Iterator[Rescaling]:
    t, factor = draw.by_difficulty(1, 1, 2), draw.rng.choice((*FACTORS, Fraction(10)))
    return (Rescaling(each.run, t, factor) for each in moving_unevenly(draw, t))


def ask_values(data: Rescaling, rng: Random) -> Draft:
    t, factor = data.t, data.factor
    moved, wcss = data.run[t].measured("max"), data.run[t].wcss
    mistakes = MISTAKES
    part = worked(
        VALUES, scaled(data.run, factor), lambda w: (w.measured(t, "max"), w.wcss(t)), mistakes, t
    ).led_by(
        WrongDraft("wcss-scaled-linearly", (moved * factor, wcss * factor)),
        WrongDraft("movement-scaled-squared", (moved * factor**2, wcss * factor**2)),
        WrongDraft("scale-ignored", (moved, wcss)),
    )
    return data.draft("values", part, factor=factor)


def sample_stop(draw: Draw) -> Iterator[Rescaling]:
    outcome = draw.rng.choice(("stops sooner", "stops later", "same stop"))
    for run in runs(draw, range(3, most_passes(draw) + 1)):
        factor, t = draw.rng.choice(FACTORS), draw.rng.randint(1, run.last.number)
        tol = tolerances.pick(draw.rng, tolerances.stopping_at(scaled(run, factor), "max", t))
        data = Rescaling(run.under(Rules(tol)), t, factor)
        if tol is not None and data.change_of_stop == outcome:
            yield data


def ask_stop(data: Rescaling, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[Exact, Exact]:
        last = w.stop_iteration()
        return Fraction(last), w.wcss(last)

    t, factor, before = data.t, data.factor, data.run.last
    part = replace(
        worked(STOP, scaled(data.run, factor), answer, (*MISTAKES, *in_runs.IN_COUNTING), t),
        iteration=None,
        plausible=lambda value: 1 <= value[0] <= 4,
    ).led_by(
        WrongDraft("tolerance-scaled-too", (Fraction(before.number), before.wcss * factor**2)),
        WrongDraft("wcss-scaled-linearly", (Fraction(t), data.run[t].wcss * factor)),
        WrongDraft("scale-ignored", (Fraction(before.number), before.wcss)),
    )
    return data.draft(data.change_of_stop, part, factor=factor)


TOPIC = Topic(
    "scale",
    "The data change units: what becomes of the movement, the WCSS and the stop",
    forms=[
        Form("values", sample_values, ask_values, usual_size),
        Form("stop", sample_stop, ask_stop, usual_size),
    ],
    quantities=[VALUES, STOP],
    outcomes=("values", "stops sooner", "stops later", "same stop"),
    group="exam forms",
    position=15,
)

"""The squared and the relative measure, beside the maximum and the total."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from srmquiz.authoring import mistakes, sampling
from srmquiz.authoring.parts import moves_unevenly
from srmquiz.authoring.quantities import compound, givens_of, number
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic
from srmquiz.authoring.working import Working, worked
from srmquiz.exact.surd import Exact
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import Measure


class Misdefined(Working, ABC):
    """Takes the squared or the relative measure to be something else."""

    @abstractmethod
    def instead(self, t: int) -> Exact: ...

    def measured(self, t: int, measure: Measure) -> Exact:
        return super().measured(t, measure) if measure in ("max", "total") else self.instead(t)


class SquareOfTotal(Misdefined):
    name = "square-of-total"

    def instead(self, t: int) -> Exact:
        return self.measured(t, "total") * self.measured(t, "total")


class SquaresLeftOut(Misdefined):
    name = "squares-left-out"

    def instead(self, t: int) -> Exact:
        return self.measured(t, "total")


class LargestSquareOnly(Misdefined):
    name = "largest-square-only"

    def instead(self, t: int) -> Exact:
        return self.measured(t, "max") * self.measured(t, "max")


class RelativeToNew(Misdefined):
    name = "relative-to-new"

    def instead(self, t: int) -> Exact:
        return self.fall(t - 1, t) / self.wcss(t)


class RelativeToStart(Misdefined):
    name = "relative-to-start"

    def instead(self, t: int) -> Exact:
        return self.fall(t - 1, t) / self.wcss(0)


class RatioForFall(Misdefined):
    name = "complement"

    def instead(self, t: int) -> Exact:
        return self.wcss(t) / self.wcss(t - 1)


IN_SQUARING = (SquareOfTotal, SquaresLeftOut, LargestSquareOnly)
IN_DIVIDING: mistakes.Mistakes = (
    RelativeToNew,
    RatioForFall,
    RelativeToStart,
    *mistakes.IN_SUMMING[:2],
)
ELSEWHERE = (*mistakes.IN_COUNTING, *mistakes.IN_UPDATING)


def drafts(draw: Draw) -> Iterator[Draft]:
    form = draw.slot.form
    t = 2 if form == "relative" else draw.by_difficulty(1, 2, 2)
    for run in sampling.runs(draw, sampling.settling_after(t)):
        if moves_unevenly(run, t):
            yield Draft(form, givens_of(run.problem), [_ask(form, run, t)], {"run": run, "t": t}, t)


def _ask(form: str, run: Run, t: int) -> Ask:
    if form == "beside":
        return worked(
            compound(number("total_movement"), number("squared_movement")),
            run,
            lambda w: (w.measured(w.iteration(t), "total"), w.measured(w.iteration(t), "squared")),
            (
                SquareOfTotal,
                LargestSquareOnly,
                mistakes.MaxForTotal,
                mistakes.Manhattan,
                *ELSEWHERE,
            ),
            t,
            "total",
            plausible=lambda v: 0 < v[1] <= v[0] * v[0] <= run.problem.k * v[1],
        )
    measure: Measure = "squared" if form == "squared" else "relative"
    return worked(
        number("squared_movement") if form == "squared" else number("relative_improvement", 3),
        run,
        lambda w: w.measured(w.iteration(t), measure),
        (*IN_SQUARING, mistakes.MoveFromStart, *ELSEWHERE)
        if form == "squared"
        else (*IN_DIVIDING, *ELSEWHERE),
        t,
        measure,
        plausible=lambda value: value > 0 and (form == "squared" or value < 1),
    )


TOPIC = Topic(
    "measures",
    "The squared movement and the relative improvement, beside the maximum and the total",
    forms=("squared", "relative", "beside"),
    drafts=drafts,
    outcomes=("squared", "relative", "beside"),
    group="exam forms",
    position=16,
)

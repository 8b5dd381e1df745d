"""The WCSS after an iteration, or its fall."""

from collections.abc import Iterator

from srmquiz.authoring import mistakes, sampling
from srmquiz.authoring.parts import wcss_after
from srmquiz.authoring.quantities import givens_of, number
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic
from srmquiz.authoring.working import worked
from srmquiz.kmeans.lloyd import Run


def drafts(draw: Draw) -> Iterator[Draft]:
    fall = draw.slot.form == "fall"
    t = 2 if fall else draw.by_difficulty(1, 2, 2)
    for run in sampling.runs(draw, sampling.settling_after(t)):
        ask = _fall(run, t) if fall else wcss_after(run, t)
        yield Draft(draw.slot.form, givens_of(run.problem), [ask], {"run": run, "t": t}, passes=t)


def _fall(run: Run, t: int) -> Ask:
    return worked(
        number("wcss_fall"),
        run,
        lambda w: w.fall(w.iteration(t) - 1, w.iteration(t)),
        (mistakes.LevelForFall, *mistakes.IN_SUMMING, *mistakes.IN_COUNTING, *mistakes.IN_UPDATING),
        t,
        plausible=lambda value: value > 0,
    )


TOPIC = Topic(
    "wcss",
    "The within-cluster sum of squares after an iteration, or its fall",
    forms=("level", "fall"),
    drafts=drafts,
    outcomes=("level", "fall"),
    group="stopping rules",
    position=9,
)

"""What a capped run returns, and whether it is stable."""

from collections.abc import Iterator

from srmquiz.authoring import mistakes, sampling
from srmquiz.authoring.parts import wcss_and_stability
from srmquiz.authoring.quantities import compound, givens_of, point, verdict
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic
from srmquiz.authoring.working import Working, worked
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.values import Value

TRAPS = (mistakes.CapMeansConverged, mistakes.CapMeansUnstable)


def drafts(draw: Draw) -> Iterator[Draft]:
    cap = draw.by_difficulty(1, 2 if draw.slot.dim == 1 else 1, 2)
    stable = draw.rng.choice((True, False))
    cluster = draw.rng.randint(1, draw.slot.k)
    settles = sampling.settling_at(cap + 1) if stable else sampling.settling_after(cap + 1)
    for uncapped in sampling.runs(draw, settles):
        run = uncapped.under(Rules(cap=cap))
        givens = givens_of(run.problem)
        if draw.slot.form == "wcss":
            ask = wcss_and_stability(run, TRAPS)
        else:
            ask, givens["cluster"] = _center_and_stability(run, cluster), cluster
        facts = {"run": run, "t": cap, "cluster": cluster}
        yield Draft("stable" if stable else "not stable", givens, [ask], facts, passes=cap + 1)


def _center_and_stability(run: Run, cluster: int) -> Ask:
    def answer(w: Working) -> Value:
        last = w.stop_iteration()
        return w.centers(last)[cluster - 1], w.will_change(last)

    return worked(
        compound(point("final_center"), verdict("would_change")),
        run,
        answer,
        (*TRAPS, *mistakes.IN_COUNTING, *mistakes.IN_UPDATING, *mistakes.IN_ASSIGNING),
        run.last.number,
    )


TOPIC = Topic(
    "cap",
    "What a capped run returns, and whether it is stable",
    forms=("wcss", "center"),
    drafts=drafts,
    outcomes=("stable", "not stable"),
    group="stopping rules",
    position=6,
)

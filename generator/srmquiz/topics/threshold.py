"""Backwards: the least tolerance that stops a run in time; the value where a point switches."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from srmquiz.authoring import mistakes, sampling
from srmquiz.authoring.parts import moves_unevenly, with_traps
from srmquiz.authoring.quantities import givens_of, number
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, Wrong, usual_size
from srmquiz.authoring.working import Working, worked
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.values import Value


def drafts(draw: Draw) -> Iterator[Draft]:
    return least_tolerance(draw) if draw.slot.form == "tolerance" else switching_value(draw)


def least_tolerance(draw: Draw) -> Iterator[Draft]:
    t = draw.by_difficulty(2, 2, 3)
    measure: Measure = draw.rng.choice(("max", "total"))
    outcome = draw.rng.choice(("least at the end", "least earlier"))
    for run in sampling.runs(draw, sampling.settling_after(t)):
        measured = [run[number].measured(measure) for number in range(1, t + 1)]
        least = measured.index(min(measured)) + 1
        if (least == t) == (outcome == "least at the end") and moves_unevenly(run, least):
            ask = with_traps(
                _least_tolerance(run, t, measure, least),
                Wrong("last-move-only", measured[-1], {"least": least}),
                Wrong("every-move-within", max(measured)),
            )
            givens = givens_of(run.problem) | {"measure": measure}
            yield Draft(outcome, givens, [ask], {"run": run, "t": t, "measure": measure}, t)


def _least_tolerance(run: Run, t: int, measure: Measure, least: int) -> Ask:
    def answer(w: Working) -> Value:
        return min(w.measured(number, measure) for number in range(1, t + 1))

    # A mistake in measuring is explained by the iteration that decides the answer.
    traps = [*mistakes.IN_MEASURING, *mistakes.IN_UPDATING]
    ask = worked(number("least_tolerance"), run, answer, traps, least, measure, iteration=t)
    told_there = [
        wrong
        for wrong in ask.wrongs
        if wrong.value > 0 and wrong.value == wrong.facts["wrong"].measured(least, measure)
    ]
    return Ask(ask.quantity, ask.value, told_there, t, plausible=lambda value: value > 0)


def switching_value(draw: Draw) -> Iterator[Draft]:
    """The unknown observation is the inner end of its cluster, so it drags its own center along."""
    own_cluster = draw.rng.choice((1, 2))
    for points in sampling.point_sets(draw):
        cut = draw.rng.randint(2, len(points) - 2)
        low, high = [x for (x,) in points[:cut]], [x for (x,) in points[cut:]]
        own, other = (low, high) if own_cluster == 1 else (high, low)
        far, rest, size = Fraction(sum(other), len(other)), sum(own), len(own) + 1
        key = (size * far + rest) / (2 * size - 1)
        if not low[-1] + 1 <= key <= high[0] - 1:
            continue
        near = Fraction(rest, len(own))
        wrongs = [
            Wrong("center-held-fixed", (far + near) / 2, {"near": near}),
            Wrong("midway-between-neighbours", (low[-1] + high[0]) / 2),
            Wrong(
                "wrong-cluster-mean", ((len(other) + 1) * near + sum(other)) / (2 * len(other) + 1)
            ),
            Wrong("miscounted-mean", (len(own) * far + rest) / (2 * len(own) - 1)),
            Wrong("grand-mean", Fraction(sum(low + high), len(points))),
        ]
        ask = Ask(number("switching_value"), key, wrongs, plausible=_between(low[-1], high[0]))
        labels = (1,) * len(low) + (2,) * len(high)
        givens = {"points": points, "labels": labels, "unknown_in": own_cluster}
        facts = {"low": low, "high": high, "own": own, "other": other, "cluster": own_cluster}
        yield Draft(f"in cluster {own_cluster}", givens, [ask], facts | {"far": far, "key": key})


def _between(low: Fraction, high: Fraction) -> Callable[[Value], bool]:
    return lambda value: low < value < high


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    points, k = usual_size(difficulty, dim, form)
    return (points - 1, 2) if form == "switch" else (points, k)


TOPIC = Topic(
    "threshold",
    "Backwards: the least tolerance that stops a run in time, or where an observation switches",
    forms=("tolerance", "switch"),
    drafts=drafts,
    outcomes=("least at the end", "least earlier", "in cluster 1", "in cluster 2"),
    group="exam forms",
    position=14,
    dims={"switch": 1},
    size=size,
)

"""Parts that several topics ask."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from srmquiz.authoring import mistakes, quantities
from srmquiz.authoring.stops import STOPS
from srmquiz.authoring.topic import Ask, Draw, Wrong
from srmquiz.authoring.working import Working, worked
from srmquiz.exact.surd import total
from srmquiz.kmeans.geometry import Points, sum_of_squares
from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.values import Value


def clusters_after(draw: Draw, run: Run, t: int) -> Ask:
    k = run.problem.k
    traps = (
        *mistakes.IN_COUNTING,
        *mistakes.IN_ASSIGNING,
        *mistakes.IN_UPDATING,
        mistakes.LargestGap,
        mistakes.EqualSizes,
    )
    return worked(
        quantities.CLUSTERS,
        run,
        lambda w: w.labels(w.iteration(t)),
        traps,
        t,
        plausible=lambda labels: len(set(labels)) == k,
        slips=quantities.other_clusterings(draw, run),
        ascending=run.problem.dim == 1,
    )


def centers_after(run: Run, t: int, *further: type[Working]) -> Ask:
    traps = (*further, *mistakes.IN_UPDATING, *mistakes.IN_COUNTING, *mistakes.IN_ASSIGNING)
    key = sorted(run.state(t).centers)
    return worked(
        quantities.CENTERS,
        run,
        lambda w: w.centers(w.iteration(t)),
        traps,
        t,
        # The key in another order earns the marks, and unmoved centers fool nobody.
        plausible=lambda centers: sorted(centers) != key and centers != run.start.centers,
    )


def movement_in(run: Run, t: int, measure: Measure) -> Ask:
    return worked(
        quantities.number(f"{measure}_movement"),
        run,
        lambda w: w.measured(w.iteration(t), measure),
        (*mistakes.IN_MEASURING, *mistakes.IN_COUNTING, *mistakes.IN_UPDATING),
        t,
        measure,
        plausible=lambda value: value > 0,
    )


def moves_unevenly(run: Run, t: int) -> bool:
    """Whether the maximum, the total and the smallest movement all differ."""
    moved = [movement for movement in run[t].movements if movement != 0]
    return len(set(moved)) > 1


def wcss_after(run: Run, t: int) -> Ask:
    traps = (*mistakes.IN_SUMMING, *mistakes.IN_COUNTING, *mistakes.IN_UPDATING)
    return worked(quantities.number("wcss"), run, lambda w: w.wcss(w.iteration(t)), traps, t)


def difference(asks: str, higher: State, lower: State) -> Ask:
    """How far one clustering's WCSS is above another's."""
    then = Iteration(lower.points, lower.labels, lower.centers, 1, higher, repeated=False)
    pair = Run(Problem(higher.points, labels=higher.labels), [then])
    traps: mistakes.Mistakes = (
        mistakes.HigherLevelForFall,
        mistakes.LevelForFall,
        *mistakes.IN_SUMMING[2:-1],
    )
    number = quantities.number(asks)
    return worked(number, pair, lambda w: w.fall(0, 1), traps, 0, iteration=None)


def with_traps(ask: Ask, *traps: Wrong) -> Ask:
    """With a topic's own mistakes ahead of the usual ones."""
    own = [trap for trap in traps if trap.value != ask.value]
    return replace(ask, wrongs=[*own, *ask.wrongs])


def from_clusters(ask: Ask, clusters: Sequence[Points], centers: Points) -> Value:
    """The centers or the WCSS, whichever is asked for, of clusters that a mistake has formed."""
    if ask.quantity.kind == "centers":
        return centers
    return total(map(sum_of_squares, clusters, centers))


def stop_and_rules(run: Run, traps: mistakes.Mistakes) -> Ask:
    """When a run with a tolerance and a cap stops, and every rule that holds there."""
    cap = run.problem.rules.cap or 0

    def answer(w: Working) -> Value:
        return Fraction(w.stop_iteration()), w.stopped_by()

    def plausible(value: Value) -> bool:
        t, rules = value
        if t == 1 and "assignments" in rules:
            return False
        return bool(rules and 1 <= t <= cap and (t == cap or "cap" not in rules))

    possible = [
        (Fraction(t), held)
        for t in range(1, cap + 1)
        for held in STOPS.values()
        if ("cap" in held) == (t == cap)
    ]
    ask = worked(
        quantities.STOP_AND_RULES,
        run,
        answer,
        traps,
        run.last.number,
        iteration=None,
        plausible=plausible,
        slips=possible,
        ascending=False,
    )
    # Someone who miscounts still knows which iteration the cap names.
    miscounts = [mistake.name for mistake in mistakes.IN_COUNTING]
    return replace(
        ask, wrongs=[w for w in ask.wrongs if w.mistake not in miscounts or w.value in possible]
    )


def wcss_and_stability(run: Run, traps: mistakes.Mistakes) -> Ask:
    """The WCSS of a run that stops early, and whether one more assignment would change it."""

    def answer(w: Working) -> Value:
        last = w.stop_iteration()
        return w.wcss(last), w.will_change(last)

    return worked(
        quantities.compound(quantities.number("wcss"), quantities.verdict("would_change")),
        run,
        answer,
        (*traps, *mistakes.IN_SUMMING, *mistakes.IN_COUNTING, *mistakes.IN_UPDATING),
        run.last.number,
    )

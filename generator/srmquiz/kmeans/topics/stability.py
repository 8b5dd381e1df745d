"""When the labels first repeat, and which points switch next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations, pairwise, permutations, product
from math import floor
from random import Random
from typing import TypeAlias

from srmquiz.answers.point import Coordinates
from srmquiz.authoring.options import Frame, Neighbours
from srmquiz.authoring.topic import (
    APART,
    Aim,
    ChoiceDraft,
    Draft,
    Draw,
    Form,
    Given,
    NotThisForm,
    PartDraft,
    Topic,
    UnsuitableData,
)
from srmquiz.authoring.work import BANDS, READING
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, an_iteration_on, worked
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.own_runs import cluster_of, own_run
from srmquiz.kmeans.parts.data import ClusterOfRun, RunAmong
from srmquiz.kmeans.parts.stability import most_borderline, near_switchings
from srmquiz.kmeans.sampling.runs import runs, runs_with_switchers, settling_at, usual_size
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import compound

Ending: TypeAlias = tuple[Exact, Coordinates]
"""An iteration, and a center after it."""

FIRST_REPEAT = compound(quantities.STOP_ITERATION, quantities.FINAL_CENTER)
SWITCHERS = ("none switch", "one switches", "two switch")
SETS_OF_THREE = ((), (0,), (1,), (0, 1), (0, 2))
"""The options, as sets of three borderline observations. Each is the key as often as another, so
the members that they share say nothing."""
SETS_AT_ONE_CUT = ((), (0,), (1,), (0, 2), (1, 3))
"""Two clusters on a line have one boundary, which cannot be crossed both ways at once."""


def possible_on_a_line(step: Iteration) -> set[tuple[int, ...]]:
    """The observations that switch if each boundary passes up to two, and no cluster empties."""
    order = sorted(range(len(step.points)), key=step.points.__getitem__)
    cuts = [at for at, (a, b) in enumerate(pairwise(order), 1) if step.labels[a] != step.labels[b]]
    found = set()
    for moved in product(*(range(cut - 2, cut + 3) for cut in cuts)):
        if all(a < b for a, b in pairwise((0, *moved, len(order)))):
            passed = (order[min(two) : max(two)] for two in zip(cuts, moved, strict=True))
            found.add(tuple(sorted({index + 1 for index in chain(*passed)})))
    return found


@dataclass(frozen=True)
class Repeat(ClusterOfRun):
    cells: Sequence[tuple[int, int]]
    """For each option, its iteration and its center's rank among three. None for an own run."""


def _cells(sooner: int, rng: Random) -> list[tuple[int, int]]:
    return sorted(rng.sample(list(product((sooner, sooner + 1), range(3))), len(LETTERS)))


def sample_first_repeat(draw: Draw) -> Iterator[Repeat]:
    on_a_line = draw.slot.dim == 1
    sooner = draw.by_difficulty(2, 3, 3) if on_a_line else 2
    cells = _cells(sooner, draw.rng)
    (t, _), cluster = cells[draw.places[0]], draw.rng.randint(1, draw.slot.k)
    from_labels = on_a_line and draw.slot.difficulty == "hard"
    for run in runs(draw, settling_at(t), from_labels):
        # Whole centers in the plane make the passes quick.
        seconds = READING + work.iterating(run, t) + t * work.TEST
        if draw.slot.difficulty != "hard" or seconds >= BANDS["hard"].start:
            yield Repeat(run, t, cluster, cells)


@dataclass(frozen=True)
class ThreeCenters:
    """Fills the cells with the key's center and two that mistakes end with."""

    cells: Sequence[tuple[int, int]]

    def options(
        self, part: PartDraft[Ending], aim: Aim[Ending]
    ) -> list[ChoiceDraft[Ending]] | None:
        last, own = part.value
        cells = self.cells or _cells(max(2, floor(last) - aim.rng.randrange(2)), aim.rng)
        _, rank = cells[aim.place]
        mistaken = dict.fromkeys(center for _, center in chain(*part.offered(aim)) if center != own)
        for two in combinations(mistaken, 2):
            three = sorted((own, *two))
            if three[rank] == own and not any(
                quantities.FINAL_CENTER.kind.close(*pair, APART) for pair in combinations(three, 2)
            ):
                frame: list[Ending] = [(Fraction(t), three[index]) for t, index in cells]
                return Frame(frame).options(part, aim)
        return None


def ask_first_repeat(data: Repeat, rng: Random) -> Draft:
    def answer(w: Working) -> Ending:
        last = w.stop_iteration()
        return Fraction(last), w.centers(last)[data.cluster - 1]

    run, t = data.run, data.run.last.number
    counting: Mistakes = (in_runs.StableTooSoon, in_runs.IterationLate)
    part = worked(FIRST_REPEAT, run, answer, (*counting, *in_runs.IN_ASSIGNING), t)
    plan = ThreeCenters(data.cells)
    part = replace(part, iteration=None, plan=plan, plausible=lambda ending: ending[0] > 1)
    outcome = "repeats at once" if t == 2 else "repeats later"
    return data.draft(outcome, part, passes=t, seconds=t * work.TEST, cluster=data.cluster)


@dataclass(frozen=True)
class AmongBorderline:
    """Sets of borderline observations, in the roles in which mistakes explain most."""

    run: Run
    t: int

    def options(
        self, part: PartDraft[tuple[int, ...]], aim: Aim[tuple[int, ...]]
    ) -> list[ChoiceDraft[tuple[int, ...]]] | None:
        problem = self.run.problem
        sets = SETS_AT_ONE_CUT if (problem.dim, problem.k) == (1, 2) else SETS_OF_THREE
        possible = possible_on_a_line(self.run[self.t]) if problem.dim == 1 else None
        borderline = most_borderline(self.run, self.t + 1)
        if possible:
            borderline = [i for i in borderline if any(i in s for s in possible if len(s) < 3)]
        candidates = list(dict.fromkeys([*part.value, *borderline]))[: 5 if possible else 3]
        frames = [
            frame
            for order in aim.shuffled(permutations(candidates, len(set(chain(*sets)))))
            if (frame := [tuple(sorted(order[role] for role in roles)) for roles in sets])
            and frame[aim.place] == part.value
            and (not possible or possible.issuperset(frame))
        ]
        if not frames:
            return None
        named = {wrong.value for wrong in part.wrongs}
        best = max(frames, key=lambda frame: len(named.intersection(frame)))
        return Frame(best).options(part, aim)


def sample_switch(draw: Draw) -> Iterator[RunAmong]:
    t = draw.by_difficulty(1, 2, 3) if draw.slot.dim == 1 else draw.by_difficulty(1, 1, 2)
    for run in runs_with_switchers(draw, t, len(SETS_OF_THREE[draw.places[0]])):
        # In sorted data an observation's number would tell how likely it is to switch.
        points = tuple(draw.rng.sample(run.problem.points, draw.slot.size))
        yield RunAmong(Run(replace(run.problem, points=points)), t)


def ask_switch(data: RunAmong, rng: Random) -> Draft:
    run, t = data.run, data.t
    mistakes: Mistakes = (
        in_runs.StaleCenters,
        *an_iteration_on(in_runs.MISPLACING, 1),
        *in_runs.IN_COUNTING,
        in_runs.ManhattanAssignment,
    )
    part = worked(quantities.SWITCHING, run, lambda w: w.switching(w.iteration(t)), mistakes, t)
    plan = Neighbours(near_switchings(run, t)) if data.is_own else AmongBorderline(run, t)
    part = replace(part, plan=plan)
    draft = data.draft(SWITCHERS[min(len(part.value), 2)], part, passes=t + 1)
    # The last pass needs no new means.
    seconds = work.iterating(run, t) + work.assigning(run, t + 1) + work.TEST
    return replace(draft, seconds=seconds)


def _unruled(given: Given) -> OwnData:
    if "tol" in given or "cap" in given:
        raise UnsuitableData(
            "This topic's run has no `tol` or `cap`. Leave them out, or use the topic "
            "`early-stop` or `cap`."
        )
    return own_run(given, "iteration", "cluster")


def adopt_first_repeat(given: Given) -> Repeat:
    own = _unruled(given)
    if "iteration" in own:
        raise NotThisForm('This form finds the iteration itself. Use form = "switch".')
    if own.run.last.number == 1:
        raise UnsuitableData("The initial clusters are stable already. Change some `labels`.")
    return Repeat(own.run, workable(own.run.last.number), cluster_of(own), ())


def adopt_switch(given: Given) -> RunAmong:
    own = _unruled(given).using("iteration")
    return RunAmong(own.run, own.iteration(), is_own=True)


def switch_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return {("easy", 1): (7, 3), ("medium", 2): (7, 2)}.get(
        (difficulty, dim), usual_size(difficulty, dim)
    )


TOPIC = Topic(
    "stability",
    "When the assignments first repeat, and which observations switch next",
    forms=[
        Form(
            "first-repeat",
            sample_first_repeat,
            ask_first_repeat,
            usual_size,
            difficulties=("medium", "hard"),
            adopt=adopt_first_repeat,
        ),
        Form("switch", sample_switch, ask_switch, switch_size, adopt=adopt_switch),
    ],
    quantities=[FIRST_REPEAT, quantities.SWITCHING],
    outcomes=("repeats at once", "repeats later", *SWITCHERS),
    lessons=("stable-too-soon", "stale-centers"),
    with_any_k=("first-repeat", "switch"),
    group="stopping rules",
    position=5,
)

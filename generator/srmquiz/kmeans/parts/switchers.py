"""Options that are sets of observations which change cluster, and runs whose mistakes fill them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, permutations
from typing import TypeAlias

import numpy as np

from srmquiz.authoring.options import Frame, Neighbours
from srmquiz.authoring.topic import Aim, ChoiceDraft, Draft, Draw, PartDraft
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Working, an_iteration_on, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.stability import most_borderline, near_switchings
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling import endings, sums
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers
from srmquiz.kmeans.sampling.estimates import misplaced
from srmquiz.kmeans.sampling.runs import settling_at
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import Difficulty

Switchers: TypeAlias = tuple[int, ...]
Sets: TypeAlias = tuple[Switchers, ...]
"""The options, as sets of roles for observations. Each is the key as often as another, so the
members that they share say nothing."""

AFTER_A_STOP = ("stable", "one would switch", "two would switch")
_BORDERLINE = 5


@dataclass(frozen=True)
class Switch(RunAt):
    sets: Sets = ()
    """The options that the data were sought for. None for an instructor's own."""
    is_told: bool = False
    """Whether the question says where the tolerance stops the run."""


def _sets(draw: Draw, has_earlier_switches: bool) -> Sets:
    if (draw.slot.dim, draw.slot.k) == (1, 2):
        # One boundary cannot be crossed both ways at once.
        return (), (0,), (1,), (0, 2), (1, 3)
    singles = [(role,) for role in draw.rng.sample(range(3), 3)]
    return (), *singles, ((0, 1) if has_earlier_switches else (0, 3))


def _frames(sets: Sets, place: int, key: Switchers, observations: Iterable[int]) -> Iterator[Sets]:
    """Each way to give the roles to observations that puts the key at its place."""
    others = [each for each in observations if each not in key]
    free = sorted(set(chain(*sets)) - set(sets[place]))
    for own in permutations(key) if len(key) == len(sets[place]) else ():
        for rest in permutations(others, len(free)):
            playing = dict(zip((*sets[place], *free), own + rest, strict=True))
            yield tuple(tuple(sorted(playing[role] for role in roles)) for roles in sets)


@dataclass(frozen=True)
class AmongBorderline:
    """Sets of borderline observations, in the roles in which mistakes explain most."""

    run: Run
    t: int
    sets: Sets

    def options(
        self, part: PartDraft[Switchers], aim: Aim[Switchers]
    ) -> list[ChoiceDraft[Switchers]] | None:
        named = {wrong.value for wrong in part.wrongs}
        likely = dict.fromkeys(chain(*sorted(named), most_borderline(self.run, self.t + 1)))
        observations = aim.shuffled(list(likely)[: _BORDERLINE + len(part.value)])
        frames = _frames(self.sets, aim.place, part.value, observations)
        best = max(frames, key=lambda frame: len(named.intersection(frame)), default=None)
        return Frame(best).options(part, aim) if best else None


def sample_switch(draw: Draw, t: int, rules: Rules) -> Iterator[Switch]:
    """Runs in which the rules, if there are any, stop the run after iteration t."""
    # In the plane, finding the means of initial clusters is too much for an easy question.
    from_clusters = t == 1 and (draw.slot.dim, draw.slot.difficulty) != (2, "easy")
    sets = _sets(draw, has_earlier_switches=from_clusters or t > 1)
    for run in _runs(draw, t, rules, sets, from_clusters):
        yield Switch(run.under(rules), t, sets)


def switch_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if dim == 1 else (5 if difficulty == "easy" else 7, 2)


def ask_switch(data: Switch, lessons: Mistakes, outcomes: Sequence[str]) -> Draft:
    """`outcomes` are for none, one and more."""

    def answer(w: Working) -> Switchers:
        if is_stopped and w.last() != t:
            raise LeadsNowhere
        return w.switching(w.iteration(t))

    run, t = data.run, data.t
    is_stopped = run.problem.rules != Rules()
    mistakes: Mistakes = (
        *lessons,
        in_runs.StaleCenters,
        in_runs.IterationEarly,
        *an_iteration_on(in_runs.MISPLACING, 1),
        in_runs.IterationLate,
        in_runs.ManhattanAssignment,
    )
    part = worked(quantities.SWITCHING, run, answer, mistakes, t)
    plan = AmongBorderline(run, t, data.sets) if data.sets else Neighbours(near_switchings(run, t))
    draft = data.draft(outcomes[min(len(part.value), 2)], replace(part, plan=plan), passes=t + 1)
    # The last pass needs no new means.
    seconds = work.iterating(run, t) + work.assigning(run, t + 1) + work.TEST
    return replace(draft, seconds=seconds)


def _runs(draw: Draw, t: int, rules: Rules, sets: Sets, from_clusters: bool) -> Iterator[Run]:
    """The key is the set of those that change cluster in the iteration after t."""
    place, size = draw.places[0], draw.slot.size
    count, bits = len(sets[place]), 1 << np.arange(size)

    def switching(batch: Candidates, after: int) -> Integers:
        return np.asarray((sums.labels_after(batch, after) != batch.labels(after + 1)) @ bits)

    def with_the_count(batch: Candidates) -> Candidates:
        batch = endings.stopped_at(t, rules, batch)
        return batch.only(np.bitwise_count(switching(batch, t)) == count)

    def results(batch: Candidates) -> Floats:
        key = switching(batch, t)
        found = [key, 0 * key, switching(batch, t - 1), switching(batch, t + 1)]
        now = misplaced(batch, t + 1, lambda wrong: np.zeros(len(wrong.points))) + key
        before = misplaced(batch, t, lambda wrong: switching(wrong, t).astype(float))
        # The misplaced observation switches if it did not, and stays if it did.
        toggled = [
            0 * each + (np.nan_to_num(each).astype(int) ^ bits[:, None]) for each in (now, before)
        ]
        every = np.concatenate([found, *toggled])
        return np.where(np.bitwise_count(np.nan_to_num(every).astype(int)) <= 2, every, np.nan)

    def suit(masks: list[int]) -> bool:
        found = [tuple(i for i in range(size) if mask >> i & 1) for mask in masks]
        named = set(found)
        if sum(len(each) == 1 for each in named) < sum(len(each) == 1 for each in sets):
            return False
        return any(map(named.issuperset, _frames(sets, place, found[0], set(chain(*named)))))

    settles = range(t + 2, t + 4) if count else settling_at(t + 1)
    batches = map(with_the_count, endings.settling(draw, settles, from_clusters))
    for run in endings.sieved(batches, results, suit):
        # In sorted data an observation's number would tell how likely it is to switch.
        problem, order = run.problem, draw.rng.sample(range(size), size)
        labels = problem.labels and tuple(problem.labels[i] for i in order)
        yield Run(Problem(tuple(problem.points[i] for i in order), problem.centers, labels))

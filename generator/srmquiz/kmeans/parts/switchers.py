"""Options that are sets of observations which change cluster, and runs whose mistakes fill them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations
from typing import TypeAlias

import numpy as np

from srmquiz.authoring.options import Frame, Neighbours
from srmquiz.authoring.topic import Aim, ChoiceDraft, Draft, Draw, Form, PartDraft
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import at_a_stop, in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.stability import most_borderline, near_switchings
from srmquiz.kmeans.sampling import endings
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import Difficulty

Switchers: TypeAlias = tuple[int, ...]

AFTER_A_STOP = ("stable", "one would switch", "two would switch")
_CHANCES = (7, 11, 7)
"""That none, one and two switch. The one can be either of the pair, so its chance is shared."""
_LIKELIEST = 5
_NEAR_A_TIE = {1: Fraction(3, 4), 2: Fraction(5, 6)}
"""As `CLOSE_CALL`, for each of the pair."""
_CLEAR_LEAD = 0.005


@dataclass(frozen=True)
class Switch(RunAt):
    is_drawn: bool = False
    """Whether the data were sought for their options, and are not an instructor's own."""
    is_told: bool = False
    """Whether the question says where the tolerance stops the run."""


@dataclass(frozen=True)
class PairAndAnother:
    """None, a pair, each of the pair alone, and one other: those that mistakes explain best."""

    borderline: Sequence[int]

    def options(
        self, part: PartDraft[Switchers], aim: Aim[Switchers]
    ) -> list[ChoiceDraft[Switchers]] | None:
        named = dict.fromkeys(wrong.value for wrong in part.wrongs)
        likely = list(dict.fromkeys(chain(part.value, *named, self.borderline)))[:_LIKELIEST]
        frames = (
            [(), (a,), (b,), (min(a, b), max(a, b)), (other,)]
            for a, b in combinations(likely, 2)
            for other in likely
            if other not in (a, b) and {a, b}.issuperset(part.value)
        )
        best = max(frames, key=lambda frame: len(named.keys() & frame), default=None)
        return Frame(best, in_order=False).options(part, aim) if best else None


def sample_switch(draw: Draw, t: int, rules: Rules) -> Iterator[Switch]:
    """Runs in which the rules, if there are any, stop the run after iteration t."""
    # In the plane, finding the means of initial clusters is too much for an easy question.
    from_clusters = t == 1 and (draw.slot.dim, draw.slot.difficulty) != (2, "easy")
    has_switched = from_clusters or t > 1
    (count,) = draw.rng.choices(range(3), _CHANCES)

    def shortfall(batch: Candidates) -> Floats:
        return _short_of_four_traps(batch, t, count, has_switched)

    further = (0, 2, 1 if has_switched else 2)[count]
    for run in endings.stopping(draw, t, rules, further, from_clusters, shortfall):
        # In sorted data an observation's number would tell how likely it is to switch.
        problem, order = run.problem, draw.rng.sample(range(draw.slot.size), draw.slot.size)
        labels = problem.labels and tuple(problem.labels[i] for i in order)
        points = tuple(problem.points[i] for i in order)
        if len(run.switching(t)) == count:
            yield Switch(Run(replace(problem, points=points, labels=labels)), t, is_drawn=True)


def _short_of_four_traps(batch: Candidates, t: int, count: int, has_switched: bool) -> Floats:
    """Switches and near ties are the pair. The other has just switched, or else does so later."""
    key, later = endings.switching(batch, t + 1), endings.switching(batch, t + 2)
    other = endings.switching(batch, t) if has_switched else later & (count == 2)
    short = 2.0 * abs(key.sum(axis=1) - count)
    if has_switched or count == 2:
        short += (other.sum(axis=1) != 1) | (other & key).any(axis=1)
    if count == 2:
        return np.asarray(short)
    ties = endings.short_of_a_close_call(batch, t + 1, _NEAR_A_TIE)
    if has_switched and batch.points.shape[2] == 2:
        # One option has both of the pair wrong. City blocks make that one mistake and not two.
        leads = np.array([endings.city_block_leads(batch, each + 1) for each in range(t + 1)])
        differing = (_CLEAR_LEAD - leads).clip(0)
        short += differing.sum(axis=(0, 2))
        ties += (_CLEAR_LEAD + leads[t]).clip(0) - differing[t]
    staying = np.sort(np.where(key | other, 1, ties), axis=1)[:, : 2 - count]
    return np.asarray(short + staying.sum(axis=1) + (ties * key).sum(axis=1)).round(9)


def mostly_in_the_plane(form: Form[Switch]) -> list[Form[Switch]]:
    """On a line, and with no earlier switch, an option may need two wrong calls."""
    in_the_plane = replace(form, dim=2, difficulties=("medium", "hard"))
    return [form, replace(form, dim=1, difficulties=("easy",)), *[in_the_plane] * 3]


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
        at_a_stop.OneOfTwoFound,
        at_a_stop.NextMisassigned,
        in_runs.ManhattanAssignment,
        at_a_stop.JudgedByEye,
        in_runs.IterationLate,
    )
    part = worked(quantities.SWITCHING, run, answer, mistakes, t)
    plan = (
        PairAndAnother(most_borderline(run, t + 1))
        if data.is_drawn
        else Neighbours(near_switchings(run, t))
    )
    draft = data.draft(outcomes[min(len(part.value), 2)], replace(part, plan=plan), passes=t + 1)
    # The last pass needs no new means.
    seconds = work.iterating(run, t) + work.assigning(run, t + 1) + work.TEST
    return replace(draft, seconds=seconds)

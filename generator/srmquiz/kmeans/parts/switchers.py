"""Options that are sets of observations which change cluster, and runs whose mistakes fill them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TypeAlias

from srmquiz.authoring.options import InOrder, Neighbours
from srmquiz.authoring.topic import Draft, Draw, Form, PartDraft
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import at_a_stop, in_runs
from srmquiz.kmeans.mistakes.in_grouping import CloseCallTaken
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Working, an_iteration_on, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.stability import most_borderline, near_switchings
from srmquiz.kmeans.sampling.near_ties import ON_OFFER, near_ties
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import LETTERS, Difficulty

Switchers: TypeAlias = tuple[int, ...]

AFTER_A_STOP = ("stable", "one would switch", "two would switch")
_STABLE = 0.27
"""The share of runs in which none switches: about that of each near tie on offer."""


@dataclass(frozen=True)
class Switch(RunAt):
    is_drawn: bool = False
    """Whether the data were sought, so that at most one switches. An instructor's are not."""
    is_told: bool = False
    """Whether the question says where the tolerance stops the run."""


def sample_switch(draw: Draw, t: int, rules: Rules) -> Iterator[Switch]:
    """Runs in which the rules, if there are any, stop the run after iteration t."""
    # In the plane, finding the means of initial clusters is too much for an easy question.
    from_clusters = t == 1 and (draw.slot.dim, draw.slot.difficulty) != (2, "easy")
    switches = draw.rng.random() > _STABLE
    found = near_ties(draw, t, rules, from_clusters=from_clusters, any_switches=switches)
    return (Switch(run, t, is_drawn=True) for run in found)


def none_or_one(run: Run, t: int) -> list[Switchers]:
    earlier = geometry.switched(run[t].before.labels, run[t].labels)
    likely = dict.fromkeys(chain(run.switching(t), earlier, most_borderline(run, t + 1)))
    return [(), *sorted((number,) for number in islice(likely, ON_OFFER))]


def likeliest_five(part: PartDraft[Switchers]) -> list[Switchers]:
    """The key and the first mistakes' results, in order."""
    answers = dict.fromkeys([part.value, *(each.value for each in part.telling)])
    return sorted(islice(answers, len(LETTERS)))


def mostly_in_the_plane(form: Form[Switch]) -> list[Form[Switch]]:
    """A line has few observations near its boundaries."""
    in_the_plane = replace(form, dim=2, difficulties=("medium", "hard"))
    easy = replace(form, difficulties=("easy",))
    return [easy, replace(easy, dim=1), *[in_the_plane] * 6]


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
    misjudging: Mistakes = (
        an_iteration_on((CloseCallTaken,), 1)
        if data.is_drawn
        else (at_a_stop.OneOfTwoFound, at_a_stop.NextMisassigned, in_runs.ManhattanAssignment)
    )
    mistakes = (*lessons, in_runs.StaleCenters, in_runs.IterationEarly, *misjudging)
    part = worked(quantities.SWITCHING, run, answer, (*mistakes, in_runs.IterationLate), t)
    plan = InOrder(none_or_one(run, t)) if data.is_drawn else Neighbours(near_switchings(run, t))
    draft = data.draft(outcomes[min(len(part.value), 2)], replace(part, plan=plan), passes=t + 1)
    # The last pass needs no new means.
    seconds = work.iterating(run, t) + work.assigning(run, t + 1) + work.TEST
    return replace(draft, seconds=seconds)

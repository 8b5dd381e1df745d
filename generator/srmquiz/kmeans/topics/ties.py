"""A tie under a stated rule."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, combinations
from random import Random

import numpy as np

from srmquiz.authoring.options import InOrder, Likeliest
from srmquiz.authoring.topic import (
    ONLY_BY_NAME,
    Draft,
    Draw,
    Form,
    Given,
    Topic,
    UnsuitableData,
    sized,
)
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.geometry import switched
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_grouping import CloseCallTaken
from srmquiz.kmeans.mistakes.working import Mistakes, Reworking, Working, worked
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.parts.lined_up import LinedUp
from srmquiz.kmeans.parts.switchers import likeliest_five
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.kmeans.problem import Ties
from srmquiz.kmeans.sampling.balancing import Answers, line_ups
from srmquiz.kmeans.sampling.batches import LARGEST_CLUSTER, Candidates, Integers, as_run
from srmquiz.kmeans.sampling.close_starts import close_starts
from srmquiz.kmeans.sampling.odd_sums import Figures, filling_ranges, misassigned, missummed
from srmquiz.kmeans.sampling.passes import Pass, only_where
from srmquiz.kmeans.sampling.runs import screened, settling_at
from srmquiz.quiz.model import LETTERS, Difficulty

_MOST_TIES = 2
_CLIMBS = (4, 3, 2, 2, 1)
"""Mistakes often cannot fill every range below a key in the last, which then takes another."""


def nearest_clusters(run: Run, t: int, observation: int) -> list[int]:
    row = run.distances(run[t].before.centers)[observation - 1]
    return [j for j, square in enumerate(row, 1) if square == min(row)]


class TieReversed(Reworking):
    name = "tie-reversed"

    def __init__(self, run: Run, t: int, observations: Sequence[int]) -> None:
        labels = list(run[t].labels)
        for number in observations:
            labels[number - 1] = sum(nearest_clusters(run, t, number)) - labels[number - 1]
        super().__init__(run, run.diverted(t, tuple(labels)))
        self.observations = observations

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        for count in range(1, _MOST_TIES + 1):
            yield from (cls(run, t, some) for some in combinations(run[t].tied, count))


class TieTaken(CloseCallTaken):
    """Settles on a tied observation that should stay."""

    name = TieReversed.name

    @property
    def observations(self) -> Sequence[int]:
        return (self.observation,)

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        return (cls(run, t, number) for number in run[t].tied)


class Tie(LinedUp):
    @property
    def rule(self) -> Ties:
        return self.run.problem.ties

    def nearest(self, observation: int) -> list[int]:
        return nearest_clusters(self.run, self.t, observation)

    def stayed(self, observation: int) -> bool:
        """Whether it had a cluster to stay in, and did."""
        step, index = self.run[self.t], observation - 1
        had_one = self.t > 1 or self.run.problem.labels is not None
        return self.rule == "stay" and had_one and step.before.labels[index] == step.labels[index]

    def checked(self) -> Run:
        step = self.run[self.t]
        held = {label for i, label in enumerate(step.labels, 1) if i not in step.tied}
        rivals = list(map(self.nearest, step.tied))
        is_simple = all(len(each) == 2 and held.issuperset(each) for each in rivals)
        if step.emptied or not (is_simple and 1 <= len(rivals) <= _MOST_TIES):
            raise UnsuitableData(
                f"Iteration {self.t} needs one or two observations tied, each between two clusters "
                "that have others, and no empty cluster. Move a point or a center, or use the "
                "topic wcss."
            )
        return self.run


def _right_labels(tied: Pass) -> Integers:
    """Where some label changes, no cluster hangs on a tie, and a rule to stay has its effect."""
    untied = tied.members(np.where(tied.is_tied, -1, tied.labels))
    is_fit = untied.any(axis=1).all(axis=0) & (tied.labels != tied.before).any(axis=0)
    is_fit &= tied.is_tied.sum(axis=0) <= _MOST_TIES
    is_fit &= tied.sizes(tied.labels).max(axis=0) <= LARGEST_CLUSTER
    if tied.ties == "stay":
        is_fit &= (tied.is_tied <= (tied.labels == tied.before)).all(axis=0)
    return only_where(is_fit, tied.labels)


def _reversals(tied: Pass) -> Integers:
    """With the first tie reversed, with the second, and with both."""
    count = tied.is_tied.cumsum(axis=0)
    return tied.moving(tied.is_tied & np.array([count == 1, count == 2, count > 0]))


def _under(rule: Ties, run: Run) -> Run:
    return Run(replace(run.problem, ties=rule))


def _centers(t: int, batch: Candidates) -> Answers:
    tied = Pass(batch, t, "stay")
    wrongs = np.concatenate([tied.means(_reversals(tied)), [tied.centers]])
    return Answers.of_centers(tied.means(_right_labels(tied)), wrongs)


def sample_counted(draw: Draw) -> Iterator[Tie]:
    """One tie, on which the rules differ, among three near ties."""
    any_moves = draw.rng.randrange(len(LETTERS)) > 0
    for run in close_starts(
        draw, with_a_tie=True, any_moves=any_moves, moves_late=draw.slot.form == "centers"
    ):
        staying = _under("stay", run)
        yield Tie(run if any_moves and staying[1].repeated else staying, 1, is_counted=True)


def sample_centers(draw: Draw) -> Iterator[Tie]:
    return chain(sample_counted(draw), _with_two_ties(draw))


def _with_two_ties(draw: Draw) -> Iterator[Tie]:
    """Two ties give three ways to break the rule.

    The options would show which of them favours the lower numbers, so the rule is always to stay.
    """
    t = draw.by_difficulty(1, 2, 2) if (draw.slot.dim, draw.slot.k) == (1, 3) else 1

    def batches(ties: int) -> Iterator[Candidates]:
        for batch in screened(draw, "tie", settling_at(t), from_labels=True):
            yield batch.only(Pass(batch, t).is_tied.sum(axis=0) == ties)

    # On a line, two centers have only one point between them to tie.
    if draw.slot.dim > 1 or draw.slot.k > 2:
        for batch, row, estimates in line_ups(draw, batches(2), partial(_centers, t)):
            run = _under("stay", as_run(batch.points[row], batch.starts[row]))
            yield Tie(run, t, estimates)
    for batch in batches(1):
        for run in batch.runs(_right_labels(Pass(batch, t, "stay"))[0] >= 0):
            yield Tie(_under("stay", run), t)


def sample_wcss(draw: Draw) -> Iterator[Tie]:
    rule: Ties = draw.rng.choice(("lowest", "lowest", "lowest", "stay"))
    if (draw.slot.dim, draw.slot.difficulty) == (2, "easy"):
        # So few observations are seldom tied between two means.
        rule = "lowest"
    t = draw.by_difficulty(1, 2, 2) if draw.slot.dim == 1 else 1
    # Initial clusters give an observation somewhere to stay, and are more work.
    is_long = (draw.slot.dim, draw.slot.k, draw.slot.difficulty) == (1, 3, "hard")
    from_labels = is_long or (rule == "stay" and t == 1)

    def figures(batch: Candidates) -> Figures:
        tied = Pass(batch, t, rule)
        keys, reversals = tied.wcss(_right_labels(tied)), tied.wcss(_reversals(tied))
        mistaken = {TieReversed.name: reversals} | misassigned(tied, tied.is_near_a_tie)
        # Nobody breaks a rule that the other rule agrees with.
        rules_agree = tied.is_tied & (tied.before == np.minimum(tied.labels, tied.runners_up))
        is_telling = (abs(reversals[-1] - keys) > keys / 50) & ~rules_agree.any(axis=0)
        return np.where(is_telling, keys, np.nan), mistaken | missummed(tied, tied.labels)

    ruled = partial(_under, rule)
    found = filling_ranges(draw, "tie", t, figures, ruled, from_labels=from_labels, climbs=_CLIMBS)
    return (Tie(run, t, ranges=ranges) for run, ranges in found)


def _in_assigning(data: Tie) -> Mistakes:
    if not data.is_counted:
        return (TieReversed, *in_runs.IN_COUNTING, *in_runs.IN_ASSIGNING)
    return (
        TieReversed if data.rule == "lowest" else TieTaken,
        in_runs.SwitchMissed,
        CloseCallTaken,
    )


def ask_switch(data: Tie, rng: Random) -> Draft:
    run = data.checked()

    def answer(w: Working) -> tuple[int, ...]:
        return switched(run.start.labels, w.labels(1))

    part = worked(quantities.REASSIGNED, run, answer, _in_assigning(data), 1)
    part = replace(part, plan=InOrder(likeliest_five(part)))
    new_means = 0 if run[1].repeated else work.averaging(run)
    return data.draft(data.rule, part, seconds=-new_means, ties=data.rule)


def ask_centers(data: Tie, rng: Random) -> Draft:
    run, t = data.checked(), data.t
    mistakes = _in_assigning(data) + (in_runs.StaleCenters,) * data.is_counted
    part = worked(quantities.CENTERS, run, lambda w: w.centers(w.iteration(t)), mistakes, t)
    part = replace(
        part,
        plan=data.plan(Likeliest()),
        plausible=lambda centers: centers != run.problem.centers,
    )
    return data.draft(data.rule, part, ties=data.rule)


def ask_wcss(data: Tie, rng: Random) -> Draft:
    run, t = data.checked(), data.t
    reversals = worked(quantities.WCSS, run, lambda w: w.wcss(t), (TieReversed,), t).wrongs
    part = replace(wcss_after(run, t).led_by(*reversals), plan=data.ranges or Likeliest())
    return data.draft(data.rule, part, seconds=work.summing(data.run), ties=data.rule)


def adopt(given: Given) -> Tie:
    own = OwnData(given).using("iteration")
    steps = [own.run[own.iteration()]] if "iteration" in own else own.started.iterations
    if tied := [step.number for step in steps if step.tied]:
        return Tie(own.run, workable(tied[0]))
    where = f"iteration {own.iteration()}" if "iteration" in own else "this run"
    raise UnsuitableData(
        f"No observation is equally near two centers in {where}. Put one midway between two, "
        'as 4 is in points = "0, 1, 4, 7, 9" with centers = "1, 7".'
    )


def centers_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return 8, 3 if dim == 1 else 2


def wcss_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return (7 if difficulty == "easy" else 8), 3
    return {"easy": 5, "medium": 6, "hard": 8}[difficulty], 2


_CENTERS = Form(
    "centers",
    sample_centers,
    ask_centers,
    centers_size,
    difficulties=("medium",),
    adopt=adopt,
)
_SWITCH = Form(
    "switch", sample_counted, ask_switch, sized((6, 2), (8, 2), (8, 2)), 2, ("easy", "medium")
)
_WCSS = Form("wcss", sample_wcss, ask_wcss, wcss_size, adopt=adopt)

TOPIC = Topic(
    "ties",
    "An observation equally near two centers, under a stated rule",
    forms=[
        replace(_CENTERS, dim=1, difficulties=ONLY_BY_NAME),
        *[replace(_CENTERS, dim=2)] * 2,
        *[_SWITCH] * 6,
        *[_WCSS] * 4,
    ],
    quantities=[quantities.CENTERS, quantities.WCSS, quantities.REASSIGNED],
    outcomes=("lowest", "stay"),
    lessons=("tie-reversed",),
    with_any_k=("centers", "wcss"),
    group="exam forms",
    position=17,
)

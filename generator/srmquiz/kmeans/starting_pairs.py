"""How many pairs of observations, as initial centers, lead to a fixed point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, islice
from operator import itemgetter
from random import Random

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.options import Among
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Given,
    OnDemand,
    PartDraft,
    UnsuitableData,
    WrongDraft,
)
from srmquiz.authoring.work import BANDS, READING
from srmquiz.exact.points import Labels, Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import own_landscapes, work
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.mistakes.in_runs import BorderlineMisassigned, SwitchMissed
from srmquiz.kmeans.parts.fixed_points import (
    clusters_of,
    is_clean,
)
from srmquiz.kmeans.quantities import COUNT, from_givens
from srmquiz.kmeans.sampling import landscapes
from srmquiz.kmeans.sampling.batches import Integers
from srmquiz.kmeans.sampling.landscapes import Pair
from srmquiz.quiz.model import LETTERS
from srmquiz.quiz.quantity import Quantity

COUNTS = (1, 2, 3, 4, 6)
"""On offer, of six pairs. Hardly any mistake gives five."""
BATCHES, PROPOSED = 3, 4

STARTS = Quantity(
    "starts_ending_there",
    COUNT,
    from_givens(lambda givens: Fraction(len(Basin(givens.run.start).reaching))),
    Vocabulary("pairs?|starts?|runs?", "end ends there"),
)


@dataclass(frozen=True)
class Basin:
    """The runs from every pair of observations, and a fixed point at which some of them end."""

    target: State
    offered: Sequence[int] = ()
    """The five counts, if the data were sampled."""

    @property
    def points(self) -> Points:
        return self.target.points

    @cached_property
    def landscape(self) -> Landscape:
        return Landscape(self.points, 2)

    @cached_property
    def runs(self) -> dict[Pair, Run]:
        pairs = combinations(range(len(self.points)), 2)
        return {pair: self.landscape.run_from(pair) for pair in pairs}

    def is_target(self, state: State) -> bool:
        return clusters_of(state) == clusters_of(self.target)

    @cached_property
    def reaching(self) -> list[Pair]:
        return [pair for pair, run in self.runs.items() if self.is_target(run.last)]

    @property
    def seconds(self) -> int:
        """Each first assignment, and one more pass from each other clustering that is met."""
        run, size = landscapes.run_of(self.target), len(self.points)
        met = {clusters_of(step) for each in self.runs.values() for step in each.iterations}
        if run.problem.dim == 1:
            starting = work.assigning(run, 1)
        else:
            # One table of the squared distances between observations serves every start.
            starting = work.WHOLE_SQUARE + size * work.PLACING
        following = work.averaging(run) + work.assigning(run, 1)
        return len(self.runs) * starting + (len(met) - 1) * following


def sample_pairs(draw: Draw) -> Iterator[Basin]:
    """The data on which mistakes give the most of the other counts."""
    pairs = list(combinations(range(draw.slot.size), 2))
    count, band = COUNTS[draw.places[0]], BANDS["medium" if draw.slot.dim == 1 else "hard"]
    found: list[tuple[int, landscapes.Survey, int, int]] = []
    for whole in islice(landscapes.surveys(draw), BATCHES):
        ends = whole.ends(pairs)
        reaching = (ends[:, :, None] == np.arange(len(whole.splits))).sum(axis=1)
        rows, targets = np.nonzero((reaching == count) & (ends >= 0).all(axis=1, keepdims=True))
        survey = landscapes.Survey(whole.points[rows], whole.splits)
        miscounts = np.array(list(_rough_miscounts(survey, pairs, targets[:, None])))
        named = np.sum([(miscounts == each).any(axis=0) for each in COUNTS if each != count], 0)
        best = np.argsort(-named, kind="stable")[:PROPOSED].tolist()
        found += [(named[row], survey, row, targets[row]) for row in best]
        if any(each[0] == len(LETTERS) - 1 for each in found):
            break
    found.sort(key=itemgetter(0), reverse=True)
    basins = (Basin(survey.state(row, target), COUNTS) for _, survey, row, target in found)
    return islice((basin for basin in basins if READING + basin.seconds in band), 1)


def _rough_miscounts(
    survey: landscapes.Survey, pairs: Sequence[Pair], targets: Integers
) -> Iterator[Integers]:
    """As `_miscounts`, for each row's target."""
    starts = survey.starts(pairs)
    ends, members = survey.settled(starts), np.array(survey.splits)[targets[:, 0]]
    arrives = (ends == targets) * 1
    key = arrives.sum(axis=1)
    yield (starts == targets).sum(axis=1)
    yield np.not_equal(*members.T[np.transpose(pairs)]).sum(axis=0)
    yield np.full_like(key, len(pairs))
    for splits in survey.misplacing(pairs):
        instead = survey.settled(splits)
        yield from key + np.where(instead < 0, 0, (instead == targets) - arrives).T
    every = np.arange(len(survey.splits))
    meets = (starts[:, :, None] == every) | (ends[:, :, None] == every)
    for splits in survey.misplacing():
        instead = np.where(splits == every, every, survey.settled(splits))
        changes = (instead == targets)[:, None] - arrives[:, :, None]
        yield from key + np.where(instead < 0, 0, (changes * meets).sum(axis=1)).T


def _miscounts(data: Basin) -> Iterator[WrongDraft[Exact]]:
    runs, labels = data.runs, data.target.labels
    counts = {
        "start-not-followed": sum(data.is_target(run[1]) for run in runs.values()),
        "one-from-each-cluster": sum(labels[a] != labels[b] for a, b in runs),
        "start-irrelevant": len(runs),
    }
    yield from (WrongDraft(name, Fraction(count)) for name, count in counts.items())
    meeting: dict[Labels, list[tuple[Run, int]]] = {}
    for pair, run in runs.items():
        yield from _close_calls(data, [(run, 1)], "start_misassigned", pair=pair)
        for step in run.iterations[1:]:
            meeting.setdefault(clusters_of(step.before), []).append((run, step.number))
    for passes in meeting.values():
        yield from _close_calls(data, passes, "pass_misassigned")


def _close_calls(
    data: Basin, passes: Sequence[tuple[Run, int]], macro: str, **facts: object
) -> Iterator[WrongDraft[Exact]]:
    """The counts after a misassignment in one pass, which these runs share and is worked once."""
    run, t = passes[0]
    for mistake in (BorderlineMisassigned, SwitchMissed):
        for observation, cluster in mistake.close_calls(run, t):
            slip = mistake(run, t, observation, cluster).run
            change = sum(
                data.is_target(slip.last) - data.is_target(each.last) for each, _ in passes
            )
            if change and is_clean(slip):
                told = facts | {"step": run[t], "observation": observation, "gains": change > 0}
                yield WrongDraft(mistake.name, Fraction(len(data.reaching) + change), told, macro)


def ask_pairs(data: Basin, rng: Random) -> Draft:
    for (a, b), run in data.runs.items():
        if not is_clean(run):
            raise UnsuitableData(
                f"The run from observations {a + 1} and {b + 1} meets a tie. Move one a little."
            )
    counts: list[Exact] = list(map(Fraction, data.offered or range(1, len(data.runs) + 1)))
    key: Exact = Fraction(len(data.reaching))
    if not (data.offered or 0 < key < len(data.runs)):
        raise UnsuitableData(
            f"{'Every' if key else 'No'} pair of observations leads to this fixed point. "
            f"The points must give runs that end there and elsewhere. "
            f"{own_landscapes.FOR_A_BAD_END}"
        )
    part = PartDraft(
        STARTS, key, OnDemand(_miscounts(data)), plan=Among(counts), plausible=counts.__contains__
    )
    givens = {"points": data.points, "labels": data.target.labels}
    return Draft("pairs", givens, [part], 3, data.seconds)


def adopt_pairs(given: Given) -> Basin:
    own = own_landscapes.unstarted(given, "labels")
    return Basin(own_landscapes.fixed_point(own, own_landscapes.drawable(own)))

"""Runs from random initial clusters, on which natural mistakes give every wrong option."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Points
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.parts.lined_up import LinedUp
from srmquiz.kmeans.sampling.balancing import Answers, line_ups
from srmquiz.kmeans.sampling.batches import Candidates, Integers, as_run
from srmquiz.kmeans.sampling.close_starts import close_starts
from srmquiz.kmeans.sampling.passes import Pass, only_where
from srmquiz.kmeans.sampling.runs import screened, settling_after, settling_at
from srmquiz.quiz.model import LETTERS

_TO_SETTLE = 3
"""Iterations that a mistaken run is followed for."""


def smallest_cluster(run: Run) -> Points:
    return min(map(run[1].members, set(run[1].labels)), key=len)


@dataclass(frozen=True)
class RandomStart(LinedUp):
    observation: int = 1


def _batches(draw: Draw, settles: range) -> Iterator[Candidates]:
    """In the plane, observations in order of one coordinate would show which split is natural."""
    for batch in screened(draw, "repeat", settles, from_labels=True):
        order = list(range(draw.slot.size))
        if draw.slot.dim > 1:
            draw.rng.shuffle(order)
        yield replace(batch, points=batch.points[:, order], starts=batch.starts[:, order])


def _sample(
    draw: Draw, settles: range, answers: Callable[[Candidates], Answers]
) -> Iterator[RandomStart]:
    """A batch's questions are its runs in turn, once for each observation that is asked about."""
    for batch, question, estimates in line_ups(draw, _batches(draw, settles), answers):
        index, row = divmod(question, len(batch.points))
        yield RandomStart(as_run(batch.points[row], batch.starts[row]), 1, estimates, index + 1)
    # A few observations, or a line with one cut, may leave no room for four mistakes.
    yield from _any_runs(draw, settles)


def _any_runs(draw: Draw, settles: range) -> Iterator[RandomStart]:
    for batch in _batches(draw, settles):
        for run in batch.runs():
            yield RandomStart(run, 1, (), draw.rng.randint(1, draw.slot.size))


def _counted(draw: Draw, *, any_moves: bool, moves_late: bool) -> Iterator[RandomStart]:
    for run in close_starts(draw, with_a_tie=False, any_moves=any_moves, moves_late=moves_late):
        yield RandomStart(run, 1, is_counted=True)


def _counted_at_random(draw: Draw) -> Iterator[RandomStart]:
    """Where nothing changes there are no new means, which is too little work for a hard one."""
    any_moves = draw.slot.difficulty == "hard" or draw.rng.randrange(len(LETTERS)) > 0
    return _counted(draw, any_moves=any_moves, moves_late=True)


def _misassigned(first: Pass) -> Integers:
    """The ways to go wrong in iteration 1. The last is the rarest."""
    return np.concatenate([first.misplaced(), [first.one_at_a_time()]])


def _centroids(t: int, batch: Candidates) -> Answers:
    asked = Pass(batch, t)
    if t > 1:
        ways = np.concatenate([asked.misplaced(), asked.following(Pass(batch, 1).misplaced())])
    else:
        ways = _misassigned(asked)
    wrongs = np.concatenate([[asked.centers], asked.means(ways)])
    return replace(Answers.of_centers(asked.means(asked.labels), wrongs), rare=int(t == 1))


def sample_centroids(draw: Draw) -> Iterator[RandomStart]:
    """On a line, one iteration leaves too few ways to go wrong."""
    yield from _counted_at_random(draw)
    t = 2 if draw.slot.dim == 1 else 1
    found = _sample(draw, settling_after(t), partial(_centroids, t))
    yield from (replace(data, t=t) for data in found)


def _smallest(batch: Candidates) -> Answers:
    first = Pass(batch, 1)
    # A lone observation is its own centroid, so the old one could be struck out.
    in_company = only_where(first.sizes(first.labels).min(axis=0) > 1, first.labels)
    labels = np.concatenate([[first.labels, in_company], _misassigned(first)])
    sizes, centroids = first.sizes(labels), first.means(labels)
    centroids[1] = first.centers
    least = sizes.min(axis=1, keepdims=True)
    is_least = (sizes == least)[:, :, None]
    answers = np.concatenate([least, (is_least * centroids).sum(axis=1)], axis=1)
    key, *wrongs = np.where(is_least.sum(axis=1) == 1, answers, np.nan)
    return Answers(key, np.array(wrongs), rare=1)


def sample_smallest(draw: Draw) -> Iterator[RandomStart]:
    yield from _counted_at_random(draw)
    yield from _sample(draw, settling_after(1), _smallest)


def sample_reassign(draw: Draw) -> Iterator[RandomStart]:
    """That none changes is the first option."""
    yield from _counted(draw, any_moves=draw.places[0] > 0, moves_late=False)
    yield from _any_runs(draw, settling_after(1))


def _distances(last: int, batch: Candidates) -> Answers:
    passes = [Pass(batch, t) for t in range(max(last - 2, 1), last + 1)]
    *_, before, end = passes
    first = Pass(batch, 1)
    ways = np.concatenate(
        [*(each.misplaced()[:-1] for each in passes[:-1]), [first.one_at_a_time()]]
    )
    for _ in range(_TO_SETTLE):
        earlier, ways = ways, end.following(ways)
    *misplaced, one_at_a_time = end.terms(only_where((ways == earlier).all(axis=-2), ways))
    stopped_early = before.terms(before.before, before.centers)
    # Nobody takes the initial clusters for the final ones.
    likely = [*misplaced, end.own(end.city_blocks, end.labels) ** 2, *[stopped_early] * (last > 2)]
    lengths = np.sqrt([end.terms(end.labels), *likely, one_at_a_time])
    key, *wrongs = np.where(lengths > 0, lengths, np.nan).reshape(len(lengths), 1, -1)
    return Answers(key, np.array(wrongs), rare=1)


def sample_distance(draw: Draw) -> Iterator[RandomStart]:
    is_quick = (draw.slot.dim, draw.slot.k) == (1, 3)
    last = draw.by_difficulty(2, 3, 4) if is_quick else draw.by_difficulty(2, 2, 3)
    return _sample(draw, settling_at(last), partial(_distances, last))

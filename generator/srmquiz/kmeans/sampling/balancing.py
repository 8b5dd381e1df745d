"""A key and the results of four mistakes, drawn so that nothing about them points to the key.

Mistakes scatter around the key, which so tends to be the middle option and to share most with the
rest. So line-ups are formed on many runs, and weighted until the key has each such trait as often
as the average option has it. The floats only propose: the exact engine works each run.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.sampling.batches import Candidates, Flags, Floats, Integers
from srmquiz.kmeans.sampling.passes import HAIR
from srmquiz.quiz.model import LETTERS

_OTHERS = len(LETTERS) - 1
_APART = 0.08
_RUNS, _MOST_BATCHES, _LINE_UPS, _TRIED = 60, 9, 700, 12
_STEPS, _STIFFNESS = 5, 0.015
"""The stiffness keeps a trait that cannot be balanced from putting all the weight on a few."""
_DENOMINATORS = np.log(60 // np.gcd(np.arange(60), 60))


@dataclass(frozen=True)
class Answers:
    """Estimates for a batch. Each is a table by number and question, and NaN where it has none."""

    key: Floats
    wrongs: Floats
    """By mistake."""
    rare: int = 0
    """So many of the last are offered less often."""

    @classmethod
    def of_centers(cls, key: Floats, wrongs: Floats) -> "Answers":
        """From tables that end in axes for the cluster, the coordinate and the run."""
        runs = key.shape[-1]
        return cls(key.reshape(-1, runs), wrongs.reshape(len(wrongs), -1, runs))


def line_ups(
    draw: Draw, batches: Iterable[Candidates], answers: Callable[[Candidates], Answers]
) -> Iterator[tuple[Candidates, int, list[list[float]]]]:
    """A batch, one of the questions on it, and the estimates of its wrong options.

    Where the answer is one number, the key is at the place drawn for it.
    """
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    questions: list[tuple[Candidates, int]] = []
    tables, offers = [], []
    for batch in islice((each for each in batches if len(each.points)), _MOST_BATCHES):
        found = answers(batch)
        table = np.concatenate([[found.key], found.wrongs])
        is_new = _is_new(table)
        is_rich = is_new[0] & (is_new.sum(axis=0) > _OTHERS)
        questions += [(batch, column) for column in is_rich.nonzero()[0].tolist()]
        tables.append(table[..., is_rich])
        offers.append(is_new[:, is_rich])
        if len(questions) >= _RUNS:
            break
    if not questions:
        return
    columns = np.arange(len(questions) if len(found.wrongs) == _OTHERS else _LINE_UPS)
    columns %= len(questions)
    rows = _five(np.concatenate(offers, axis=-1)[:, columns], rng)
    five = np.ascontiguousarray(np.concatenate(tables, axis=-1)[rows, :, columns].swapaxes(1, 2))
    weights = balanced(traits(five), 0.4 ** (rows > len(found.wrongs) - found.rare).sum(axis=0))
    if len(found.key) == 1:
        weights *= (five[:, 0] < five[0, 0]).sum(axis=0) == draw.places[0]
    for at in (-weights / rng.exponential(size=len(weights))).argsort()[:_TRIED]:
        if weights[at]:
            yield *questions[columns[at]], five[1:, :, at].tolist()


def _is_new(table: Floats) -> Flags:
    """Whether each answer exists, and stands clear of those before it."""
    is_new = np.asarray(~np.isnan(table).any(axis=1))
    for at in range(1, len(table)):
        is_new[at] &= ~(abs(table[:at] - table[at]).max(axis=1) < _APART).any(axis=0)
    return is_new


def _five(is_new: Flags, rng: np.random.Generator) -> Integers:
    """The key, and four others at random."""
    luck = (1 + rng.random(is_new.shape)) * is_new
    luck[0] = 3
    return np.asarray((-luck).argsort(axis=0, kind="stable")[: len(LETTERS)])


def traits(five: Floats) -> Floats:
    """What a guesser can see, by trait, option and line-up, from the options' numbers."""
    gaps = abs(five[:, None] - five)
    apart = gaps.sum(axis=2)
    remoteness = apart.sum(axis=1)
    nearest = np.where(apart > 0, apart, np.inf).min(axis=1)
    shared = (gaps < HAIR).sum(axis=(1, 2))
    sixtieths = (five * 60).round()
    is_fraction = abs(five * 60 - sixtieths) < HAIR
    denominators = np.where(is_fraction, _DENOMINATORS[sixtieths.astype(int) % 60], 4)
    oddness = ((five - five.mean(axis=(0, 2))[:, None]) ** 2).sum(axis=1)
    totals = five.sum(axis=1)
    found = [*_ranks(remoteness), *_ends(nearest), nearest / remoteness.mean(axis=0)]
    for at in {0, five.shape[1] - 1}:
        alike = (denominators[:, None, at] == denominators[:, at]).sum(axis=1)
        found += [five[:, at], denominators[:, at], denominators[:, at] == 0, alike, alike == 1]
    if five.shape[1] == 1:
        found += [rank * each for rank in _ranks(totals) for each in (1, totals, nearest)]
    else:
        found += [*_ends(shared), shared, *_ends(oddness), *_ends(totals), *_ends(five[:, 0])]
        found += [*_ends(((five - five.mean(axis=0)) ** 2).sum(axis=1)), totals]
    return np.array(found, dtype=float)


def _ranks(values: Floats) -> list[Floats]:
    """For each rank, an option's share of it. Equal options share theirs."""
    below = (values < values[:, None] - HAIR).sum(axis=1)
    level = (abs(values - values[:, None]) <= HAIR).sum(axis=1)
    return [((below <= rank) & (rank < below + level)) / level for rank in range(len(LETTERS))]


def _ends(values: Floats) -> list[Flags]:
    return [values < values.min(axis=0) + HAIR, values > values.max(axis=0) - HAIR]


def balanced(seen: Floats, prior: Floats) -> Floats:
    """The weights nearest the prior under which option 0 is average in every trait."""
    leads = seen[:, 0] - seen.mean(axis=1)
    leads /= np.sqrt((leads**2).mean(axis=1, keepdims=True)) + HAIR

    def tilted(tilt: Floats) -> tuple[float, Floats, Floats]:
        logs = tilt @ leads
        weights = prior * np.exp(logs - logs.max())
        cost = logs.max() + np.log(weights.sum()) + _STIFFNESS * tilt @ tilt / 2
        return cost, tilt, weights / weights.sum()

    cost, tilt, weights = tilted(np.zeros(len(leads)))
    for _ in range(_STEPS):
        # Newton's method. A step that overshoots is shortened.
        lead = leads @ weights
        spread = (leads * weights) @ leads.T - np.outer(lead, lead) + _STIFFNESS * np.eye(len(lead))
        step = np.linalg.solve(spread, lead + _STIFFNESS * tilt)
        tries = (tilted(tilt - step / 3**times) for times in range(_STEPS))
        cost, tilt, weights = next((t for t in tries if t[0] < cost), (cost, tilt, weights))
    return weights

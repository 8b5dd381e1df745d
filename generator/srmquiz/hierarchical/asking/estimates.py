"""Keys and mistakes' results on a batch of data sets, in floats. NaN is "none to offer".

They only propose: whatever a question uses is worked again exactly.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from srmquiz.hierarchical.asking.mistakes import OF_SIZE, OF_SPREAD, open_to
from srmquiz.hierarchical.asking.tables import Batch, Flags, Floats, Integers
from srmquiz.hierarchical.dissimilarities import LINKAGES, Cluster, Linkage

Results: TypeAlias = list[tuple[str, Floats]]
NOISE, _GONE = 1e-9, 1e6


@dataclass(frozen=True)
class Estimates:
    key: Floats
    wrongs: Results

    @cached_property
    def results(self) -> Floats:
        """By mistake and data set."""
        return np.array([values for _, values in self.wrongs])


def only(where: Flags, values: Floats) -> Floats:
    return np.where(where, values, np.nan)


def if_whole(values: Floats) -> Floats:
    return only(abs(values - values.round()) < NOISE, values.round())


def if_close(values: Floats, right: Floats, batch: Batch) -> Floats:
    limit = np.minimum(float(OF_SPREAD) * batch.spread, float(OF_SIZE) * np.maximum(values, right))
    return only(abs(values - right) < limit - NOISE, values)


def block(tables: Floats, a: Cluster, b: Cluster) -> Floats:
    """By pair of members and data set."""
    return tables[:, [i - 1 for i in a for _ in b], [j - 1 for _ in a for j in b]].T


def combined(across: Floats, linkage: Linkage) -> Floats:
    """A pair that is NaN does not count."""
    if linkage == "average":
        return np.asarray(np.nansum(across, axis=0) / np.isfinite(across).sum(axis=0))
    return np.asarray((np.fmax if linkage == "complete" else np.fmin).reduce(across))


def runner_up(across: Floats, linkage: Linkage, batch: Batch) -> Floats:
    """The second farthest or second nearest pair, if it could be taken for the first."""
    sign = -1 if linkage == "complete" else 1
    first, second = sign * np.sort(sign * across, axis=0)[:2]
    return if_close(second, first, batch)


def of_two_clusters(batch: Batch, a: Cluster, b: Cluster, linkage: Linkage) -> Estimates:
    across = block(batch.distances, a, b)
    first, second = (batch.points[:, np.array(each) - 1].mean(axis=1) for each in (a, b))
    linked: dict[Linkage, Floats] = {each: combined(across, each) for each in open_to(0)}
    linked["centroid"] = np.hypot(*(first - second).T)
    key = only(batch.is_distinct, linked[linkage])
    if linkage == "centroid":
        squared, blocks = key**2, abs(first - second).sum(axis=1)
    else:
        squared = combined(across**2, linkage)
        blocks = combined(block(batch.city_blocks, a, b), linkage)
    wrongs = [("another-linkage", linked[used]) for used in LINKAGES if used != linkage]
    wrongs += [("squared-distances", squared), ("city-block-distances", blocks)]
    if linkage == "average":
        wrongs.append(("root-taken-last", np.sqrt(squared)))
        wrongs.append(("divided-by-observations", across.sum(axis=0) / len(a + b)))
    elif linkage != "centroid":
        wrongs.append(("pair-overlooked", runner_up(across, linkage, batch)))
    return Estimates(key, wrongs)


def of_height(batch: Batch, linkage: Linkage, number: int) -> Estimates:
    course = _Course(batch, linkage, number)
    asked, dim, found = course.merges[number - 1], batch.points.shape[2], course.at(number)
    a, b = (bits[0] >> np.arange(course.size)[:, None] & 1 == 1 for bits in (asked.a, asked.b))
    key = only(batch.is_distinct & ((a | b).sum(axis=0) > 2), found.key)

    def across(tables: Floats) -> Floats:
        return only(a[:, None] & b, tables.T).reshape(-1, len(key))

    wrongs = [*found.wrongs, ("least-overlooked", if_close(asked.second[0], key, batch))]
    if linkage != "average" and dim != 1:
        wrongs.append(("pair-overlooked", runner_up(across(batch.distances), linkage, batch)))
    if dim > 1:
        wrongs.append(("city-block-distances", combined(across(batch.city_blocks), linkage)))
    return Estimates(key, wrongs)


def of_rise(batch: Batch, linkage: Linkage, number: int) -> Estimates:
    """From the merge before to this one. A fraction among whole numbers would be an average."""
    course = _Course(batch, linkage, number)
    upper, lower = course.at(number), course.at(number - 1)

    def rise(high: Floats, low: Floats) -> Floats:
        return only(high > low + NOISE, if_whole(high - low))

    pairs = zip(upper.wrongs, lower.wrongs, strict=True)
    wrongs = [(name, rise(high, low)) for (name, high), (_, low) in pairs]
    return Estimates(rise(upper.key, lower.key), wrongs)


class _Course:
    """The merges up to the one after the `last`, under the right linkage and the wrong ones."""

    def __init__(self, batch: Batch, linkage: Linkage, last: int) -> None:
        _, self.size, dim = batch.points.shape
        self.others = [each for each in open_to(dim) if each != linkage]
        self.halves = linkage == "average"
        rules = [linkage, *self.others, *(["halved"] if self.halves else [])]
        self.merges = _merged(batch.distances, rules, min(last + 1, self.size - 1))
        self.entries = np.sort(batch.entries, axis=0)

    def at(self, number: int) -> Estimates:
        """A height, and the mistakes that run through every merge."""
        asked, so_far = self.merges[number - 1], self.merges[:number]
        is_untied = np.min([each.second - each.height for each in so_far], axis=0) > NOISE
        key, *heights = only(is_untied, asked.height)
        wrongs = [("another-linkage", each) for each in heights[: len(self.others)]]
        wrongs += [("merges-miscounted", m.height[0]) for m in self.merges[number - 2 :: 2][:2]]
        are_unequal = np.diff(self.entries[: number + 1], axis=0).min(axis=0) > 0
        wrongs.append(("never-updated", only(are_unequal, self.entries[number - 1])))
        if self.halves:
            is_same = (asked.a[0] == asked.a[-1]) & (asked.b[0] == asked.b[-1])
            wrongs.append(("averaged-averages", only(is_same, heights[-1])))
        return Estimates(key, wrongs)


@dataclass(frozen=True)
class _Merge:
    """By rule and data set."""

    height: Floats
    second: Floats
    """The next least linkage."""
    a: Integers
    b: Integers
    """A bit for each member."""


def _merged(distances: Floats, rules: Sequence[str], count: int) -> list[_Merge]:
    """The first merges under every rule at once."""
    sets, size, _ = distances.shape
    tables = np.tile(distances + _GONE * np.eye(size), (len(rules), 1, 1))
    # Flat views, since one index is much quicker than three.
    cells, rows, each = tables.ravel(), tables.reshape(-1, size), tables.reshape(len(tables), -1)
    starts, steps = size * np.arange(len(tables)), size * np.arange(size)[:, None]
    members, sizes = np.tile(1 << np.arange(size), len(tables)), np.ones(len(rows))
    merges = []
    for _ in range(count):
        i, j = np.divmod(each.argmin(axis=1), size)
        a, b = starts + i, starts + j
        height = cells[size * a + j]
        cells[size * a + j] = cells[size * b + i] = _GONE
        second = cells[size * starts + each.argmin(axis=1)]
        merges.append(
            _Merge(*(x.reshape(-1, sets) for x in (height, second, members[a], members[b])))
        )
        if len(merges) == count:
            break
        parts = (rows.take(a, 0), rows.take(b, 0), sizes[a] / (sizes[a] + sizes[b]), height)
        by_rule = zip(rules, *(part.reshape(len(rules), sets, -1) for part in parts), strict=True)
        rows[a] = new = np.concatenate([_updated(*arguments) for arguments in by_rule])
        cells[size * starts + i + steps] = new.T
        rows[b] = cells[size * starts + j + steps] = _GONE
        members[a] |= members[b]
        sizes[a] += sizes[b]
    return merges


def _updated(rule: str, from_a: Floats, from_b: Floats, share: Floats, height: Floats) -> Floats:
    """Lance and Williams's formulas. `share` is the first part's, of the new cluster's members."""
    if rule in ("complete", "single"):
        return np.asarray((np.maximum if rule == "complete" else np.minimum)(from_a, from_b))
    if rule == "centroid":
        squares = share * from_a**2 + (1 - share) * (from_b**2 - share * height**2)
        return np.sqrt(abs(squares))
    return from_b + (0.5 if rule == "halved" else share) * (from_a - from_b)

"""Five neighbouring ways to cut a line, laid out and given a key before there are any data.

A run tends to an even split, and is one step from each of its mistakes. So the pattern comes
first, then the key's place in it, and last a run that fits: neither the clusters' sizes nor what
the options share can then tell which is the key.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from srmquiz.exact.points import Labels
from srmquiz.kmeans.sampling.batches import LARGEST_CLUSTER
from srmquiz.kmeans.sampling.runs import splits_of_a_line


@dataclass(frozen=True)
class Splits:
    """Ways to cut a line, each one observation away from another."""

    splits: Sequence[Labels]
    key: Labels

    @classmethod
    def drawn(cls, rng: Random, size: int, k: int) -> "Splits | None":
        """None if the line is too short."""
        if k == 2:
            every = [each for each in splits_of_a_line(size, 2) if _is_friendly(each)]
            windows = [every[first : first + 5] for first in range(len(every) - 4)]
        else:
            windows = list(_blocks_of_three_way_splits(size))
            # Few runs leave an outermost observation alone, so those are slow to find.
            windows = [w for w in windows if not any(map(_has_a_lone_end, w))] or windows
        if not windows:
            return None
        window = rng.choice(windows)
        return cls(window, rng.choice(window))


def _is_friendly(labels: Labels) -> bool:
    return max(map(labels.count, labels)) <= LARGEST_CLUSTER


def _has_a_lone_end(split: Labels) -> bool:
    return split[0] != split[1] or split[-1] != split[-2]


def _blocks_of_three_way_splits(size: int) -> Iterator[list[Labels]]:
    """Two places for one cut by three for the other, less a corner."""
    for first, second in product(range(1, size), repeat=2):
        if first + 1 < second < size - 2:
            cuts = product((first, first + 1), range(second, second + 3))
            block = [tuple(1 + (i >= a) + (i >= b) for i in range(size)) for a, b in cuts]
            mirrored = [tuple(4 - label for label in reversed(split)) for split in block]
            for splits, corner in product((block, mirrored), (0, 2, 3, 5)):
                yield splits[:corner] + splits[corner + 1 :]

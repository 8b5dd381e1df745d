"""A clustering: a label for each observation. The clusters' own numbers do not count."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from msgspec import convert

from srmquiz.answers.kind import Context, Kind, Reading
from srmquiz.answers.lists import depths, unwrapped
from srmquiz.answers.observations import Observations, groups_named
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.storage import Stored

_CLUSTER_NAME = re.compile(
    r"""
    [.,]?[ ]? \b(?:cluster|group|c) [ _]?[0-9a-c]           # "cluster 1",
    [ ]? (?:[:=] | (?:is|has|contains)\b | (?=[{(\[x]))     # before its members
    """,
    re.VERBOSE,
)
_BETWEEN_BRACKETS = re.compile(r"(?:and|vs|[,;|&/. ])*")


@dataclass(frozen=True)
class Clusters(Kind[tuple[int, ...]]):
    name = "clusters"

    def restore(self, stored: Stored) -> tuple[int, ...]:
        return convert(stored, tuple[int, ...])

    def typed(self, value: tuple[int, ...]) -> str:
        return ", ".join("{" + Observations().typed(tuple(group)) + "}" for group in groups(value))

    def close(self, a: tuple[int, ...], b: tuple[int, ...], margin: int = 1) -> bool:
        return groups(a) == groups(b)

    def read(
        self, text: str, context: Context[tuple[int, ...]]
    ) -> Sequence[Reading[tuple[int, ...]]]:
        size, readings = len(context.key), []
        for pieces in _splits(context.labels.split(_CLUSTER_NAME.sub(";", text))[1]):
            for found in groups_named(pieces, context):
                cluster_of = {n: j for j, group in enumerate(found.value) for n in group}
                if len(cluster_of) == sum(map(len, found.value)) == size:
                    labels = [cluster_of[number] for number in sorted(cluster_of)]
                    readings.append(Reading(by_first_appearance(labels), found.plain))
        signs = re.findall(r"[^,; ]+", unwrapped(text))
        if len(signs) == size > len(set(signs)) and set(signs) <= set("0123456789abcde"):
            readings.append(Reading(by_first_appearance(signs), plain=False))
        if not readings:
            raise Unreadable("it does not put each observation into exactly one cluster")
        return readings


def groups(labels: Sequence[int]) -> list[list[int]]:
    """The numbers of each cluster's points, in an order that ignores the clusters' own numbers."""
    found: dict[int, list[int]] = {}
    for number, label in enumerate(labels, 1):
        found.setdefault(label, []).append(number)
    return list(found.values())


def by_first_appearance(labels: Sequence[Hashable]) -> tuple[int, ...]:
    """The one labelling that all numberings of a partition share.

    >>> by_first_appearance([2, 2, 3, 1])
    (1, 1, 2, 3)
    """
    names: dict[Hashable, int] = {}
    return tuple(names.setdefault(label, len(names) + 1) for label in labels)


def _splits(text: str) -> list[list[str]]:
    """Clusters stand between bars or semicolons, or each in its own brackets."""
    splits = []
    for whole in dict.fromkeys([text, unwrapped(text)]):
        splits.append([piece for piece in re.split("[|;/]", whole) if piece.strip(", ")])
        depth = [*depths(whole), 0]
        starts = [i for i in range(len(whole)) if depth[i] == 0 < depth[i + 1]]
        ends = [i for i in range(len(whole)) if depth[i] > 0 == depth[i + 1]]
        outside = "".join(c for i, c in enumerate(whole) if depth[i] == depth[i + 1] == 0)
        if _BETWEEN_BRACKETS.fullmatch(outside):
            splits.append([whole[a + 1 : b] for a, b in zip(starts, ends, strict=False)])
    return [pieces for pieces in splits if len(pieces) > 1]

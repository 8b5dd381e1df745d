"""Answers that name observations: by name (x3), by value, or by number."""

import re
from collections.abc import Sequence

from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.printing import exact_decimal
from srmquiz.grading.lists import depths, unwrapped
from srmquiz.grading.words import NOTHING
from srmquiz.kmeans.geometry import Labels, Point, Points, by_first_appearance

_FILLER = re.compile(
    r"\b(?:and|only|the|would|changes?|switch(?:es)?|moves?|cluster)\b|[,;&{}\[\]]"
)
_NAMED = re.compile(r"\b(?:x|obs(?:ervations?)?|points?)[ _]?(?=\d)")
_CLUSTER_NAME = re.compile(
    r"\b(?:cluster|group|c)[ _]?[0-9a-c] ?[:=]|\b(?:cluster|group) ?\d ?(?=[{(\[])"
)
_RANGE = re.compile(r"x(\d\d?) *(?:-|to|through|,? ?\.\.\.,?) *x(\d\d?)")
_NUMBER = r"-?\d+(?:\.\d+)?"
_ITEM = re.compile(rf"x\d+|\( ?{_NUMBER} {_NUMBER} ?\)|{_NUMBER}|[^ ]")


def observations_in(points: Points, text: str) -> list[tuple[int, ...]]:
    if re.fullmatch(f"{NOTHING}|no changes?", text) or re.fullmatch(
        NOTHING, _FILLER.sub("", text).strip()
    ):
        return [()]
    readings = [tuple(sorted(set(group))) for (group,) in _senses(points, [text]) if group]
    if not readings:
        raise Unreadable("it does not name observations of this question")
    return readings


def clusters_in(points: Points, text: str) -> list[Labels]:
    readings = []
    for pieces in _splits(_CLUSTER_NAME.sub(";", text.replace("}. ", "} "))):
        for groups in _senses(points, pieces):
            cluster_of = {number: j for j, group in enumerate(groups) for number in group}
            if len(cluster_of) == sum(map(len, groups)) == len(points):
                readings.append(by_first_appearance([j for _, j in sorted(cluster_of.items())]))
    labels = re.findall(r"[^,; ]+", unwrapped(text))
    if len(labels) == len(points) > len(set(labels)) and all(
        re.fullmatch("[0-9a-e]", x) for x in labels
    ):
        readings.append(by_first_appearance([ord(label) for label in labels]))
    if not readings:
        raise Unreadable("it does not put each observation into exactly one cluster")
    return list(dict.fromkeys(readings))


def _splits(text: str) -> list[list[str]]:
    """Clusters stand between bars or semicolons, or each in its own brackets."""
    splits = []
    for whole in dict.fromkeys([text, unwrapped(text)]):
        splits.append([piece for piece in re.split("[|;/]", whole) if piece.strip(", ")])
        depth = [*depths(whole), 0]
        starts = [i for i in range(len(whole)) if depth[i] == 0 < depth[i + 1]]
        ends = [i for i in range(len(whole)) if depth[i] > 0 == depth[i + 1]]
        outside = "".join(c for i, c in enumerate(whole) if depth[i] == depth[i + 1] == 0)
        if re.fullmatch(r"(?:and|[,;|&/ ])*", outside):
            splits.append([whole[a + 1 : b] for a, b in zip(starts, ends, strict=False)])
    return [pieces for pieces in splits if len(pieces) > 1]


def _senses(points: Points, pieces: Sequence[str]) -> list[list[list[int]]]:
    """Bare numbers are all values or all positions: whichever of the two makes sense."""
    names = {f"x{number}": number for number in range(1, len(points) + 1)}
    by_value = {_spelt(point): number for number, point in enumerate(points, 1)}
    by_position = {str(number): number for number in names.values()}
    found: list[list[list[int]]] = []
    items = [_items(piece, len(points[0]) if points else 1) for piece in pieces]
    said_by_position = any(re.search(r"\b(?:observations|points) \d", p) for p in pieces)
    for meaning in [names | by_position] + [names | by_value] * (not said_by_position):
        if all(item in meaning for group in items for item in group):
            groups = [[meaning[item] for item in group] for group in items]
            found += [groups] * (groups not in found)
    return found


def _spelt_out(ends: re.Match[str]) -> str:
    first, last = int(ends[1]), int(ends[2])
    return " ".join(f"x{n}" for n in range(first, last + 1)) if first < last else ends[0]


def _items(text: str, dim: int) -> list[str]:
    text = _RANGE.sub(_spelt_out, _NAMED.sub(" x", text))
    text = " ".join(_FILLER.sub(" ", text).split())
    if dim == 1 or "x" in text:
        text = unwrapped(text)
    items = _ITEM.findall(text)
    return [re.sub(r"\.0+\b|(?<=\() | (?=\))", "", item) for item in items]


def _spelt(point: Point) -> str:
    text = " ".join(str(exact_decimal(x)) for x in point)
    return text if len(point) == 1 else f"({text})"

"""An instructor's own points or matrix: out of a quiz file, and into a form of `linkage`."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from random import Random

from msgspec import ValidationError, convert

from srmquiz import limits
from srmquiz.authoring.entries import Entry
from srmquiz.authoring.own_data import OwnDataRules
from srmquiz.authoring.own_points import points_of, text_of
from srmquiz.authoring.topic import Given, NotThisForm, UnsuitableData
from srmquiz.errors import UserError
from srmquiz.exact.numerals import working_places
from srmquiz.exact.points import Points
from srmquiz.exact.storage import restore_points, store
from srmquiz.files.matrices import matrix_of, read_matrix
from srmquiz.hierarchical.asking.between import TwoClusters
from srmquiz.hierarchical.asking.merging import AtMerge
from srmquiz.hierarchical.dissimilarities import LINKAGES, Cluster

_OF_POINTS = ("points", "data", "columns")
_KEYS = (*_OF_POINTS, "dissimilarities", "linkage", "minus", "clusters", "merge", "text")


def _read(entry: Entry) -> Given:
    given = _matrix(entry) if "dissimilarities" in entry else _points(entry)
    size = len(_rows(_stored(given)))
    limits.at_most(size, limits.OWN_LINKED, "observations for a question on linkage")
    if "linkage" not in entry or ("clusters" in entry) == ("merge" in entry):
        raise UserError(
            "Your own data need a `linkage`, and either two `clusters`, as in [[1, 2], [4]], "
            "or the number of a `merge`."
        )
    given |= {key: entry.one_of(key, LINKAGES, "") for key in ("linkage", "minus") if key in entry}
    if "clusters" in entry:
        given["clusters"] = _clusters(entry, size)
    elif not 0 < (merge := entry.typed("merge", int, 0)) < size:
        raise UserError(f"{size} observations have {size - 1} merges. Choose one as `merge`.")
    else:
        given["merge"] = merge
    return _stored(given | {"text": text_of(entry)})


def _stored(given: dict[str, object]) -> Given:
    return {key: store(value) for key, value in given.items() if value not in ("", ())}


def _points(entry: Entry) -> dict[str, object]:
    source = points_of(entry)
    if {len(point) for point in source.points} not in ({1}, {2}):
        raise UserError("A question's points all have 1 coordinate, or all 2. See `columns`.")
    return {"points": source.points, "columns": source.columns, "rows": source.row_names}


def _matrix(entry: Entry) -> dict[str, object]:
    if other := next((key for key in _OF_POINTS if key in entry), None):
        raise UserError(f"With `dissimilarities`, leave out `{other}`.")
    rows = entry.table["dissimilarities"]
    if not isinstance(rows, list):
        matrix = read_matrix(entry.path("dissimilarities"))
    elif all(isinstance(row, list) for row in rows):
        matrix = matrix_of([list(map(str, row)) for row in rows])
    else:
        raise UserError("`dissimilarities` is a file's name, or rows as in [[0, 3], [3, 0]].")
    return {"dissimilarities": matrix.rows, "rows": matrix.row_names}


def _clusters(entry: Entry, size: int) -> list[list[int]]:
    try:
        a, b = convert(entry.table["clusters"], tuple[Cluster, Cluster])
    except ValidationError:
        a = b = ()
    if not (a and b and len({*a, *b}.intersection(range(1, size + 1))) == len(a + b)):
        raise UserError(
            f"`clusters` is two lists of different observations, numbered from 1 to {size}, "
            "as in [[1, 2], [4]]."
        )
    return [sorted(a), sorted(b)]


def _rows(given: Given) -> Points:
    return restore_points(given.get("points") or given.get("dissimilarities", []))


def _shape(given: Given) -> tuple[int, int, int]:
    rows = _rows(given)
    return len(rows[0]) if "points" in given else 1, len(rows), 0


def _varied(given: Given, rng: Random) -> Iterator[Given]:
    """The same numbers in other places, so that the keys are as round as the data."""
    rows = _rows(given)
    pairs = list(combinations(range(len(rows)), 2))
    while True:
        if "points" in given:
            axes = [rng.sample(axis, len(axis)) for axis in zip(*rows, strict=True)]
            yield {**given, "points": store(list(zip(*axes, strict=True)))}
            continue
        moved = [[Fraction(0)] * len(rows) for _ in rows]
        for (i, j), (k, m) in zip(pairs, rng.sample(pairs, len(pairs)), strict=True):
            moved[i][j] = moved[j][i] = rows[k][m]
        yield {**given, "dissimilarities": store(moved)}


def _places(given: Given) -> int:
    return working_places(_rows(given))


def two_clusters(compared: bool, given: Given) -> TwoClusters:
    if "clusters" not in given or ("minus" in given) != compared:
        raise NotThisForm(
            "The form `between` takes `clusters`, and `difference` takes those and `minus`."
        )
    data = TwoClusters.restored(given)
    if not data.under(data.linkage):
        raise UnsuitableData("These clusters are no distance apart. Choose others.")
    return data


def at_merge(source: str, given: Given) -> AtMerge:
    """`source` is the key that the form's data come from, if it takes only one."""
    if "merge" not in given or "minus" in given or (source and source not in given):
        needs = f"`{source}` and " if source else ""
        raise NotThisForm(f"This form takes {needs}`merge`, and no `clusters` or `minus`.")
    data = AtMerge.restored(given)
    if not data.merge.height:
        raise UnsuitableData("This merge joins equal observations. Choose a later `merge`.")
    if not source and len(data.standing) < 3:
        raise UnsuitableData("The last merge leaves no choice. Choose an earlier `merge`.")
    return data


RULES = OwnDataRules(_KEYS, _read, _shape, lambda given, draft: draft, _varied, _places)

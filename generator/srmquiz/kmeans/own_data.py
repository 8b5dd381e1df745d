"""An instructor's own points, start and rules: out of a quiz file, and into any topic."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count
from math import gcd
from random import Random
from typing import get_args

from srmquiz import limits
from srmquiz.authoring.entries import Entry
from srmquiz.authoring.own_data import OwnDataRules
from srmquiz.authoring.own_points import as_text, points_of, text_of
from srmquiz.authoring.topic import Draft, Given, NotThisForm, UnsuitableData
from srmquiz.errors import UserError
from srmquiz.exact.numerals import working_places
from srmquiz.exact.points import Points, check_points
from srmquiz.exact.storage import restore_points, store
from srmquiz.files.points import read_labels, read_points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.working import PATIENCE
from srmquiz.kmeans.problem import Empty, Ties
from srmquiz.kmeans.seeding import SEEDINGS
from srmquiz.kmeans.stopping import Measure

_CHOICES = {
    "measure": get_args(Measure),
    "ties": get_args(Ties),
    "empty": get_args(Empty),
    "seeding": SEEDINGS,
}
_COUNTS = ("cap", "iteration", "cluster", "observation", "runs")
_NUMBERS = ("tol", "factor", "target")
_OF_A_START = ("seeding", "drawn", "either_order", "moved_to")
_OPTIONAL = ("measure", *_NUMBERS, *_COUNTS, *_OF_A_START)
_KEYS = ("points", "data", "columns", "centers", "labels", "text", "ties", "empty", *_OPTIONAL)


class OwnData(Givens):
    """Each way to read them says, where they cannot serve, what would."""

    def using(self, *keys: str) -> "OwnData":
        """Refuses a rule or a choice that is not among `keys`, as the question would ignore it."""
        for key in _OPTIONAL:
            if key in self and key not in keys:
                raise NotThisForm(f"This question makes no use of `{key}`. Leave it out.")
        return self

    def needs(self, key: str, example: str) -> None:
        if key not in self:
            raise UnsuitableData(f"This question needs `{key}`. Add {key} = {example}, say.")

    @property
    def started(self) -> Run:
        if "centers" not in self and "labels" not in self:
            raise UnsuitableData("The run needs a start. Add `centers`, or `labels`.")
        if self.run.problem.k < 2:
            raise UnsuitableData("With one cluster there is nothing to assign. Start with more.")
        return self.run

    def iteration(self, first: int = 1) -> int:
        """The one asked about: as given, or else where the stated rules stop, or else `first`."""
        last = self.started.last.number
        has_rules = "tol" in self or "cap" in self
        t = self.whole("iteration") if "iteration" in self else last if has_rules else first
        if t < first and "iteration" not in self:
            raise UnsuitableData(
                f"The rules stop the run after iteration {t}, and this question needs {first}. "
                "Raise `cap`, or lower `tol`."
            )
        if t < first:
            raise UnsuitableData(f"This question needs `iteration` to be {first} or more.")
        if t > last:
            raise UnsuitableData(
                f"The run stops after iteration {last}, so it has no iteration {t}. "
                "Ask about an earlier one, or start the centers further from where they end."
            )
        return workable(t)


def workable(iterations: int) -> int:
    if iterations > PATIENCE:
        raise UnsuitableData(
            f"This takes {iterations} iterations, and a question has at most {PATIENCE}. "
            "Stop the run sooner, or start it nearer to where it ends."
        )
    return iterations


def _read(entry: Entry) -> Given:
    source = points_of(entry)
    check_points(source.points)
    limits.at_most(len(source.points), limits.OWN_POINTS, "points for a question")
    if len(source.points[0]) > 2:
        raise UserError("A question has 1 or 2 dimensions. Choose that many with `columns`.")
    given: dict[str, object] = {
        "points": source.points,
        "columns": source.columns,
        "rows": source.row_names,
        "text": text_of(entry),
        "either_order": entry.typed("either_order", bool, None),
        **{key: entry.number(key) for key in _NUMBERS},
        **{key: entry.one_of(key, each, "") for key, each in _CHOICES.items() if key in entry},
        **{key: entry.typed(key, int, None) for key in _COUNTS},
    }
    limits.at_most(entry.typed("cap", int, 0), limits.ITERATIONS, "iterations in `cap`")
    if "centers" in entry:
        given["centers"] = read_points(as_text(entry.table["centers"]), "center")
    if "moved_to" in entry:
        given["moved_to"] = read_points(as_text([entry.table["moved_to"]]), "center")
    if drawn := entry.typed("drawn", list, None):
        if any(type(number) is not int for number in drawn):
            raise UserError("`drawn` lists observations by their numbers, as in drawn = [1, 3].")
        given["drawn"] = drawn
    if "labels" in entry:
        given["labels"] = read_labels(as_text(entry.table["labels"]))
    elif "centers" not in entry:
        given["labels"] = source.labels
    stored = {key: store(value) for key, value in given.items() if value not in (None, "", ())}
    limits.at_most(_shape(stored)[2], limits.OWN_CLUSTERS, "clusters for a question")
    return stored


def _shape(given: Given) -> tuple[int, int, int]:
    own = OwnData(given)
    has_start = "centers" in own or "labels" in own
    return len(own.points[0]), len(own.points), own.run.problem.k if has_start else 2


def _checked(given: Given, draft: Draft) -> Draft:
    own = OwnData(given)
    if all("centers" in each or "labels" in each for each in (given, draft.givens)):
        for step in (own.run[t] for t in range(1, draft.passes + 1)):
            if step.tied and "ties" not in own:
                raise UnsuitableData(
                    f"In iteration {step.number}, observation {step.tied[0]} is equally near two "
                    'centers. Add ties = "lowest" or "stay", or move it or a center.'
                )
            if step.emptied and "empty" not in own:
                raise UnsuitableData(
                    f"In iteration {step.number}, no observation joins cluster {step.emptied[0]}. "
                    'Add empty = "keep" or "farthest", or start that center nearer the data.'
                )
    policies = {key: given[key] for key in ("ties", "empty") if key in given}
    return replace(draft, givens={**draft.givens, **policies})


def _varied(given: Given, rng: Random) -> Iterator[Given]:
    points = restore_points(given["points"])
    grid, unit = geometry.on_grid(points)
    # Variations as round as the data, or the key would be the one round option.
    step = gcd(*(x for point in grid for x in point)) or 1
    spans = [(max(axis) - min(axis)) // step for axis in zip(*grid, strict=True)]

    def shaken(some: Points, twentieths: int) -> object:
        reaches = [span * twentieths // 20 + 1 for span in spans]
        moves = ([Fraction(step * rng.randint(-by, by), unit) for by in reaches] for _ in some)
        return store([list(map(Fraction.__add__, *pair)) for pair in zip(some, moves, strict=True)])

    for tried in count():
        twentieths = 2 + tried // 8
        changed = {"points": shaken(points, twentieths)}
        if "centers" in given:
            changed["centers"] = shaken(restore_points(given["centers"]), 2 * twentieths)
        yield {**given, **changed}


def _places(given: Given) -> int:
    return working_places(restore_points(given["points"]), restore_points(given.get("centers", [])))


RULES = OwnDataRules(_KEYS, _read, _shape, _checked, _varied, _places)

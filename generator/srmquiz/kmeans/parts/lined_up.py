"""Data that come with estimates of their wrong options."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np

from srmquiz.authoring.options import Frame, Likeliest
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import Aim, ChoiceDraft, OptionPlan, PartDraft
from srmquiz.exact.surd import in_units
from srmquiz.kmeans.parts.data import RunAt

V = TypeVar("V")


@dataclass(frozen=True)
class LineUp(Generic[V]):
    """Offers the mistakes' results that come to four estimates."""

    estimates: Sequence[Sequence[float]]

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        numbers = part.quantity.kind.numbers
        values = [wrong.value for wrong in part.telling]
        table = np.array([[in_units(x, 4) / 10**4 for x in numbers(value)] for value in values])
        chosen = [part.value]
        for estimate in self.estimates:
            if not values or not (fits := abs(table - estimate).max(axis=1) < 0.001).any():
                return None
            chosen.append(values[fits.argmax()])
        if len(self.estimates[0]) > 1:
            return Frame(chosen, in_order=False).options(part, aim)
        return Frame(sorted(chosen, key=lambda value: numbers(value)[0])).options(part, aim)


@dataclass(frozen=True)
class LinedUp(RunAt):
    estimates: Sequence[Sequence[float]] = ()
    """Those of the wrong options, if they were drawn with the data."""
    ranges: Ranges | None = field(default=None, kw_only=True)
    """In their place, for a sum of squares."""
    is_counted: bool = field(default=False, kw_only=True)
    """Whether the question says that no more than one observation changes cluster."""

    def plan(self, otherwise: OptionPlan[V]) -> OptionPlan[V]:
        if self.is_counted:
            return Likeliest()
        return LineUp(self.estimates) if self.estimates else otherwise

"""A preference for data on which mistakes lead to most of the options."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from srmquiz.authoring.topic import Aim, ChoiceDraft, OptionPlan, PartDraft, count_named

V = TypeVar("V")


@dataclass(frozen=True)
class Tempting(Generic[V]):
    """Another plan's options, if enough of them are named."""

    plan: OptionPlan[V]
    hoped_for: int = 3
    patience: int = 3
    """It hopes for one fewer after every so many data sets, as some places allow no more."""
    fewest_named: int = 2

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        options = self.plan.options(part, aim) or []
        wanted = max(self.fewest_named, self.hoped_for - len(aim.earlier_keys) // self.patience)
        return options if count_named(options) >= wanted else None

"""The named mistakes in finding the least tolerance that stops a run in time."""

from abc import ABC, abstractmethod

from srmquiz.exact.surd import Exact
from srmquiz.kmeans.mistakes.working import Mistakes, Working


class Mischoosing(Working, ABC):
    """Takes some other figure than the least of the iterations' measures."""

    @abstractmethod
    def chosen(self, measures: list[Exact]) -> Exact: ...


class LastMoveOnly(Mischoosing):
    name = "last-move-only"

    def chosen(self, measures: list[Exact]) -> Exact:
        return measures[-1]


class EveryMoveWithin(Mischoosing):
    name = "every-move-within"

    def chosen(self, measures: list[Exact]) -> Exact:
        return max(measures)


IN_CHOOSING: Mistakes = (LastMoveOnly, EveryMoveWithin)

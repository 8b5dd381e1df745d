"""One of several restarts, and its chance to miss."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from srmquiz.kmeans import work
from srmquiz.kmeans.mistakes import in_seeding
from srmquiz.kmeans.mistakes.seeding_working import SeedingWorking
from srmquiz.kmeans.parts.seeded import SeededRuns

SURE_TO_MISS = Fraction(19, 20)
"""A mistake that leaves a run this likely to miss would be noticed."""


@dataclass(frozen=True)
class OneRun:
    """Its chance to miss is stated, or else is to be worked out from `seeded`."""

    source: Fraction | SeededRuns

    @property
    def seeded(self) -> SeededRuns | None:
        return self.source if isinstance(self.source, SeededRuns) else None

    @property
    def miss(self) -> Fraction:
        return self.source.miss if isinstance(self.source, SeededRuns) else self.source

    @property
    def givens(self) -> dict[str, object]:
        return self.seeded.givens if self.seeded else {"miss": self.miss}

    @property
    def seconds(self) -> int:
        return self.seeded.seconds if self.seeded else work.STEP

    def mistaken(self) -> Iterator[tuple[SeedingWorking, Fraction]]:
        """Wrong workings of that chance, with their results."""
        if self.seeded:
            for wrong in in_seeding.mistaken(self.seeded.right, in_seeding.OF_A_RUN):
                if 0 < (miss := wrong.miss()) < SURE_TO_MISS:
                    yield wrong, miss

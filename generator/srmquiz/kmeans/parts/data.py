"""The data that most questions ask about."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from srmquiz.authoring.topic import AnyPartDraft, Draft
from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans import work
from srmquiz.kmeans.givens import givens_of
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import Measure


@dataclass(frozen=True)
class RunAt:
    """The data of most questions: a run, and the iteration that is asked about."""

    run: Run
    t: int

    @property
    def stability(self) -> str:
        return "not stable" if self.run.switching(self.t) else "stable"

    def draft(
        self,
        outcome: str,
        *parts: AnyPartDraft,
        passes: int | None = None,
        seconds: int = 0,
        **givens: object,
    ) -> Draft:
        """A question that states the run and `givens`. It takes its passes, and `seconds` more."""
        stated = givens_of(self.run.problem) | givens
        passes = self.t if passes is None else passes
        return Draft(outcome, stated, parts, passes, work.iterating(self.run, passes) + seconds)


@dataclass(frozen=True)
class RunAmong(RunAt):
    neighbours: Sequence[Labels] = field(default=(), kw_only=True)
    """Iteration t's clustering among others as likely. An instructor's data have none."""
    is_counted: bool = field(default=False, kw_only=True)
    """Whether the question says that no more than one observation changes cluster."""


@dataclass(frozen=True)
class MeasuredRun(RunAt):
    measure: Measure


@dataclass(frozen=True)
class ClusterOfRun(RunAt):
    cluster: int


@dataclass(frozen=True)
class Misgrouping:
    """The clusters and centers that a mistake in one iteration leads to."""

    mistake: str
    clusters: Sequence[Points]
    centers: Points
    facts: dict[str, object]

"""The worked run that `solve` prints."""

from dataclasses import dataclass

from srmquiz.exact.grammar import read_rational
from srmquiz.exact.numerals import working_places
from srmquiz.exact.storage import Stored, store
from srmquiz.files.datasets import DataSet
from srmquiz.files.points import read_labels, read_points
from srmquiz.kmeans.figures import named, run_figure
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Empty, Problem, Ties
from srmquiz.kmeans.reports.excerpts import RunExcerpt
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.figures import ClusterPlot
from srmquiz.render.documents import Document
from srmquiz.render.filters import in_decimals
from srmquiz.render.templates import Templates

_MARKS = 24_000
"""Over all frames, so that the web page of a long run on many points stays a few megabytes."""
_OF_THE_START = ("labels", "centers", "wcss", "variation")


def run_from(
    given: DataSet,
    centers: str | None,
    labels: str | None,
    tol: str | None,
    measure: Measure,
    cap: int | None,
    ties: Ties,
    empty: Empty,
) -> Run:
    """From the start and the tolerance as the user typed them. A file may hold the labels."""
    rules = Rules(None if tol is None else read_rational(tol, "the tolerance"), measure, cap)
    start = None if centers is None else read_points(centers, "center")
    in_file = given.labels if centers is None else None
    numbers = in_file if labels is None else read_labels(labels)
    return Run(Problem(given.points, start, numbers, rules, ties, empty))


@dataclass(frozen=True)
class WorkedRun:
    given: DataSet
    run: Run

    def as_json(self) -> Stored:
        run, rules = self.run, self.run.problem.rules
        iterations = [
            {
                "labels": step.labels,
                "centers": step.centers,
                "movements": step.movements,
                "max_movement": step.measured("max"),
                "total_movement": step.measured("total"),
                "squared_movement": step.measured("squared"),
                "relative_improvement": step.measured("relative"),
                "wcss": step.wcss,
                "variation": step.variation,
                "next_labels": run[step.number + 1].labels,
                "tied": step.tied,
                "emptied": step.emptied,
            }
            for step in run.iterations
        ]
        report = {
            "rules": {"tol": rules.tol, "measure": rules.measure, "cap": rules.cap},
            "start": {name: getattr(run.start, name) for name in _OF_THE_START},
            "iterations": iterations,
            "stop_iteration": run.last.number,
            "stopped_by": run.stopped_by,
        }
        return store(self.given.source_json() | report)

    def document(self, templates: Templates) -> Document:
        figures = {"run.svg": self._figure(templates)} if self.run.problem.dim <= 2 else {}
        problem = self.run.problem
        with in_decimals(working_places(problem.points, problem.centers or ())):
            markdown = templates.render(
                "documents/solve.md.j2", **vars(self), shown=RunExcerpt(self.run), figures=figures
            )
        return Document.titled_by_heading(markdown, figures)

    def _figure(self, templates: Templates) -> ClusterPlot:
        last = self.run.last.number
        shown = [*range(1, min(last, _MARKS // len(self.given.points) - 1)), last]
        titles = [templates.caption("run_frame", number) for number in (0, *shown)]
        figure = run_figure(self.run, titles, templates.caption("run"), shown)
        return named(figure, self.given.columns, self.given.row_names)

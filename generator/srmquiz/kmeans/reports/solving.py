"""The worked run that `solve` prints."""

from srmquiz.exact.grammar import read_rational
from srmquiz.exact.points import Labels, Points
from srmquiz.exact.storage import Stored, store
from srmquiz.files.datasets import DataSet
from srmquiz.files.points import read_labels, read_points
from srmquiz.kmeans.figures import run_figure
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Empty, Problem, Ties
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.figures import Clusters
from srmquiz.render.documents import Document
from srmquiz.render.templates import Templates

_FRAMES = 12


def run_from(
    points: Points,
    centers: str | None,
    labels: str | Labels | None,
    tol: str | None,
    measure: Measure,
    cap: int | None,
    ties: Ties,
    empty: Empty,
) -> Run:
    """From the start and the tolerance as the user typed them."""
    rules = Rules(None if tol is None else read_rational(tol, "the tolerance"), measure, cap)
    start = None if centers is None else read_points(centers, "center")
    numbers = read_labels(labels) if isinstance(labels, str) else labels
    return Run(Problem(points, start, numbers, rules, ties, empty))


def source_json(given: DataSet) -> dict[str, list[str] | list[int]]:
    return {
        "columns": list(given.columns),
        "unused_columns": list(given.unused_columns),
        "unused_rows": list(given.unused_rows),
    }


def run_json(run: Run, given: DataSet) -> Stored:
    start, rules = run.start, run.problem.rules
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
    return store(
        source_json(given)
        | {
            "rules": {"tol": rules.tol, "measure": rules.measure, "cap": rules.cap},
            "start": {
                "labels": start.labels,
                "centers": start.centers,
                "wcss": start.wcss,
                "variation": start.variation,
            },
            "iterations": iterations,
            "stop_iteration": run.last.number,
            "stopped_by": run.stopped_by,
        }
    )


def run_document(run: Run, given: DataSet, words: Templates) -> Document:
    figures = {"run.svg": _figure(run)} if run.problem.dim <= 2 else {}
    markdown = words.render("documents/solve.md.j2", run=run, given=given, figures=figures)
    return Document("A worked run of K-means", markdown, figures)


def _figure(run: Run) -> Clusters:
    last = run.last.number
    shown = list(range(1, last + 1)) if last < _FRAMES else [*range(1, _FRAMES - 1), last]
    titles = ["Start", *(f"Iteration {number}" for number in shown)]
    return run_figure(run, titles, "The clusters and their centers, iteration by iteration.", shown)

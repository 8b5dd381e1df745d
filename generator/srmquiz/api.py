"""`solve`, `generate` and `grade` for a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from srmquiz.authoring.planning import DEFAULT_COUNT, QuestionRequest, Styles
from srmquiz.authoring.quizzes import DEFAULT_TITLE, QuizMaker, QuizRequest
from srmquiz.course.evidence import Submission
from srmquiz.course.grader import grade_class
from srmquiz.course.response_files import Responses, read_responses
from srmquiz.course.results import Results
from srmquiz.errors import UserError, unknown
from srmquiz.export.folders import Press, publish_unnamed
from srmquiz.export.formats import DEFAULT_FORMATS, formats_named
from srmquiz.files.datasets import DataSet, read_data
from srmquiz.files.points import read_points
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Empty, Ties
from srmquiz.kmeans.reports.solving import run_from
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.keyfile import read_key
from srmquiz.quiz.model import Difficulty, Quiz, Student
from srmquiz.render.templates import load_templates
from srmquiz.subjects import CATALOGUE, load_marker


def solve(
    points: str | Path | Iterable[Any],
    centers: str | Iterable[Any] | None = None,
    *,
    columns: str | Sequence[str] | None = None,
    labels: Iterable[int] | None = None,
    tol: object = None,
    measure: Measure = "max",
    cap: int | None = None,
    ties: Ties = "lowest",
    empty: Empty = "keep",
) -> Run:
    """A run of Lloyd's algorithm. A float means the decimal that it prints as.

    A `Path` is read as `--data` is, and `columns` chooses from it.

    >>> run = solve([0, 0.2, 10, 10.4], [0, 10], tol=0.3, measure="total")
    >>> run.last.number, run.stopped_by, run.last.wcss
    (1, ('movement',), Fraction(1, 10))
    """
    if isinstance(points, Path):
        given = read_data(points, columns)
    elif columns is None:
        given = DataSet(read_points(_as_text(points)))
    else:
        raise UserError("`columns` chooses from a file. Give the points as a pathlib.Path.")
    if centers is None and labels is None:
        labels = given.labels
    return run_from(
        given.points,
        None if centers is None else _as_text(centers),
        None if labels is None else " ".join(map(str, labels)),
        None if tol is None else str(tol),
        measure,
        cap,
        ties,
        empty,
    )


def generate(
    n: int = DEFAULT_COUNT,
    topics: str | Sequence[str] = (),
    *,
    seed: int | None = None,
    difficulty: Difficulty = "medium",
    style: Styles = "choice",
    dim: int | None = None,
    versions: int = 1,
    title: str = DEFAULT_TITLE,
    out: str | Path | None = None,
    formats: Sequence[str] = DEFAULT_FORMATS,
) -> Quiz:
    """A quiz. With `out`, its files are written under that folder.

    >>> generate(2, "movement", seed=7).versions[0].questions[0].topic
    'movement'
    """
    request = QuestionRequest(
        [topics] if isinstance(topics, str) else topics, n, difficulty, style, dim
    )
    quiz = QuizMaker(CATALOGUE).make(QuizRequest([request], title), seed, versions)
    if out is not None:
        publish_unnamed(quiz, Path(out), Press(formats_named(formats), load_templates()))
    return quiz


def grade(
    key: Quiz | str | Path,
    responses: Mapping[str, str] | str | Path | Iterable[str | Path],
    version: str = "",
) -> Results:
    """Marks files or folders of responses, or one student's answers by part.

    >>> quiz = generate(2, "movement", seed=7)
    >>> grade(quiz, {"1": quiz.versions[0].parts[0].answer}).scripts[0].score
    Fraction(1, 1)
    """
    quiz = key if isinstance(key, Quiz) else read_key(Path(key))
    if not isinstance(responses, Mapping):
        paths = [responses] if isinstance(responses, str | Path) else responses
        return grade_class(quiz, load_marker(), read_responses([Path(p) for p in paths], quiz))
    ids = [part.id for part in quiz.versions[0].parts]
    answers = {str(part): str(answer) for part, answer in responses.items()}
    if stray := set(answers) - set(ids):
        raise unknown("part", stray.pop(), ids)
    return grade_class(
        quiz,
        load_marker(),
        Responses([Submission("the answers", Student("student"), version, quiz.quiz, answers)]),
    )


def _as_text(points: str | Iterable[Any]) -> str:
    if isinstance(points, str):
        return points
    rows = [p if isinstance(p, Iterable) and not isinstance(p, str) else [p] for p in points]
    return " ".join(f"({', '.join(map(str, row))})" for row in rows)

"""Protects a folder that has our scores.csv, but no results.json to mark again from."""

from pathlib import Path

from srmquiz.course.inputs.register import Register
from srmquiz.course.marking.results import Results
from srmquiz.course.outputs.gradebooks import SCORE_COLUMNS
from srmquiz.errors import UserError, excerpt
from srmquiz.files.tables import Table, read_table
from srmquiz.quiz.model import Student


def scores_in(folder: Path) -> Table | None:
    """Nothing, if the folder's scores.csv is missing or is the user's own."""
    try:
        return read_table(folder / "scores.csv", lambda header: {*SCORE_COLUMNS} <= {*header})
    except UserError:
        return None


def take_over(folder: Path, scores: Table, results: Results) -> dict[str, str]:
    """Refuses all but a grading of the same quiz and the whole class. Returns the final scores."""
    code = results.quiz.quiz
    if f"Quiz {code}" not in _first_page(folder / "report.pdf"):
        raise UserError(
            f"{folder} holds scores, and its report.pdf does not show them to be for quiz {code}. "
            "Give each quiz its own --out."
        )
    present = Register([script.student for script in results.scripts if not script.absent])
    finals = {}
    for row in scores.rows:
        student, score, status = (
            row[scores.header.index(name)] for name in ("student", "score", "status")
        )
        found = present.find(Student(student))[0]
        if status not in ("absent", "excused") and not found:
            raise UserError(
                f"{folder} has no results.json, so {excerpt(student)} would lose their score. "
                "This once, give all the class's responses and overrides, or choose another --out."
            )
        if found and status == "final":
            finals[found.id] = score
    return finals


def _first_page(path: Path) -> str:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(path) as document:
            return " ".join(document[0].get_textpage().get_text_bounded().split())
    except (OSError, pypdfium2.PdfiumError):
        return ""

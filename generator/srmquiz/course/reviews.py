"""review.csv: an overrides file that lacks only its values."""

from pathlib import Path

from srmquiz.course.gradebooks import in_a_cell
from srmquiz.course.overrides import COLUMNS, check_of, read_overrides
from srmquiz.course.results import Results
from srmquiz.errors import UserError
from srmquiz.files.names import free_path
from srmquiz.files.tables import as_csv
from srmquiz.files.writing import Batch


def write_reviews(results: Results, folder: Path, batch: Batch) -> list[str]:
    """Replaces only a list that nobody has edited. Returns what the instructor should do next."""
    earlier = sorted(folder.glob("review*.csv"))
    untouched = [path for path in earlier if batch.is_ours(path)]
    for path in untouched:
        batch.remove(path)
    notes = [
        f"{path} holds decisions that were not used. To use them, add --overrides {path}"
        for path in earlier
        if path not in untouched and _settles_a_review(path, results)
    ]
    if rows := _rows(results):
        path = untouched[0] if untouched else free_path(folder / "review.csv")
        header = [*COLUMNS, "out_of", "given", "key", "cause", "quiz", "check"]
        batch.write(path, as_csv([header, *rows]))
        notes.append(
            f"To settle the reviews, fill in `value` in {path} and grade again, "
            f"adding --overrides {path}"
        )
    return notes


def _rows(results: Results) -> list[list[str]]:
    rows = []
    for script in results.scripts:
        student, version = script.student.id, script.version
        if script.version_doubt:
            written = script.written_version
            facts = ["", written, "", script.version_doubt, results.quiz.quiz, check_of(written)]
            rows.append([student, "", "", "version", "", *facts])
        if version is None:
            continue
        for part, mark in zip(version.parts, script.marks, strict=False):
            if mark.status == "review":
                facts = [in_a_cell(part.worth), mark.given, part.answer, mark.cause]
                ties = [results.quiz.quiz, check_of(mark.given)]
                rows.append([student, version.id, part.id, "marks", "", *facts, *ties])
    return rows


def _settles_a_review(path: Path, results: Results) -> bool:
    """Whether it decides an answer that is still open, and so is safe to recommend."""
    try:
        decided = read_overrides(path)
    except UserError:
        return False
    still_open = {(student, part, check) for student, _, part, *_, check in _rows(results)}
    return any(
        (each.student, each.part, each.check) in still_open and each.quiz in ("", results.quiz.quiz)
        for each in decided
    )

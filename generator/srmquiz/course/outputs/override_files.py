"""Reads overrides files, and writes review.csv: one that lacks only its values."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from srmquiz import limits
from srmquiz.course.inputs.evidence import ACTIONS, Override, check_of
from srmquiz.course.inputs.headings import part_named
from srmquiz.course.inputs.register import folded
from srmquiz.course.marking.results import Results
from srmquiz.course.outputs.reviews import HEADER, Review
from srmquiz.errors import UserError, unknown
from srmquiz.files.names import free_path
from srmquiz.files.tables import Row, as_csv, read_table
from srmquiz.files.writing import Batch

COLUMNS = ("student", "version", "part", "action", "value")
_OPTIONAL = ("comment", "quiz", "given", "check", "key")
_NEED_NO_VALUE = ("drop", "excuse", "undo")


def read_overrides(path: Path) -> list[Override]:
    table = read_table(path, lambda cells: len({*_names(cells)} & {*COLUMNS}), percent_signs=True)
    header = _names(table.header) if table else []
    layouts = ({"part", "action"}, {"student", "action"}, {"student", "comment"})
    if table is None or not any(layout <= {*header} for layout in layouts):
        raise UserError(f"{path} needs the columns {', '.join(COLUMNS)}.")
    found = (_override(f"{path}, row {row.number}", row, header) for row in table.rows)
    return [each for each in found if each]


def _names(header: list[str]) -> list[str]:
    return ["comment" if name == "comments" else name for name in map(folded, header)]


def _override(place: str, row: Row, header: list[str]) -> Override | None:
    """A row whose value is still empty is a review not yet decided: only its comment counts."""
    student, version, part, action, value, comment, quiz, given, check, key = (
        row[header.index(name)] if name in header else "" for name in (*COLUMNS, *_OPTIONAL)
    )
    action = folded(action)
    if len(row.cells) > len(header):
        raise UserError(f"{place} has more cells than the header. Put quotes round a comma.")
    if action not in ACTIONS and (action or value):
        raise UserError(f"{place}: {unknown('action', action, ACTIONS)}")
    if (comment or action in ("adjust", "comment")) and "student" not in header:
        raise UserError(f"{place} needs a `student` column. Leave it blank for the whole class.")
    if action == "comment":
        value, comment = "", " ".join(filter(None, (value, comment)))
    limits.at_most(len(comment), limits.COMMENT_CHARACTERS, f"characters in the comment in {place}")
    part, check = part_named(part) or part, check.lower() or (check_of(given) if given else "")
    ties = (quiz.upper(), check, "" if quiz else key)
    override = Override(place, student, version, part, action, value, *ties, comment=comment)
    if value or action in _NEED_NO_VALUE:
        return override
    return override.comment_alone if comment else None


def write_reviews(
    results: Results, reviews: Sequence[Review], command: Sequence[str], folder: Path, batch: Batch
) -> list[str]:
    """Replaces only a list that nobody has edited. Returns what the instructor should do next."""
    earlier = sorted(folder.glob("review*.csv"))
    untouched = [path for path in earlier if batch.is_ours(path)]
    for path in untouched:
        batch.remove(path)
    notes = [
        f"{path} holds decisions that were not used. To use them, add --overrides {path}"
        for path in earlier
        if path not in untouched and _settles_a_review(path, results, reviews)
    ]
    if reviews:
        path = untouched[0] if untouched else free_path(folder / "review.csv")
        batch.write(path, as_csv([HEADER, *(each.cells for each in reviews)]))
        notes.append(
            f"To settle the reviews, fill in `value` in {path} and run: "
            + shlex.join([*command, "--overrides", str(path)])
        )
    return notes


def _settles_a_review(path: Path, results: Results, reviews: Sequence[Review]) -> bool:
    """Whether it decides an answer that is still open, and so is safe to recommend."""
    try:
        decided = read_overrides(path)
    except UserError:
        return False
    still_open = {(each.student, each.part, each.check) for each in reviews}
    used = {(each.student, each.part, each.value) for each in results.evidence.decisions}
    return any(
        (each.student, each.part, each.check) in still_open and each.quiz in ("", results.quiz.quiz)
        for each in decided
        if each.action != "answer" or (each.student, each.part, each.value) not in used
    )

"""The spreadsheets that grading writes."""

import re
from fractions import Fraction

from srmquiz.classes.overrides import COLUMNS
from srmquiz.classes.results import Results, Script
from srmquiz.exact.printing import decimal, exact_decimal
from srmquiz.files.tables import as_csv


def scores(results: Results) -> bytes:
    ids = [part.id for part in results.quiz.versions[0].parts]
    rows = [["student", "name", "version", "score", "out_of", "status", *ids]]
    for script in results.scripts:
        status = "absent" if script.absent else "provisional" if script.provisional else "final"
        parts = ["" if m.status == "review" else _shown(m.marks) for m in script.marks]
        who = [script.student.id, script.student.name, script.version.id if script.version else ""]
        totals = [_shown(script.score), _shown(script.out_of), status]
        rows.append([*who, *totals, *(parts or [""] * len(ids))])
    return as_csv(rows)


def canvas(results: Results) -> bytes:
    # Canvas ignores a column whose title looks like one of its own totals.
    title = re.sub(
        r"(?i)\b(fin|curr)(al|ent)\b(?=.*(score|points|grade))", r"\1.", results.quiz.title
    )
    # It also reads a number in brackets at the end as an assignment's id.
    title = re.sub(r"\((\d+)\)$", r"[\1]", title)
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", "", "", "", "", _shown(_out_of(results))],
    ]
    for script in _enrolled(results):
        student = script.student
        number = "" if student.id in (student.email, student.name) else student.id
        who = [
            student.name or student.id,
            student.canvas_id,
            number,
            student.email,
            student.section,
        ]
        rows.append([*who, _shown(_scaled(script, _out_of(results)))])
    return as_csv(rows, marked_as_utf8=False)


def moodle(results: Results) -> bytes:
    rows = [["ID number", "Email address", results.quiz.title]]
    for script in _enrolled(results):
        rows.append(
            [script.student.id, script.student.email, _shown(_scaled(script, _out_of(results)))]
        )
    return as_csv(rows, marked_as_utf8=False)


def reviews(results: Results) -> list[list[str]]:
    """Rows of an overrides file that lack only their values."""
    rows = []
    for script in results.scripts:
        student, version = script.student.id, script.version
        if version is None:
            if not script.absent:
                rows.append(
                    [student, "", "", "version", "", "", "", "", "the version is not known"]
                )
            continue
        for part, mark in zip(version.parts, script.marks, strict=False):
            if mark.status == "review":
                facts = [_shown(part.worth), mark.given, part.answer, mark.cause]
                rows.append([student, version.id, part.id, "marks", "", *facts])
    return rows


def review_sheet(rows: list[list[str]]) -> bytes:
    return as_csv([[*COLUMNS, "out_of", "given", "key", "cause"], *rows])


def _enrolled(results: Results) -> list[Script]:
    """One unknown student would abort a whole import."""
    return [script for script in results.scripts if script.on_roster]


def _out_of(results: Results) -> Fraction:
    return max(
        (script.out_of for script in results.scripts), default=results.quiz.versions[0].worth
    )


def _scaled(script: Script, out_of: Fraction) -> Fraction | None:
    """A gradebook has one maximum, though a question may be dropped from one version alone."""
    score = script.final_score
    return None if score is None or not script.out_of else score * out_of / script.out_of


def _shown(marks: Fraction | None) -> str:
    return "" if marks is None else exact_decimal(marks, 4) or decimal(marks, 4)

"""The spreadsheets of scores that grading writes."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from srmquiz.course.marking.results import Results, Script
from srmquiz.errors import excerpt
from srmquiz.exact.printing import decimal, exact_decimal
from srmquiz.files.tables import Verbatim, as_csv
from srmquiz.quiz.model import Student

SCORE_COLUMNS = ("student", "name", "version", "score", "out_of", "status")
_MOODLE_OUT_OF = Fraction(100)
"""What Moodle makes a new grade item out of. An import cannot say otherwise."""
_LIKE_A_CANVAS_TOTAL = re.compile(
    r"""
    \b (?P<start> fin(?=al\b) | curr(?=ent\b) | overr(?=ide\b) ) \w+  # Final, Current, Override
    (?= .* (?:score|points|grade) )                                   # with one of these after it
    """,
    re.VERBOSE | re.IGNORECASE,
)


_CANVAS_EXCUSED, _MOODLE_NO_GRADE = "EX", Verbatim("-")
_EXTRAS: dict[str, Callable[[Script], str]] = {
    "adjustment": lambda script: Verbatim(in_a_cell(script.adjustment or None)),
    "comment": lambda script: "\n".join(
        f"{part}: {text}" if part else text for part, text in script.comments.items()
    ),
}


def scores(results: Results) -> bytes:
    ids = [part.id for part in results.quiz.versions[0].parts]
    # They come last, and only where there is something to show, so that no other column moves.
    extras = {name: cell for name, cell in _EXTRAS.items() if any(map(cell, results.scripts))}
    rows = [[*SCORE_COLUMNS, *ids, *extras]]
    for script in results.scripts:
        parts = ["" if m.status == "review" else in_a_cell(m.marks) for m in script.marks]
        who = [script.student.id, script.student.name, script.version_id]
        totals = [in_a_cell(script.score), in_a_cell(script.out_of), script.status]
        decided = [cell(script) for cell in extras.values()]
        rows.append([*who, *totals, *(parts or [""] * len(ids)), *decided])
    return as_csv(rows)


def canvas(results: Results) -> bytes:
    # Canvas ignores a column whose title looks like one of its own totals.
    title = _LIKE_A_CANVAS_TOTAL.sub(r"\g<start>.", _heading(results))
    out_of = _out_of(results)
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", "", "", "", "", in_a_cell(out_of)],
    ]
    for script in _importable(results):
        student = script.student
        number, email, login = identifiers(student)
        ids = [student.canvas_id, number, login or email]
        score = _CANVAS_EXCUSED if script.excused else _scaled(script, out_of)
        rows.append([student.name or student.id, *ids, student.section, score])
    return as_csv(rows, marked_as_utf8=False)


def moodle(results: Results) -> bytes:
    scripts = _importable(results)
    logins = ["Username"] if any(script.student.login for script in scripts) else []
    rows = [["ID number", "Email address", *logins, f"{_heading(results)} out of 100"]]
    for script in scripts:
        number, email, login = identifiers(script.student)
        ids = [number, email, *([login] if logins else [])]
        if any(ids):
            score = _MOODLE_NO_GRADE if script.excused else _scaled(script, _MOODLE_OUT_OF)
            rows.append([*ids, score])
    return as_csv(rows, marked_as_utf8=False)


def cautions(results: Results) -> Iterator[str]:
    """What the instructor should know before importing."""
    out_of, scripts = _out_of(results), _importable(results)
    if scaled := [script for script in scripts if script.marks and script.out_of != out_of]:
        first = scaled[0]
        yield (
            f"A gradebook has one maximum, so canvas.csv scales the scores of those who had a "
            f"question dropped or excused ({len(scaled)}): {excerpt(first.student.id)} has "
            f"{in_a_cell(first.score)} of {in_a_cell(first.out_of)} in scores.csv, and "
            f"{_scaled(first, out_of)} of {in_a_cell(out_of)} there."
        )
    if excused := [script for script in scripts if script.excused]:
        yield (
            f"Moodle cannot import an excusal, so moodle.csv gives no grade to those excused "
            f"({len(excused)}). If your gradebook counts empty grades, exclude theirs there."
        )
    ids = {script.student.id: identifiers(script.student) for script in scripts}
    listed = [each for each in ids.values() if any(each)]
    if unlisted := [student for student, each in ids.items() if not any(each)]:
        yield (
            f"moodle.csv leaves out {excerpt(unlisted[0])} and anyone else with no student number, "
            f"email or login ({len(unlisted)} in all). A --roster can supply them."
        )
    if listed and not any(all(column) for column in zip(*listed, strict=True)):
        yield (
            "In moodle.csv no one column identifies every student, so Moodle will not import it "
            "rightly. Give a --roster with everyone's student number or email."
        )


def in_a_cell(marks: Fraction | None) -> str:
    return "" if marks is None else exact_decimal(marks, 4) or decimal(marks, 4)


def _heading(results: Results) -> str:
    """Canvas puts marks into the assignment of the same title, so each quiz needs its own."""
    return f"{results.quiz.title} [{results.quiz.quiz}]"


def identifiers(student: Student) -> tuple[str, str, str]:
    """(student number, email, login). An email is no number, whatever its column was called."""
    if "@" in student.number:
        return "", student.email or student.number, student.login
    return student.number, student.email, student.login


def _importable(results: Results) -> list[Script]:
    """A blank cell would erase a mark, and one unknown student would abort a whole import."""
    enrolled = (script for script in results.scripts if script.on_roster)
    return [s for s in enrolled if s.excused or (s.status == "final" and s.out_of)]


def _out_of(results: Results) -> Fraction:
    sat = [script for script in results.scripts if script.marks] or results.scripts
    return max((script.out_of for script in sat), default=results.quiz.versions[0].worth)


def _scaled(script: Script, out_of: Fraction) -> str:
    """A gradebook has one maximum, though a question may be dropped from one version alone."""
    assert script.score is not None
    return in_a_cell(script.score * out_of / script.out_of)

"""A term as JSON, as a gradebook and as a report."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from srmquiz.course.marking.results import Notice, json_number
from srmquiz.course.outputs.gradebooks import in_a_cell
from srmquiz.course.outputs.reports import quoted
from srmquiz.course.term import persistence, trends
from srmquiz.course.term.overview import Term
from srmquiz.course.term.sittings import Sitting
from srmquiz.course.term.standing import Standing
from srmquiz.exact.printing import decimal
from srmquiz.exact.storage import Stored
from srmquiz.files.secrecy import keep_from_students
from srmquiz.files.tables import as_csv
from srmquiz.files.writing import Batch
from srmquiz.render.documents import Document
from srmquiz.render.markdown import plain
from srmquiz.render.pdf import pdf
from srmquiz.render.templates import Templates

GRADEBOOK, REPORT = "gradebook.csv", "course.pdf"
"""Named apart from a quiz's files, so that --out may be a results folder."""


def as_json(term: Term, problems: Sequence[Notice]) -> Stored:
    codes = {sitting.number: sitting.code for sitting in term.sittings}

    def student(standing: Standing) -> Stored:
        who = standing.person.student
        return {
            "id": who.id,
            "name": who.name,
            "joined_by_name": standing.person.by_name,
            "scores": {code: _number(standing.score(quiz)) for quiz, code in codes.items()},
            "statuses": {code: standing.status(quiz) for quiz, code in codes.items()},
            "total": _number(standing.total),
            "out_of": _number(standing.out_of),
            "trend": standing.trend,
            "struggling": list(standing.concerns),
            "mistakes": dict(standing.fates),
        }

    return {
        "quizzes": [
            {"quiz": each.code, "title": each.record.title, "out_of": _number(term.out_of(each))}
            for each in term.sittings
        ],
        "students": [student(standing) for standing in term.students],
        "mistakes": [
            {
                "name": each.mistake,
                "description": term.descriptions.get(each.mistake, ""),
                "students": each.students,
                "by_quiz": {code: each.by_quiz[quiz] for quiz, code in codes.items()},
                "retested": each.retested,
                "kept": each.kept,
                "verdict": each.verdict,
            }
            for each in term.mistakes
        ],
        "topics": [
            {
                "name": each.topic,
                "shares": {codes[quiz]: _number(share) for quiz, share in each.shares.items()},
                "trend": each.trend,
            }
            for each in term.topics
        ],
        "problems": [vars(notice) for notice in problems],
    }


def _number(value: Fraction | None) -> Stored:
    return None if value is None else json_number(value)


def gradebook(term: Term) -> bytes:
    """A score that is not final is a word, so that no spreadsheet adds it up."""

    def cell(standing: Standing, sitting: Sitting) -> str:
        status, score = standing.status(sitting.number), in_a_cell(standing.score(sitting.number))
        if status != "final":
            return f"{status} ({score})" if score else status
        return score

    headings = [
        f"{each.record.title} [{each.code}] out of {in_a_cell(term.out_of(each))}"
        for each in term.sittings
    ]
    totals = ["total", "out_of", "percent", "absences", "trend"]
    rows = [["student", "name", "email", *headings, *totals]]
    for each in term.students:
        who = each.person.student
        scores = [cell(each, sitting) for sitting in term.sittings]
        percent = "" if each.share is None else decimal(100 * each.share, 1)
        sums = [in_a_cell(each.total), in_a_cell(each.out_of), percent, str(each.absences)]
        rows.append([who.id, who.name, who.email, *scores, *sums, each.trend])
    return as_csv(rows)


def markdown(term: Term, problems: Sequence[Notice], templates: Templates, whole: bool) -> str:
    """Unless `whole`, only the opening, which fits a terminal."""
    return templates.render(
        "documents/term.md.j2",
        term=term,
        problems=problems,
        whole=whole,
        quoted=quoted,
        fewest_quizzes=trends.FEWEST_QUIZZES,
        fewest_retested=persistence.FEWEST_RETESTED,
    )


def write_files(
    term: Term, problems: Sequence[Notice], templates: Templates, folder: Path
) -> list[str]:
    """Returns what the instructor should be told."""
    keep_from_students(folder)
    text = markdown(term, problems, templates, whole=True)
    title = plain(text.partition("\n")[0])
    report = Document(title, text, footer=title, paper=term.sittings[-1].record.paper)
    with Batch(home=folder) as batch:
        batch.write(folder / GRADEBOOK, gradebook(term))
        batch.write(folder / REPORT, pdf(report.as_typst(templates)))
    return [*batch.notes, f"Wrote {GRADEBOOK} and {REPORT} to {folder}"]

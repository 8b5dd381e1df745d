"""Writes a graded class's folder: spreadsheets, the class report and the feedback sheets."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from srmquiz.classes import gradebooks
from srmquiz.classes.analysis import Analysis
from srmquiz.classes.overrides import read_overrides
from srmquiz.classes.results import Results, Script
from srmquiz.errors import UserError
from srmquiz.files.names import distinct_stems, free_path
from srmquiz.files.secrecy import keep_from_students
from srmquiz.files.text import read_bytes
from srmquiz.files.writing import Batch
from srmquiz.parallel import Tracker, in_threads
from srmquiz.publishing.papers import in_printable_script
from srmquiz.render.documents import Document, figures_of
from srmquiz.render.markdown import printable
from srmquiz.render.pdf import can_print, pdf
from srmquiz.render.templates import Templates


def write_results(
    results: Results,
    folder: Path,
    inputs: Sequence[Path],
    words: Templates,
    track: Tracker,
    with_feedback: bool = True,
) -> list[str]:
    """Returns what the instructor should be told."""
    keep_from_students(folder)
    with Batch() as batch:
        batch.write(folder / "scores.csv", gradebooks.scores(results))
        batch.write(folder / "canvas.csv", gradebooks.canvas(results))
        batch.write(folder / "moodle.csv", gradebooks.moodle(results))
        notes = _write_reviews(results, folder, inputs, batch)
        batch.write(folder / "report.pdf", pdf(class_report(results, words).as_typst(words)))
        if with_feedback:
            _write_feedback(results, folder / "feedback", words, track, batch)
        read = {path.resolve() for path in inputs}
        if clash := next((path for path in batch.paths if path.resolve() in read), None):
            raise UserError(f"{clash} is one of the input files. Choose another --out.")
    return notes + _set_aside_old_feedback(folder, set(batch.paths))


def _set_aside_old_feedback(folder: Path, written: set[Path]) -> list[str]:
    """A sheet from an earlier grading may show another score, or a mistyped id."""
    old = [path for path in sorted(folder.glob("feedback/*.pdf")) if path not in written]
    if not old:
        return []
    aside = free_path(folder / "old-feedback")
    aside.mkdir()
    for path in old:
        path.rename(aside / path.name)
    return [f"Feedback sheets that this grading did not write were moved to {aside}"]


def _write_reviews(
    results: Results, folder: Path, inputs: Sequence[Path], batch: Batch
) -> list[str]:
    """A review file that exists is never written again: it may hold the instructor's edits."""
    rows = gradebooks.reviews(results)
    sheet = gradebooks.review_sheet(rows)
    earlier = sorted(folder.glob("review*.csv"))
    read = {path.resolve() for path in inputs}
    notes = [
        f"{path} holds decisions that were not used. To use them, add --overrides {path}"
        for path in earlier
        if path.resolve() not in read and _has_decisions(path)
    ]
    if rows:
        path = next((path for path in earlier if read_bytes(path) == sheet), None)
        if path is None:
            path = free_path(folder / "review.csv")
            batch.write(path, sheet)
        notes.append(
            f"To settle the reviews, fill in `value` in {path} and grade again, "
            f"adding --overrides {path}"
        )
    return notes


def _has_decisions(path: Path) -> bool:
    try:
        return bool(read_overrides(path))
    except UserError:
        return True


def class_report(results: Results, words: Templates) -> Document:
    analysis, quiz = Analysis(results), results.quiz
    figures = {"scores.svg": analysis.histogram} if analysis.histogram else {}
    markdown = words.render(
        "documents/report.md.j2", results=results, analysis=analysis, quoted=_quoted
    )
    return Document(
        _quoted(quiz.title), markdown, figures, f"Class report · Quiz {quiz.quiz}", quiz.paper
    )


def feedback(results: Results, script: Script, words: Templates) -> Document:
    quiz, version = results.quiz, script.version
    assert version is not None
    markdown = words.render(
        "documents/feedback.md.j2",
        quiz=quiz,
        script=script,
        student=in_printable_script(script.student),
        marks={mark.id: mark for mark in script.marks},
        quoted=_quoted,
    )
    footer = f"Feedback · Quiz {quiz.quiz} · Version {version.id}"
    return Document(_quoted(quiz.title), markdown, figures_of(version), footer, quiz.paper)


def _write_feedback(
    results: Results, folder: Path, words: Templates, track: Tracker, batch: Batch
) -> None:
    scripts = [script for script in results.scripts if script.marks]
    stems = distinct_stems(script.student.id for script in scripts)

    def sources() -> Iterator[str]:
        for script in scripts:
            yield feedback(results, script, words).as_typst(words)

    sheets = track(in_threads(pdf, sources()), len(scripts), "Writing feedback")
    for stem, sheet in zip(stems, sheets, strict=True):
        batch.write(folder / f"{stem}.pdf", sheet)


def _quoted(text: str, longest: int = 300) -> str:
    """A user's text, with any character that no font has spelt as its code point."""
    line = printable(text)
    line = line if len(line) <= longest else line[:longest] + "…"
    return (
        line
        if can_print(line)
        else "".join(c if can_print(c) else f"[U+{ord(c):04X}]" for c in line)
    )

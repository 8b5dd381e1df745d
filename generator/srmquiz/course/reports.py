"""The class report and a student's feedback sheet."""

from srmquiz.course.analysis import Analysis
from srmquiz.course.results import Results, Script
from srmquiz.export.papers import in_printable_script
from srmquiz.render.documents import Document, figures_of
from srmquiz.render.markdown import printable
from srmquiz.render.pdf import can_print
from srmquiz.render.templates import Templates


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


def _quoted(text: str, longest: int = 300) -> str:
    """A user's text, with any character that no font has spelt as its code point."""
    line = printable(text)
    line = line if len(line) <= longest else line[:longest] + "…"
    return (
        line
        if can_print(line)
        else "".join(c if can_print(c) else f"[U+{ord(c):04X}]" for c in line)
    )

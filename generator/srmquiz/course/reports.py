"""The class report and a student's feedback sheet, as Typst source."""

from srmquiz.course.analysis import Analysis
from srmquiz.course.phrases import phrase
from srmquiz.course.results import Results, Script
from srmquiz.export.papers import in_printable_script
from srmquiz.grading.marking import Marker
from srmquiz.quiz.model import Quiz
from srmquiz.render.documents import Document, figures_of
from srmquiz.render.markdown import printable
from srmquiz.render.pdf import can_print
from srmquiz.render.templates import Templates


def class_report(results: Results, marker: Marker) -> str:
    analysis, quiz, templates = Analysis(results, marker), results.quiz, marker.templates
    figures = {"scores.svg": analysis.histogram} if analysis.histogram else {}
    markdown = templates.render(
        "documents/report.md.j2", results=results, analysis=analysis, quoted=_quoted
    )
    footer = phrase(templates, "report_footer", quiz=quiz)
    return Document(_quoted(quiz.title), markdown, figures, footer, quiz.paper).as_typst(templates)


def feedback(quiz: Quiz, script: Script, templates: Templates) -> str:
    assert script.version is not None
    markdown = templates.render(
        "documents/feedback.md.j2",
        quiz=quiz,
        script=script,
        student=in_printable_script(script.student),
        marks={mark.id: mark for mark in script.marks},
        quoted=_quoted,
    )
    figures = figures_of(script.version)
    footer = phrase(templates, "feedback_footer", quiz=quiz, version=script.version)
    sheet = Document(_quoted(quiz.title), markdown, figures, footer, quiz.paper, quiz.pictures)
    return sheet.as_typst(templates)


def _quoted(text: str, longest: int = 300) -> str:
    """A user's text, with any character that no font has spelt as its code point."""
    line = printable(text)
    line = line if len(line) <= longest else line[:longest] + "…"
    if can_print(line):
        return line
    return "".join(c if can_print(c) else f"[U+{ord(c):04X}]" for c in line)

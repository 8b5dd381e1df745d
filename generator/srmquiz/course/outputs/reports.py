"""The class report, as Typst source."""

from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import Results
from srmquiz.course.outputs.analysis import Analysis
from srmquiz.course.outputs.attention import concerns_of
from srmquiz.grading.marking import Marker
from srmquiz.render.documents import Document
from srmquiz.render.markdown import printable
from srmquiz.render.pdf import can_print


def class_report(results: Results, marker: Marker) -> str:
    analysis, quiz, templates = Analysis(results, marker), results.quiz, marker.templates
    figures = {"scores.svg": analysis.histogram} if analysis.histogram else {}
    markdown = templates.render(
        "documents/report.md.j2",
        results=results,
        analysis=analysis,
        concerns=concerns_of(results, templates),
        quoted=quoted,
    )
    footer = phrase(templates, "report_footer", quiz=quiz)
    return Document(quoted(quiz.title), markdown, figures, footer, quiz.paper).as_typst(templates)


def quoted(text: str, longest: int | None = 300) -> str:
    """A user's text, with any character that no font has spelt as its code point."""
    line = printable(text)
    line = line if longest is None or len(line) <= longest else line[:longest] + "…"
    if can_print(line):
        return line
    return "".join(c if can_print(c) else f"[U+{ord(c):04X}]" for c in line)

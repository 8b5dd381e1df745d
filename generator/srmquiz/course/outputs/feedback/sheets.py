"""A student's feedback sheet."""

from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import Script
from srmquiz.course.outputs.feedback.contents import addressee, own_answers, remarks
from srmquiz.course.outputs.reports import quoted
from srmquiz.export.papers import in_printable_script
from srmquiz.quiz.model import Quiz
from srmquiz.render.documents import Document, figures_of
from srmquiz.render.templates import Templates


def sheet_for(quiz: Quiz, script: Script, templates: Templates) -> Document:
    markdown = templates.render(
        "documents/feedback.md.j2" if script.marks else "documents/feedback-unmarked.md.j2",
        quiz=quiz,
        script=script,
        student=in_printable_script(addressee(script)),
        marks={mark.id: mark for mark in script.marks},
        remarks=remarks(script),
        answers=own_answers(script),
        comments={place: quoted(text, None) for place, text in script.comments.items()},
        quoted=quoted,
    )
    figures = figures_of(script.version) if script.version else {}
    shown = {address: figure for address, figure in figures.items() if address in markdown}
    footer = phrase(templates, "feedback_footer", quiz=quiz, version=script.version)
    return Document(quoted(quiz.title), markdown, shown, footer, quiz.paper, quiz.pictures)

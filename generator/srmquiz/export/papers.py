"""One version's worked solutions, and a student's name as a PDF can print it."""

from srmquiz.quiz.model import Quiz, Student, Version
from srmquiz.render.documents import Document, figures_of
from srmquiz.render.markdown import printable
from srmquiz.render.templates import Templates


def solutions(
    quiz: Quiz, version: Version, templates: Templates, on_the_web: bool = False
) -> Document:
    markdown = templates.render(
        "documents/solutions.md.j2", quiz=quiz, version=version, on_the_web=on_the_web
    )
    footer = templates.caption("solutions_footer", quiz, version)
    return Document(quiz.title, markdown, figures_of(version), footer, quiz.paper, quiz.pictures)


def in_printable_script(student: Student) -> Student:
    """What no font can print is left out, for the student to write by hand."""
    from srmquiz.render.pdf import can_print

    id_, name = (
        text if can_print(text) else "" for text in map(printable, (student.id, student.name))
    )
    return Student(id_, name)

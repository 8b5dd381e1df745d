"""One version's paper and its worked solutions."""

from srmquiz.quiz.model import Quiz, Student, Version
from srmquiz.render.documents import Document, figures_of
from srmquiz.render.markdown import printable
from srmquiz.render.templates import Templates


def paper_markdown(quiz: Quiz, version: Version, student: Student | None, words: Templates) -> str:
    return words.render("documents/paper.md.j2", quiz=quiz, version=version, student=student)


def paper_typst(quiz: Quiz, version: Version, student: Student | None, words: Templates) -> str:
    student = student and in_printable_script(student)
    return words.render("documents/paper.typ.j2", quiz=quiz, version=version, student=student)


def solutions(quiz: Quiz, version: Version, words: Templates) -> Document:
    markdown = words.render("documents/solutions.md.j2", quiz=quiz, version=version)
    footer = f"Solutions · Quiz {quiz.quiz} · Version {version.id}"
    return Document(quiz.title, markdown, figures_of(version), footer, quiz.paper)


def in_printable_script(student: Student) -> Student:
    """What no font can print is left out, for the student to write by hand."""
    from srmquiz.render.pdf import can_print

    id_, name = (
        text if can_print(text) else "" for text in map(printable, (student.id, student.name))
    )
    return Student(id_, name)

"""What could not be joined, and what else keeps a term's gradebook from being whole."""

from collections.abc import Iterator

from srmquiz.course.marking.results import Notice, NoticeKind
from srmquiz.course.term.overview import Term
from srmquiz.errors import excerpt
from srmquiz.render.templates import Templates


def problems_in(term: Term, templates: Templates) -> Iterator[Notice]:
    def notice(kind: NoticeKind, student: str, **facts: object) -> Notice:
        name = "documents/term_problems.txt.j2"
        words = templates.render(name, kind=kind, excerpt=excerpt, **facts)
        return Notice(kind, student, " ".join(words.split()))

    for sitting in term.sittings:
        if waiting := term.statuses(sitting)["provisional"]:
            yield notice("provisional", "", sitting=sitting, waiting=waiting)
        for record in sitting.record.students:
            if record.held:
                yield notice("held", record.student.id, sitting=sitting, who=record.student)
    people = [standing.person for standing in term.students]
    for person in people:
        if missing := [each.number for each in term.sittings if each.number not in person.records]:
            yield notice("unjoined", person.student.id, person=person, missing=missing)
    if by_name := [person.student for person in people if person.by_name]:
        yield notice("matched", "", students=by_name)

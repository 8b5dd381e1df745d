"""Finds which results, in different quizzes, are one student's. Two students are never merged."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import combinations, product

from srmquiz.course.inputs import register
from srmquiz.course.outputs.results_file import Record, StudentRecord
from srmquiz.quiz.model import Student

_LIKE_A_NUMBER = re.compile(r"#?[A-Za-z]{0,3}\d+[A-Za-z]?")


@dataclass(frozen=True, eq=False)
class Person:
    entries: tuple[tuple[int, StudentRecord], ...]
    """Each with its quiz's number."""
    by_name: bool = False
    """Whether a name is all that joins some of them."""
    rivals: list[Student] = field(default_factory=list)
    """Those who share an identifier or the name, but could not be shown to be the same."""

    @cached_property
    def student(self) -> Student:
        """The fullest account gives the id and the name."""

        def lacks(record: StudentRecord) -> tuple[bool, ...]:
            who = _as_known(record.student)
            return not _number(who), not record.on_roster, who.id == who.name, not who.name

        records = sorted((record for _, record in self.entries), key=lacks)
        best, *others = (_as_known(record.student) for record in records)
        return reduce(register.merged, [*others, best], best)

    @cached_property
    def records(self) -> dict[int, StudentRecord]:
        """By quiz. Work handed in under another identifier outweighs an absence."""
        return dict(sorted(self.entries, key=lambda each: (each[0], each[1].status != "absent")))


def people_in(quizzes: Sequence[Record]) -> list[Person]:
    """The surest identifiers join first, so the order of the quizzes does not matter."""
    people = [
        Person(((number, record),))
        for number, quiz in enumerate(quizzes, 1)
        for record in quiz.students
        if not record.held
    ]
    people = _joined(people, lambda who: [register.spelling_of(_number(who))])
    people = _joined(people, lambda who: map(register.spelling_of, register.identifiers_of(who)))
    people = _joined(people, lambda who: [who.canvas_id])
    people = _joined(people, lambda who: map(register.without_zeros, register.identifiers_of(who)))
    people = _joined(people, lambda who: [register.plain_name(who.name)], by_name=True)
    known = register.Register([each.student for each in people if not _is_bare(each.student)])

    def owner(who: Student) -> list[str]:
        """A handout with no name in it is known only by the name of its file."""
        found = known.find(who)[0] if _is_bare(who) else who
        return [found.id] if found else []

    return _joined(people, owner, by_name=True)


def _joined(
    people: list[Person], keys: Callable[[Student], Iterable[str]], by_name: bool = False
) -> list[Person]:
    """Those who share a key become one, provided that every two of them can be."""
    holders: dict[str, list[int]] = {}
    for index, person in enumerate(people):
        for key in dict.fromkeys(filter(None, keys(person.student))):
            holders.setdefault(key, []).append(index)
    now = dict(enumerate(people))
    places = {person: [index] for index, person in now.items()}
    for indices in holders.values():
        group = list(dict.fromkeys(now[index] for index in indices))
        if len(group) == 1:
            continue
        if any(_differ(one, other, by_name) for one, other in combinations(group, 2)):
            for person in group:
                person.rivals.append(next(each for each in group if each is not person).student)
            continue
        whole = Person(
            tuple(entry for person in group for entry in person.entries),
            by_name or any(person.by_name for person in group),
            [rival for person in group for rival in person.rivals],
        )
        places[whole] = [index for person in group for index in places[person]]
        now.update(dict.fromkeys(places[whole], whole))
    return list(dict.fromkeys(now.values()))


def _differ(one: Person, other: Person, by_name: bool) -> bool:
    for (quiz, first), (other_quiz, second) in product(one.entries, other.entries):
        if quiz == other_quiz and not (_explains(first, second) or _explains(second, first)):
            return True
    a, b = one.student, other.student
    numbers = [register.without_zeros(each) or each for each in (_number(a), _number(b))]
    # A student's email may change, but a name is too weak to outweigh that.
    weaker = [(a.email, b.email), (a.login, b.login), (a.canvas_id, b.canvas_id)]
    pairs = [numbers, *weaker] if by_name else [numbers]
    return not register.may_be_one_person(a, b) or any(
        x and y and register.spelling_of(x) != register.spelling_of(y) for x, y in pairs
    )


def _explains(stranger: StudentRecord, listed: StudentRecord) -> bool:
    """Whether one quiz may list a student twice: as absent, and as someone not on its roster."""
    return listed.status == "absent" and not stranger.on_roster


def _is_bare(student: Student) -> bool:
    return student == Student(student.id) and not student.id.isdigit()


def _as_known(student: Student) -> Student:
    """An id with nothing beside it may really be an email or a name."""
    if not _is_bare(student):
        return student
    if "@" in student.id:
        return Student(student.id, email=student.id)
    is_name = " " in student.id and not any(map(str.isdigit, student.id))
    return Student(student.id, name=student.id) if is_name else student


def _number(student: Student) -> str:
    """Nothing for an id that may be just the name of a file."""
    if "@" in student.number or (_is_bare(student) and not _LIKE_A_NUMBER.fullmatch(student.id)):
        return ""
    return student.number

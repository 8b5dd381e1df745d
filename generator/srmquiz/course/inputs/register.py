"""Finds who on a class list a response comes from."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from msgspec import structs

from srmquiz.course.inputs.senders import Senders, name_words
from srmquiz.errors import UserError, excerpt
from srmquiz.quiz.model import Student


def merged(known: Student, listed: Student) -> Student:
    """A later roster may know more, such as Canvas's numbers. The known id stands."""
    details = {field: value for field, value in structs.asdict(listed).items() if value}
    # An id that is a name, an email or a login must still be seen to be one.
    kept = {field: value for field, value in structs.asdict(known).items() if value == known.id}
    student = structs.replace(known, **details | kept)
    placed = ("", student.id, student.login, student.email)
    every = [*identifiers_of(known), *identifiers_of(listed)]
    others = dict.fromkeys(each for each in every if each not in placed)
    return structs.replace(student, other_ids=tuple(others))


def joined(roster: Sequence[Student], later: Sequence[Student]) -> list[Student]:
    """Everyone on either roster, once."""
    students = {folded(student.id): student for student in roster}
    for student, listed in zip(later, Register(roster).knows(later), strict=True):
        known = merged(listed, student) if listed else student
        students[folded(known.id)] = known
    return list(students.values())


def identifiers_of(student: Student) -> list[str]:
    """All but Canvas's id, which is a number of another kind and may equal someone's own."""
    return [student.number, student.login, student.email, *student.other_ids]


def spelling_of(identifier: str) -> str:
    return folded(identifier).removeprefix("#")


def may_be_one_person(one: Student, other: Student) -> bool:
    words, others = set(name_words(one.name)), set(name_words(other.name))
    return not words or not others or bool(words & others)


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def without_zeros(text: str) -> str:
    text = spelling_of(text)
    return text.lstrip("0") if text.isdigit() else ""


def plain_name(text: str) -> str:
    last, _, first = folded(text).partition(",")
    return re.sub(r"\W+", " ", f"{first} {last}").strip()


def _owner(known_id: str, rivals: list[Student]) -> Student:
    """Of several who might be one known student, only the one with that very id is."""
    if len(rivals) == 1:
        return rivals[0]
    for rival in rivals:
        if folded(rival.id) == folded(known_id):
            return rival
    raise UserError(
        f"{excerpt(rivals[0].id)} and {excerpt(rivals[1].id)} could both be the key's "
        f"{excerpt(known_id)}. In the roster, give that id to the one with the paper."
    )


class Register:
    """A match counts only if it is the only one, so that two students are never merged."""

    def __init__(self, students: Sequence[Student]) -> None:
        def index(spellings: Callable[[Student], Iterable[str]]) -> dict[str, list[Student]]:
            found: dict[str, list[Student]] = {}
            for student in students:
                for spelling in set(spellings(student)) - {""}:
                    found.setdefault(spelling, []).append(student)
            return found

        self._by_id = index(lambda student: [spelling_of(student.id)])
        self._by_identifier = index(lambda student: map(spelling_of, identifiers_of(student)))
        self._by_canvas_id = index(lambda student: [student.canvas_id])
        self._by_number = index(lambda student: map(without_zeros, identifiers_of(student)))
        self._by_name = index(lambda student: [plain_name(student.name)])
        holders = index(
            lambda student: map(spelling_of, [student.canvas_id, *identifiers_of(student)])
        )
        self._senders = Senders(students, holders)

    def knows(self, roster: Sequence[Student]) -> list[Student | None]:
        """Who each student of another roster is on this one, if anyone."""
        found = list(map(self._likeliest, roster))
        claims: dict[str, list[Student]] = {}
        for listed, known in zip(roster, found, strict=True):
            if known:
                claims.setdefault(known.id, []).append(listed)
        owners = {known_id: _owner(known_id, rivals) for known_id, rivals in claims.items()}
        return [
            known if known and owners[known.id] == listed else None
            for listed, known in zip(roster, found, strict=True)
        ]

    def _likeliest(self, listed: Student) -> Student | None:
        """A shared name is enough only where one of the two lists has nothing else."""
        if listed.id == listed.name:
            return self.find(listed)[0]
        holders = self._holders(listed)
        # Where they disagree the id decides, as a student's email may pass to another.
        known = _only(holders.get(listed.id) or _pointed_to(holders))
        known = known or _only(self._by_number.get(without_zeros(listed.number), []))
        namesakes = self._by_name.get(plain_name(listed.name), [])
        return known or next((each for each in namesakes if each.id == each.name), None)

    def find(self, who: Student) -> tuple[Student | None, str]:
        """The student, and what had to be overlooked to find them.

        An id that is nobody's is also tried as the name of a handed-in file.
        """
        holders = self._holders(who)
        unpadded = self._by_number.get(without_zeros(who.number), [])
        if unpadded and who.id not in holders:
            student = _only(_pointed_to(holders | {who.id: unpadded}))
            return student, "leading zeros" if student else ""
        if holders:
            student = _only(_pointed_to(holders))
            unknown_id = student and who.number and who.id not in holders
            return student, "the id" if unknown_id else ""
        for group, overlooked in self._last_resorts(who):
            if group:
                return (student, overlooked) if (student := _only(group)) else (None, "")
        return None, ""

    def _holders(self, who: Student) -> dict[str, list[Student]]:
        """For each identifier given that is on the roster, those who have it."""

        def alike(group: Iterable[Student]) -> list[Student]:
            return [student for student in group if may_be_one_person(who, student)]

        found = {}
        for identifier in filter(None, identifiers_of(who)):
            spelling = spelling_of(identifier)
            # The ids that we print on papers and in results come first.
            found[identifier] = (
                self._by_id.get(spelling)
                or self._by_identifier.get(spelling)
                or alike(self._by_canvas_id.get(spelling, []))
            )
        if who.canvas_id and not found.get(who.canvas_id):
            # A roster that did not show itself to be Canvas's has these as its ids.
            as_id = alike(self._by_id.get(who.canvas_id, []))
            found[who.canvas_id] = self._by_canvas_id.get(who.canvas_id) or as_id
        return {identifier: group for identifier, group in found.items() if group}

    def _last_resorts(self, who: Student) -> Iterator[tuple[Collection[Student], str]]:
        if who.id != who.name:
            yield self._by_name.get(plain_name(who.id), []), ""
        yield self._by_id.get(spelling_of(who.name), []), ""
        # A name does not outweigh a student number that is not on the list.
        if not who.number:
            other_detail = "the email address" if who.email else "the id"
            is_name_alone = who.id == who.name and not who.email
            yield self._by_name.get(plain_name(who.name), []), "" if is_name_alone else other_detail
        if who == Student(who.id):
            yield self._senders.canvas_sender(folded(who.id)), ""
            yield self._senders.mentioned(folded(who.id)), "the rest of the name"


def _pointed_to(holders: Mapping[str, list[Student]]) -> set[Student]:
    """Those who have every one of the identifiers: nobody, if two of them disagree."""
    groups = [set(group) for group in holders.values()]
    return set.intersection(*groups) if groups else set()


def _only(students: Collection[Student]) -> Student | None:
    return next(iter(students)) if len(students) == 1 else None

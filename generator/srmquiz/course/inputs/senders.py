"""Finds whose a handed-in file is, from a name such as `vanceora_5101_99123_hw1`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations_with_replacement

from srmquiz.quiz.model import Student

_FROM_CANVAS = re.compile(
    r"""
    (?P<name>[^_]+) _ (?:late_)?
    (?P<user>\d+) _     # Canvas's id for the student
    \d+ _               # its id for the upload, which says nothing about who sent it
    (?P<own_name>.*)    # what the student called the file
    """,
    re.VERBOSE,
)
_FROM_MOODLE = re.compile(r"(?P<name>[^_]+)_\d+_assignsubmission_.*")
_PIECE = re.compile(r"[^\s_,()\[\]-]+")
_MOST_PIECES = 40
# Anything shorter may be a year, a week or `hw1`.
_DISTINCTIVE_DIGITS, _DISTINCTIVE_CHARACTERS = 5, 4


def name_words(text: str) -> list[str]:
    """Without accents, which platforms drop from file names."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W\d_]+", "".join(c for c in decomposed if not unicodedata.combining(c)))


class Senders:
    """Every stem that it is given is in lower case, as are the identifiers in `holders`."""

    def __init__(self, students: Sequence[Student], holders: Mapping[str, list[Student]]) -> None:
        self._students, self._holders = students, holders

    @cached_property
    def _names(self) -> dict[Student, set[str]]:
        return {student: set(name_words(student.name)) for student in self._students}

    def canvas_sender(self, stem: str) -> list[Student]:
        canvas = _FROM_CANVAS.fullmatch(stem)
        return [s for s in self._students if s.canvas_id == canvas["user"]] if canvas else []

    def mentioned(self, stem: str) -> set[Student]:
        """Everyone whom the name points to. A number that may mean something else does not."""
        if moodle := _FROM_MOODLE.fullmatch(stem):
            return self._called(moodle["name"])
        if canvas := _FROM_CANVAS.fullmatch(stem):
            held = self._identifiers_in(f"{canvas['user']} {canvas['own_name']}")
            return {student for _, student in held if _bears_name(canvas["name"], student)}
        found = {
            student
            for identifier, student in self._identifiers_in(stem)
            if self._is_distinctive(identifier)
            or _bears_name(stem.replace(identifier, " "), student)
        }
        if len(found) != 1:
            return found
        # Someone else's full name beside an identifier casts doubt on it.
        words = set(name_words(stem))
        named = {student for student, name in self._names.items() if name and name <= words}
        return found if found & named else found | named

    def _identifiers_in(self, text: str) -> list[tuple[str, Student]]:
        pieces = list(_PIECE.finditer(text))[:_MOST_PIECES]
        spans = combinations_with_replacement(pieces, 2)
        runs = [text[first.start() : last.end()] for first, last in spans]
        return [(run, student) for run in runs for student in self._holders.get(run, [])]

    def _is_distinctive(self, identifier: str) -> bool:
        if identifier.isdigit():
            return len(identifier) >= _DISTINCTIVE_DIGITS
        is_a_name = any(identifier in name for name in self._names.values())
        return len(identifier) >= _DISTINCTIVE_CHARACTERS and not is_a_name

    def _called(self, name: str) -> set[Student]:
        words = set(name_words(name))
        return {student for student, own in self._names.items() if words and own == words}


def _bears_name(text: str, student: Student) -> bool:
    """Whether the text has one of the student's names, or two of them run together."""
    names = [word for word in name_words(student.name) if len(word) > 1]
    spellings = {*names, *(first + second for first in names for second in names)}
    return not spellings.isdisjoint(name_words(text))

"""Recognises what each column of a roster or a response sheet holds, from its heading."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from srmquiz.errors import UserError, excerpt
from srmquiz.files.tables import Row
from srmquiz.quiz.model import Student

_STUDENT_NUMBER = "(?:your )?(?:student|candidate|matriculation) ?(?:id|id number|number|no|num)"
_STUDENT_NUMBER_ABROAD = (
    "matrikel ?(?:nummer|nr)|studentnummer|matr[ií]cula|matricola|numéro (?:d )?étudiant"
)
# Within a role, the earlier headings are trusted first.
_HEADINGS = {
    "id": (
        r"sis (?:user )?id|org ?defined ?id",
        f"{_STUDENT_NUMBER}|sid|id ?number|{_STUDENT_NUMBER_ABROAD}",
        r"custom ?id|external ?id|user ?id",
    ),
    "other id": ("integration id|identifier",),
    "bare id": ("id",),
    "student": ("students?|candidate",),
    "login": (r"sis login id|user ?name|login|net ?id|login id|benutzername|anmeldename",),
    "email": (r"(?:your |student )?e ?mail(?: address| adresse)?",),
    "name": (r"(?:your |student |full |your full )?name|nom|nombre|nome|naam",),
    "first": (r"(?:first|given) ?name|first|forename|vorname|prénom|voornaam",),
    "last": (
        r"(?:last|family) ?name|last|surname|nachname|nom de famille|apellidos?|cognome"
        r"|sobrenome|achternaam",
    ),
    "version": (r"(?:quiz |paper |test |exam )?version|paper", r"key ?version"),
    "quiz": (r"quiz(?: ?code)?",),
    "section": ("section",),
    "status": ("status",),
    "forms": ("start time|completion time",),
}
_ROLE_PATTERNS = [
    (role, rank, re.compile(pattern))
    for role, patterns in _HEADINGS.items()
    for rank, pattern in enumerate(patterns)
]
_PART = re.compile(
    r"""
    (?: (?:q|question|part|stu|answer|ans|no|\#) [ ._\#-]* )?  # a word before the number
    0* (?P<number> \d{1,3} )
    (?P<letter> [._-]?[a-z] | \ ?\([a-z]\) | \ [a-z]$ )?       # 3a, 3(a), or 3 a and no more
    [.):]* (?: $ | \  )                                        # the end of the part's id
    (?P<rest> .* )
    """,
    re.VERBOSE | re.DOTALL,
)
_NOT_AN_ANSWER = re.compile(
    r"""
      .* \[ (?:score|feedback) \]                                       # from Google Forms
    | \(? (?:score|weight|points?|marks?|feedback|correct\ response) \)?  # Q1 Score, Q1 (points)
    """,
    re.VERBOSE | re.DOTALL,
)
_NOT_OF_AN_ID = re.compile(
    r"""
      ^ \# (?=\S+$)   # Brightspace's prefix
    | ^ ' (?=\d)      # what keeps a number as text in a spreadsheet
    | (?<=\d) \.0 $   # what a spreadsheet adds to a number
    """,
    re.VERBOSE,
)


def _plain(heading: str) -> str:
    words = re.findall(r"[^\W_]+", heading[:200].casefold().replace("#", " number"))
    return re.sub("^(?:what is|enter) (?:the )?", "", " ".join(words))


def role_of(heading: str) -> tuple[str, int] | None:
    plain = _plain(heading)
    for role, rank, pattern in _ROLE_PATTERNS:
        if pattern.fullmatch(plain):
            return role, rank
    return None


def part_named(heading: str) -> str | None:
    """
    >>> [part_named(h) for h in ("Q3(a)", "3. A run starts", "Stu12", "Question 1 Score")]
    ['3a', '3', '12', None]
    """
    match = _PART.fullmatch(heading.strip().casefold())
    if not match or _NOT_AN_ANSWER.fullmatch(match["rest"].strip("- ")):
        return None
    return match["number"] + (match["letter"] or "").strip(" ._-()")


@dataclass(frozen=True)
class People:
    """The columns that say who a row is, and which paper they had."""

    columns: dict[str, list[int]]

    @classmethod
    def of(cls, header: Sequence[str], from_canvas: bool = False) -> "People":
        ranked = [(found, index) for index, cell in enumerate(header) if (found := role_of(cell))]
        columns: dict[str, list[int]] = {}
        for (role, _), index in sorted(ranked):
            columns.setdefault(role, []).append(index)
        bare, student = columns.pop("bare id", []), columns.pop("student", [])
        if from_canvas or any("sis" in _plain(cell).split() for cell in header):
            columns["canvas"], bare = bare, []
        elif "forms" in columns or "id" in columns:
            # Microsoft Forms numbers its rows under "ID".
            bare = []
        ids = columns.get("id", []) + bare
        if (ids or "canvas" in columns) and not {"name", "first", "last"} & set(columns):
            columns["name"], student = student, []
        columns["id"] = columns.get("id", []) + student + bare
        return cls(columns)

    @property
    def identify_anyone(self) -> bool:
        roles = ("id", "login", "email", "name", "last", "canvas")
        return any(self.columns.get(role) for role in roles)

    def cell(self, row: Row, role: str) -> str:
        values = (row[column] for column in self.columns.get(role, []))
        return next((value for value in values if value.casefold() not in ("", "anonymous")), "")

    def student(self, row: Row) -> Student:
        roles = ("id", "other id", "login", "email")
        every = [row[at] for role in roles for at in self.columns.get(role, [])]
        number, login, *every = (
            _NOT_OF_AN_ID.sub("", cell)
            for cell in (self.cell(row, "id"), self.cell(row, "login"), *every)
        )
        name, canvas_id = self._name(row), self.cell(row, "canvas")
        email = self.cell(row, "email") or (login if "@" in login else "")
        placed = ("", "anonymous", number, login, email, name)
        return Student(
            id=number or login or email or canvas_id or name,
            name=name,
            email=email,
            canvas_id=canvas_id,
            section=self.cell(row, "section"),
            login="" if login == number else login,
            other_ids=tuple(dict.fromkeys(each for each in every if each not in placed)),
        )

    def _name(self, row: Row) -> str:
        """`Name` is the surname beside `Vorname`, and `Nombre` the first beside `Apellidos`."""
        name, first, last = (self.cell(row, role) for role in ("name", "first", "last"))
        if not name:
            name = f"{first} {last}"
        elif bool(first) != bool(last) and (first or last) not in name:
            name = f"{first} {name} {last}"
        return " ".join(name.split())


@dataclass(frozen=True)
class ColumnMap:
    """The instructor's word on which column is which part, where the headings do not say."""

    pairs: Mapping[str, str]
    """By the heading as it was given, and by the part that it names: Q4 is also Question 4."""
    in_order: bool

    def part_of(self, heading: str) -> str | None:
        named = part_named(heading)
        return self.pairs.get(heading.casefold().strip()) or self.pairs.get(named or "", named)

    def answer_columns(self, header: Sequence[str], ids: Sequence[str]) -> dict[str, int]:
        found = [(part, index) for index, cell in enumerate(header) if (part := self.part_of(cell))]
        if self.in_order:
            if len(found) < len(ids):
                raise UserError(f"There are {len(found)} numbered columns for {len(ids)} parts.")
            numbers = {int(part): index for part, index in found if part.isdigit()}
            if len(numbers) < len(found):
                raise UserError(
                    "--in-order needs columns that are numbered once each, without letters."
                )
            return {part: numbers[n] for part, n in zip(ids, sorted(numbers), strict=False)}
        columns: dict[str, int] = {}
        for part, index in found:
            if columns.setdefault(part, index) != index and part in ids:
                raise UserError(
                    f"Two columns hold part {part}: {excerpt(header[columns[part]])} and "
                    f"{excerpt(header[index])}. Rename one, or say which is which with --column."
                )
        if missing := [part for part in ids if part not in columns]:
            raise UserError(
                f"There is no column for part {', '.join(missing)}. Give a mapping such as "
                f'--column "Q4={missing[0]}", or --in-order if Q1, Q2, ... are the parts in turn.'
            )
        return {part: columns[part] for part in ids}


def read_column_map(pairs: Sequence[str], in_order: bool, ids: Sequence[str]) -> ColumnMap:
    mapping = {}
    for pair in pairs:
        heading, _, part = (piece.strip().casefold() for piece in pair.rpartition("="))
        if not heading or part not in ids:
            raise UserError(
                f"Write --column as HEADING=PART, with one of the parts {', '.join(ids)}."
            )
        mapping[heading] = part
        if named := part_named(heading):
            mapping.setdefault(named, part)
    return ColumnMap(mapping, in_order)

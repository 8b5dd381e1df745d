"""A quiz, whole: grading and export need nothing but these. Wording is Markdown with LaTeX."""

import re
from fractions import Fraction
from typing import Literal, TypeAlias

from msgspec import Struct, structs

from srmquiz.answers.kinds import AnswerSpec
from srmquiz.exact.grammar import read_rational
from srmquiz.exact.storage import Stored, restore_exact
from srmquiz.exact.surd import Exact
from srmquiz.quiz.definitions import paragraphs
from srmquiz.quiz.figures import Figure, StemFigure
from srmquiz.quiz.pictures import address_of

FORMAT = 2
"""Format 2 only adds fields to format 1, so both are read alike."""
QUIZ_CODE = r"(?:[A-Za-z]\d){2}[A-Za-z]"
LETTERS = "ABCDE"
"""Of a question that we draw."""
OWN_LETTERS = "ABCDEFGH"
"""An instructor's own question has the first two or more, or no options."""
OWN_TOPIC = "own"
SLIP = "slip"
"""Stands for the mistake behind a wrong option that no named mistake gives."""

Style: TypeAlias = Literal["choice", "typed"]
Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
PaperSize: TypeAlias = Literal["letter", "a4"]


def version_id(index: int) -> str:
    """
    >>> [version_id(index) for index in (0, 25, 26, 702)]
    ['A', 'Z', 'AA', 'AAA']
    """
    higher, letter = divmod(index, 26)
    return (version_id(higher - 1) if higher else "") + chr(ord("A") + letter)


class Choice(Struct, frozen=True, omit_defaults=True):
    letter: str
    text: str
    value: Stored
    """None on a range, and on a wrong "none of the above"."""
    mistake: str | None
    """None on the right option."""
    also: tuple[str, ...] = ()
    """Further mistakes that it shows."""
    diagnosis: str = ""
    combined: bool = False
    """Whether it takes `mistake` and `also` together. Format 1 does not say."""
    rivals: tuple[str, ...] = ()
    """Less likely mistakes, any one of which leads here too."""
    range: tuple[str | None, str | None] | None = None
    """At least the first, and less than the second. None is an open end."""

    def holds(self, number: Exact) -> bool:
        """Whether it is a range with this number in it."""
        if self.range is None:
            return False
        low, high = self.range
        return (low is None or restore_exact(low) <= number) and (
            high is None or number < restore_exact(high)
        )

    @property
    def mistakes(self) -> tuple[str, ...]:
        return (self.mistake, *self.also) if self.mistake else ()


class WrongAnswer(Struct, frozen=True):
    """What one named mistake yields on this question's data."""

    mistake: str
    value: Stored
    diagnosis: str


class Prompts(Struct, frozen=True, omit_defaults=True):
    choice: str
    typed: str
    by_hand: str = ""
    """`typed` without the rules for typing, where that differs. Format 1 has none."""


class Part(AnswerSpec, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    marks: int | str
    """A whole number, or a fraction such as "2/5"."""
    style: Style
    iteration: int | None = None
    value: Stored
    answer: str
    prompts: Prompts
    choices: tuple[Choice, ...]
    mistaken: tuple[WrongAnswer, ...]
    follows: tuple[str, ...] = ()

    @property
    def worth(self) -> Fraction:
        return (
            Fraction(self.marks)
            if isinstance(self.marks, int)
            else read_rational(self.marks, "marks")
        )

    @property
    def key(self) -> object:
        return self.answer_kind.restore(self.value)

    def is_value(self, value: object, stored: Stored) -> bool:
        """Whether a student's value is one that the key stores, to the places asked for."""
        kind = self.answer_kind
        return stored is not None and kind.close(value, kind.restore(stored))

    @property
    def mistakes(self) -> set[str]:
        """The names of those that it can recognise."""
        offered = {name for choice in self.choices for name in choice.mistakes}
        return offered | {wrong.mistake for wrong in self.mistaken}

    def invites(self, mistake: str) -> bool:
        """Whether a student who makes it finds an option, or types an answer that is known."""
        if self.style == "typed":
            return any(wrong.mistake == mistake for wrong in self.mistaken)
        return any(mistake in choice.mistakes for choice in self.choices)

    @property
    def prompt(self) -> str:
        return self.prompts.choice if self.style == "choice" else self.prompts.typed

    @property
    def prompt_by_hand(self) -> str:
        return (self.style == "typed" and self.prompts.by_hand) or self.prompt

    @property
    def is_rounded(self) -> bool:
        return any(spec.places for spec in (self, *self.fields))

    @property
    def is_own(self) -> bool:
        """Whether the instructor wrote it, so that it has one style and knows no mistakes."""
        return self.asks == OWN_TOPIC

    @property
    def letters(self) -> str:
        return "".join(choice.letter for choice in self.choices)

    @property
    def right_choice(self) -> Choice:
        return next(choice for choice in self.choices if choice.mistake is None)

    @property
    def letter(self) -> str:
        """The "a" of "3a"; empty where the question has one part."""
        return self.id.lstrip("0123456789")


def restyled(part: Part, style: Style) -> Part:
    if style == part.style or part.is_own:
        return part
    typed = part.answer_kind.typed(part.key)
    return structs.replace(
        part, style=style, answer=typed if style == "typed" else part.right_choice.letter
    )


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    topic: str
    form: str
    outcome: str
    difficulty: Difficulty
    passes: int
    """How many times a student must assign the points."""
    work_seconds: int = 0
    """An estimate of the time that it takes by hand. Format 1 has none."""
    givens: dict[str, Stored]
    conventions: tuple[str, ...]
    """Names in the quiz's `conventions`."""
    stem: str
    parts: tuple[Part, ...]
    hints: tuple[str, ...]
    solution: str
    figures: tuple[Figure, ...]
    """Of the solution."""
    stem_figures: tuple[StemFigure, ...] = ()
    pictures: tuple[bytes, ...] = ()
    """An instructor's own, as PNG. Only the copy in the quiz's plan has them."""

    @property
    def worth(self) -> Fraction:
        return sum((part.worth for part in self.parts), Fraction(0))

    @property
    def figures_shown(self) -> dict[str, Figure]:
        """The stem's figures, by the address that it gives each."""
        return {each.address: each.figure for each in self.stem_figures}

    @property
    def stem_as_text(self) -> str:
        texts = {each.address: each.as_text for each in self.stem_figures}
        return re.sub(r"!\[.*\]\((.*)\)", lambda image: texts.get(image[1], image[0]), self.stem)

    @property
    def ranks_its_mistakes(self) -> bool:
        """Whether `mistaken` has the likeliest first, as in every question made since format 1."""
        return self.work_seconds > 0


class Student(Struct, frozen=True, omit_defaults=True):
    id: str
    """The student number or, failing that, the login, email, Canvas id or name."""
    name: str = ""
    email: str = ""
    canvas_id: str = ""
    """Canvas's own number, its `ID` column. It is never a `SIS User ID`."""
    section: str = ""
    login: str = ""
    """Left empty where it only repeats the student number."""
    other_ids: tuple[str, ...] = ()
    """The roster's further identifiers, which serve only to recognise the student."""

    @property
    def number(self) -> str:
        """The institution's student number, or nothing if the id is only a stand-in for one."""
        return "" if self.id in (self.login, self.email, self.canvas_id, self.name) else self.id


class Version(Struct, frozen=True, omit_defaults=True):
    id: str
    student: str | None
    """Its one owner, where a roster has a version each. `Quiz.papers` says who sits what."""
    questions: tuple[Question, ...]
    plan: tuple["Slot", ...] = ()
    """Its own, in place of the quiz's, where it aims at its student's own mistakes."""

    @property
    def parts(self) -> list[Part]:
        return [part for question in self.questions for part in question.parts]

    @property
    def figures_shown(self) -> dict[str, Figure]:
        return {address: f for each in self.questions for address, f in each.figures_shown.items()}

    @property
    def worth(self) -> Fraction:
        return sum((question.worth for question in self.questions), Fraction(0))


class Paper(Struct, frozen=True):
    """What one person is handed."""

    version: Version
    student: Student | None


class Slot(Struct, frozen=True, kw_only=True):
    """What one question has in common in every version, so that all are the same work."""

    topic: str
    form: str
    difficulty: Difficulty
    style: Style
    dim: int
    size: int
    k: int
    marks: str | None = None
    """For the whole question. Without it, each part is worth 1."""
    tempting: str | None = None
    """A mistake that the question should invite."""
    draw: str = ""
    """With the quiz's seed and the version, it seeds the question. In format 1 its number does."""
    setting: int = 0
    """Which story to tell, counted from the version's first."""
    space: int = 0
    """Room for working, in millimetres."""
    given: dict[str, Stored] | None = None
    """The instructor's own data, as the topic's subject has read them."""
    written: Question | None = None
    """The instructor's own question, whose parts have yet to take its number."""


class Words(Struct, frozen=True, kw_only=True):
    """The instructor's choice among words that mean the same."""

    term: Literal["center", "centre", "centroid"] = "center"
    spelling: Literal["us", "uk"] = "us"
    scored_in: Literal["marks", "points"] = "marks"


USUAL_WORDS = Words()


class Quiz(Struct, frozen=True, kw_only=True):
    format: int
    quiz: str
    seed: int
    title: str
    instructions: str
    paper: PaperSize
    course: str = ""
    date: str = ""
    words: Words = USUAL_WORDS
    closed_book: bool = False
    """Whether the papers leave out the definitions."""
    conventions: dict[str, str]
    mistakes: dict[str, str]
    """A one-line description of each mistake that the questions name."""
    plan: tuple[Slot, ...]
    roster: tuple[Student, ...]
    deal: dict[str, tuple[str, ...]] = {}
    """Where the roster shares a few versions: by each one's id, the ids of its students."""
    versions: tuple[Version, ...]

    @property
    def papers(self) -> list[Paper]:
        """Those of the roster, in its order, where it was dealt; then one of each other version."""
        students: dict[str | None, Student] = {student.id: student for student in self.roster}
        shared = {id_: v for v in self.versions for id_ in self.deal.get(v.id, ())}
        return [
            *(Paper(shared[each.id], each) for each in self.roster if each.id in shared),
            *(Paper(v, students.get(v.student)) for v in self.versions if v.id not in self.deal),
        ]

    @property
    def pictures(self) -> dict[str, bytes]:
        """The instructor's own, by the address that the Markdown gives each."""
        written = (slot.written for slot in self.plan if slot.written)
        return {address_of(png): png for question in written for png in question.pictures}

    def version_named(self, text: str) -> Version | None:
        """By its letters, or by its number as a scanner gives it."""
        name = text.strip().upper().removeprefix("VERSION").strip(" .()")
        if name.isdecimal() and len(name) < 6:
            index = int(name) - 1
        else:
            index = sum((ord(c) - ord("A") + 1) * 26**i for i, c in enumerate(name[:-5:-1])) - 1
        found = self.versions[index] if 0 <= index < len(self.versions) else None
        return found if found and (name.isdecimal() or found.id == name) else None

    def conventions_on_paper(self, *questions: Question) -> list[str]:
        """What students have before them when they sit it."""
        return [] if self.closed_book else self.conventions_for(*questions)

    def conventions_for(self, *questions: Question) -> list[str]:
        needed = {name for question in questions for name in question.conventions}
        return paragraphs(text for name, text in self.conventions.items() if name in needed)

"""Marks one question. Grading a class and practising alone both come here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from srmquiz.exact.grammar import Unreadable
from srmquiz.grading.follow_through import followed
from srmquiz.grading.reading import chosen, typed_readings
from srmquiz.quiz.model import SLIP, Choice, Part, Question
from srmquiz.render.templates import templates

Status: TypeAlias = Literal["correct", "follow_through", "wrong", "blank", "review", "overridden"]


@dataclass(frozen=True)
class Mark:
    id: str
    given: str
    status: Status
    marks: Fraction = Fraction(0)
    mistakes: tuple[str, ...] = ()
    diagnosis: str = ""
    """Markdown."""
    cause: str = ""
    """Plain text: why it is for review, or how it was overridden."""
    carried: Sequence[object] = ()
    """The values that the student may have gone on with, where they are not the key's."""


def mark_question(question: Question, answers: Mapping[str, str]) -> list[Mark]:
    marks: list[Mark] = []
    for part in question.parts:
        marks.append(mark_part(question, part, answers.get(part.id, ""), marks))
    return marks


def mark_part(question: Question, part: Part, given: str, earlier: Sequence[Mark] = ()) -> Mark:
    given = given.strip()
    if not given:
        return Mark(part.id, given, "blank")
    rubric = _Rubric(question, part, given)
    try:
        return rubric.choice() if part.style == "choice" else rubric.typed(earlier)
    except Unreadable as why:
        return Mark(part.id, given, "review", cause=str(why))


def meanings(question: Question, part: Part, given: str) -> Sequence[object]:
    """The values that an answer stands for, or the letter of its option."""
    if part.style == "typed":
        return [reading.value for reading in typed_readings(question, part, given.strip())]
    return [chosen(question, part, given.strip()).letter]


class _Rubric:
    def __init__(self, question: Question, part: Part, given: str) -> None:
        self.question, self.part, self.given = question, part, given

    def choice(self) -> Mark:
        choice = chosen(self.question, self.part, self.given)
        return self.correct() if choice.mistake is None else self.wrong_option(choice)

    def typed(self, earlier: Sequence[Mark]) -> Mark:
        part = self.part
        readings = typed_readings(self.question, part, self.given)
        values = [reading.value for reading in readings]
        if self.agree(values, [part.key]):
            return self.correct()
        sources = [mark for mark in earlier if mark.id in part.follows]
        if exact := self.agree(values, self.following(sources)):
            return Mark(part.id, self.given, "follow_through", part.worth, carried=values + exact)
        if not all(reading.plain for reading in readings):
            raise Unreadable("it is neither clearly right nor in the form asked for")
        wrong = self.wrong_value(values)
        for mark in sources:
            if mark.status == "review" and not wrong.mistakes:
                raise Unreadable(f"it may follow from part {mark.id}, which is for review")
        return wrong

    def agree(self, values: Sequence[object], right: Sequence[object]) -> list[object]:
        """The right values that the answer gives, provided that it does so however it is read."""
        close = self.part.answer_kind.close
        matches = [[each for each in right if close(value, each)] for value in values]
        if any(matches) and not all(matches):
            raise Unreadable("it reads in more than one way, and only some of them are right")
        return matches[0]

    def following(self, sources: Sequence[Mark]) -> list[object]:
        if not any(mark.carried for mark in sources):
            return []
        parts = {part.id: part for part in self.question.parts}
        carried = {}
        for mark in sources:
            source = parts[mark.id]
            if mark.carried or mark.marks == source.worth:
                # A right answer stands for its exact value.
                carried[source.asks] = mark.carried or [source.key]
        return followed(self.question, self.part, carried)

    def correct(self) -> Mark:
        return Mark(self.part.id, self.given, "correct", self.part.worth)

    def wrong_option(self, choice: Choice) -> Mark:
        mistakes = tuple(name for name in choice.mistakes if name != SLIP)
        return Mark(self.part.id, self.given, "wrong", Fraction(0), mistakes, choice.diagnosis)

    def wrong_value(self, values: Sequence[object]) -> Mark:
        part, kind = self.part, self.part.answer_kind

        def gives(stored: object) -> bool:
            return any(part.is_value(value, stored) for value in values)

        found = [wrong for wrong in part.mistaken if gives(wrong.value)]
        mistakes = tuple(dict.fromkeys(wrong.mistake for wrong in found))
        sentences = list(dict.fromkeys(wrong.diagnosis for wrong in found))
        if len(sentences) > 1 and part.kind != "statements":
            diagnosis = _say("several", sentences)
        elif sentences:
            diagnosis = " ".join(sentences)
        elif miss := kind.near_miss(values[0], part.key):
            diagnosis = _say(miss.reason, miss)
        elif option := next((each for each in part.choices if gives(each.value)), None):
            mistakes, diagnosis = self.wrong_option(option).mistakes, option.diagnosis
        else:
            diagnosis = ""
        carried = [*values, *(kind.restore(wrong.value) for wrong in found)]
        return Mark(part.id, self.given, "wrong", Fraction(0), mistakes, diagnosis, carried=carried)


def _say(macro: str, *facts: object) -> str:
    return templates().say("marking.md.j2", macro, *facts)

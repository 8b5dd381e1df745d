"""Marks one question. Grading a class and practising alone both come here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, TypeAlias

from srmquiz.exact.grammar import Unreadable
from srmquiz.grading.diagnosing import Diagnoser, Diagnosis, mistakes_giving, of_option
from srmquiz.grading.reading import AnswerReader, QuantityFinder
from srmquiz.quiz.model import Choice, Part, Question
from srmquiz.quiz.quantity import EarlierAnswers
from srmquiz.render.templates import Templates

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
    ambiguous: bool = False
    """Whether more than one mistake would explain it, so that none is certain."""


@dataclass(frozen=True)
class Marker:
    quantity: QuantityFinder
    templates: Templates
    descriptions: Mapping[str, str] = field(default_factory=dict)
    """A line for each mistake, as a quiz holds them."""

    def question(self, question: Question, answers: Mapping[str, str]) -> list[Mark]:
        marks: list[Mark] = []
        for part in question.parts:
            marks.append(self.part(question, part, answers.get(part.id, ""), marks))
        return marks

    def part(
        self, question: Question, part: Part, given: str, earlier: Sequence[Mark] = ()
    ) -> Mark:
        given = given.strip()
        if not given:
            return Mark(part.id, given, "blank")
        reader = AnswerReader(question, part, self.quantity)
        try:
            if part.style == "choice":
                return _mark_of_option(part, given, reader.chosen(given))
            if pasted := reader.pasted_range(given):
                return _mark_of_option(part, given, pasted)
            return self._typed(reader, given, [mark for mark in earlier if mark.id in part.follows])
        except Unreadable as why:
            return Mark(part.id, given, "review", cause=str(why))

    def option(self, part: Part, given: str, letter: str) -> Mark:
        """A typed part that was offered as options. Later parts follow from the one chosen."""
        choice = part.choices[part.letters.index(letter)]
        mark = _mark_of_option(part, given, choice)
        if mark.status == "correct" or choice.value is None:
            return mark
        return replace(mark, carried=[part.answer_kind.restore(choice.value)])

    def meanings(self, question: Question, part: Part, given: str) -> Sequence[object]:
        """The values that an answer stands for, or the letter of its option."""
        reader = AnswerReader(question, part, self.quantity)
        if part.style == "typed":
            return [reading.value for reading in reader.typed(given.strip())]
        return [reader.chosen(given.strip()).letter]

    def _typed(self, reader: AnswerReader, given: str, sources: Sequence[Mark]) -> Mark:
        part, readings = reader.part, reader.typed(given)
        values = [reading.value for reading in readings]
        if _agreeing(part, values, [part.key]):
            return Mark(part.id, given, "correct", part.worth)
        if exact := _agreeing(part, values, self._following(reader.question, part, sources)):
            return Mark(part.id, given, "follow_through", part.worth, carried=values + exact)
        if not all(reading.plain for reading in readings):
            raise Unreadable("it is neither clearly right nor in the form asked for")
        wrong = self._wrong(reader.question, part, given, values)
        for mark in sources:
            if mark.status == "review" and not wrong.mistakes:
                raise Unreadable(f"it may follow from part {mark.id}, which is for review")
        return wrong

    def _following(self, question: Question, part: Part, sources: Sequence[Mark]) -> list[object]:
        """What the part's answer would be, given the student's own earlier ones."""
        quantity = self.quantity(part) if any(mark.carried for mark in sources) else None
        if quantity is None:
            return []
        parts = {each.id: each for each in question.parts}
        carried = {}
        for mark in sources:
            source = parts[mark.id]
            if mark.carried or mark.marks == source.worth:
                # A right answer stands for its exact value.
                carried[source.asks] = mark.carried or [source.key]
        return list(quantity.follow(question, part, EarlierAnswers(carried)))

    def _wrong(self, question: Question, part: Part, given: str, values: Sequence[object]) -> Mark:
        kind, found = part.answer_kind, mistakes_giving(part, values)
        if found:
            diagnosis = Diagnoser(self.templates, self.descriptions).of_value(question, part, found)
        elif miss := kind.near_miss(values[0], part.key):
            diagnosis = Diagnosis(self.templates.say("marking.md.j2", miss.reason, miss))
        else:
            options = (c for c in part.choices for value in values if part.is_value(value, c.value))
            diagnosis = next((of_option(part, option) for option in options), Diagnosis())
        carried = [*values, *(kind.restore(wrong.value) for wrong in found)]
        return _wrong_mark(part, given, diagnosis, carried)


def _mark_of_option(part: Part, given: str, choice: Choice) -> Mark:
    if choice.mistake is None:
        return Mark(part.id, given, "correct", part.worth, diagnosis=choice.diagnosis)
    return _wrong_mark(part, given, of_option(part, choice))


def _wrong_mark(part: Part, given: str, why: Diagnosis, carried: Sequence[object] = ()) -> Mark:
    return Mark(
        part.id,
        given,
        "wrong",
        mistakes=why.mistakes,
        diagnosis=why.text,
        carried=carried,
        ambiguous=why.ambiguous,
    )


def _agreeing(part: Part, values: Sequence[object], right: Sequence[object]) -> list[object]:
    """The right values that an answer gives, provided that it does so however it is read."""
    matches = [[each for each in right if part.answer_kind.close(value, each)] for value in values]
    if any(matches) and not all(matches):
        raise Unreadable("it reads in more than one way, and only some of them are right")
    return matches[0]

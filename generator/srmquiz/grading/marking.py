"""Marks one question. Grading a class and practising alone both come here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from srmquiz.exact.grammar import Unreadable
from srmquiz.grading.choices import chosen, printed_as
from srmquiz.grading.follow_through import followed
from srmquiz.grading.reading import Context, readings
from srmquiz.quiz.model import SLIP, Choice, Part, Question
from srmquiz.quiz.values import Unordered, Value, close, restore, restore_numbers

Status: TypeAlias = Literal["correct", "follow_through", "wrong", "blank", "review", "overridden"]


@dataclass(frozen=True)
class Mark:
    id: str
    given: str
    status: Status
    marks: Fraction = Fraction(0)
    mistakes: tuple[str, ...] = ()
    diagnosis: str = ""
    """Markdown, from the key."""
    cause: str = ""
    """Plain text: why it is for review, or how it was overridden."""
    carried: Sequence[Value] = ()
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


def meanings(question: Question, part: Part, given: str) -> Sequence[Value]:
    """The values that an answer stands for, in either style."""
    rubric = _Rubric(question, part, given.strip())
    if part.style == "typed":
        return rubric.values()
    return [chosen(part, rubric.context, rubric.given).letter]


class _Rubric:
    def __init__(self, question: Question, part: Part, given: str) -> None:
        self.question, self.part, self.given = question, part, given

    @cached_property
    def context(self) -> Context:
        givens = self.question.givens
        return Context(
            restore_numbers(givens.get("points", [])),
            restore(self.part, self.part.value),
            givens.get("cluster"),
            givens.get("sought", True),
        )

    def choice(self) -> Mark:
        by_letter = next((c for c in self.part.choices if c.letter == self.given.upper()), None)
        choice = by_letter or chosen(self.part, self.context, self.given)
        return self.correct() if choice.mistake is None else self.wrong_option(choice)

    def values(self) -> Sequence[Value]:
        try:
            return readings(self.part, self.context, self.given)
        except Unreadable:
            pasted = printed_as(self.part, self.given)
            if pasted is None or pasted.value is None:
                raise
            return [restore(self.part, pasted.value)]

    def typed(self, earlier: Sequence[Mark]) -> Mark:
        values = self.values()
        if self.agree(values, [self.context.key]):
            return self.correct()
        if exact := self.agree(values, self.following(earlier)):
            return Mark(
                self.part.id,
                self.given,
                "follow_through",
                self.part.worth,
                carried=[*values, *exact],
            )
        wrong = self.wrong_value(values)
        for mark in earlier:
            if mark.status == "review" and mark.id in self.part.follows and not wrong.mistakes:
                raise Unreadable(f"it may follow from part {mark.id}, which is for review")
        return wrong

    def agree(self, values: Sequence[Value], right: Sequence[Value]) -> list[Value]:
        """The right values that the answer gives, provided that it does so however it is read."""
        matches = [[each for each in right if close(self.part, value, each)] for value in values]
        if any(matches) and not all(matches):
            raise Unreadable("it reads in more than one way, and only some of them are right")
        return matches[0]

    def following(self, earlier: Sequence[Mark]) -> list[Value]:
        parts = {part.id: part for part in self.question.parts}
        marks = [mark for mark in earlier if mark.id in self.part.follows]
        if not any(mark.carried for mark in marks):
            return []
        # A right answer stands for its exact value.
        carried = {
            part.asks: mark.carried or [restore(part, part.value)]
            for mark in marks
            for part in [parts[mark.id]]
            if mark.carried or mark.status == "correct"
        }
        return followed(self.question, self.part, carried)

    def correct(self) -> Mark:
        return Mark(self.part.id, self.given, "correct", self.part.worth)

    def wrong_option(self, choice: Choice) -> Mark:
        mistakes = tuple(name for name in choice.mistakes if name != SLIP)
        return Mark(self.part.id, self.given, "wrong", Fraction(0), mistakes, choice.diagnosis)

    def wrong_value(self, values: Sequence[Value]) -> Mark:
        part = self.part

        def gives(stored: Value) -> bool:
            return any(close(part, value, restore(part, stored)) for value in values)

        found = [wrong for wrong in part.mistaken if gives(wrong.value)]
        mistakes = tuple(dict.fromkeys(wrong.mistake for wrong in found))
        sentences = list(dict.fromkeys(wrong.diagnosis for wrong in found))
        if len(sentences) > 1 and part.kind != "statements":
            diagnosis = "More than one mistake leads here. " + " *Or:* ".join(sentences)
        else:
            diagnosis = " ".join(sentences)
        if not found and (option := next((c for c in part.choices if gives(c.value)), None)):
            mistakes, diagnosis = self.wrong_option(option).mistakes, option.diagnosis
        if part.kind == "centers" and close(part, Unordered(values[0]), self.context.key):
            diagnosis = "These are the right centers, but under the wrong numbers."
        carried = [*values, *(restore(part, wrong.value) for wrong in found)]
        return Mark(part.id, self.given, "wrong", Fraction(0), mistakes, diagnosis, carried=carried)

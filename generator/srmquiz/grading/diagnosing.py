"""Says which mistakes explain a wrong answer, and whether that is certain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from srmquiz.quiz.model import SLIP, Choice, Part, Question, WrongAnswer
from srmquiz.render.templates import Templates


@dataclass(frozen=True)
class Diagnosis:
    text: str = ""
    """Markdown."""
    mistakes: tuple[str, ...] = ()
    """The likeliest first."""
    ambiguous: bool = False
    """Whether more than one mistake would explain the answer, so that none is certain."""


def of_option(part: Part, choice: Choice) -> Diagnosis:
    mistakes = tuple(name for name in choice.mistakes if name != SLIP)
    # Format 1 lists rivals under `also`.
    has_rivals = bool(choice.rivals or (choice.also and not choice.combined))
    ambiguous = has_rivals and not part.answer_kind.is_judged_in_pieces
    return Diagnosis(choice.diagnosis, mistakes, ambiguous)


def mistakes_giving(part: Part, values: Sequence[object]) -> list[WrongAnswer]:
    kind = part.answer_kind
    known = ((w, kind.restore(w.value)) for w in part.mistaken if w.value is not None)
    return [w for w, theirs in known if any(kind.close(value, theirs) for value in values)]


@dataclass(frozen=True)
class Diagnoser:
    """For typed answers."""

    templates: Templates
    descriptions: Mapping[str, str]
    """A line for each mistake, as a quiz holds them."""

    def of_value(self, question: Question, part: Part, found: Sequence[WrongAnswer]) -> Diagnosis:
        """`found` holds the mistakes that give the value."""
        mistakes = tuple(dict.fromkeys(wrong.mistake for wrong in found))
        sentences = list(dict.fromkeys(wrong.diagnosis for wrong in found))
        if part.answer_kind.is_judged_in_pieces:
            return Diagnosis(" ".join(sentences), mistakes)
        if len(sentences) == 1:
            text = sentences[0]
        elif question.ranks_its_mistakes:
            others = [self.descriptions.get(name, name) for name in mistakes[1:]]
            text = self.templates.say("marking.md.j2", "likeliest", sentences[0], others)
        else:
            text = self.templates.say("marking.md.j2", "several", sentences)
        return Diagnosis(text, mistakes, ambiguous=len(mistakes) > 1)

    def expected(self, question: Question, part: Part) -> list[tuple[WrongAnswer, Diagnosis]]:
        """Each different value that a named mistake gives, for a page or platform to recognise."""
        kind = part.answer_kind
        expected: dict[object, tuple[WrongAnswer, Diagnosis]] = {}
        values = [(wrong, kind.restore(wrong.value)) for wrong in part.mistaken]
        for wrong, value in values:
            if value not in expected:
                # One typed number can be within the allowance of two values that far apart.
                rivals = [other for other, near in values if kind.close(value, near, margin=2)]
                expected[value] = wrong, self.of_value(question, part, [wrong, *rivals])
        return list(expected.values())

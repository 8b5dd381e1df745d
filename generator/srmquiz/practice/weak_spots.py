"""The mistakes that a student has yet to shake off, and the topics that go worst."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle, islice, zip_longest

from srmquiz import limits
from srmquiz.authoring.planning import QuestionRequest
from srmquiz.errors import UserError
from srmquiz.practice.history import PastAnswer
from srmquiz.subjects import CATALOGUE

RESISTED_TO_CLEAR = 2
_RECENT = 10


@dataclass
class PastMistake:
    mistake: str
    last_made: PastAnswer
    times: int = 0
    weight: Fraction = Fraction(0)
    """An answer that fits several mistakes is shared among them."""
    resisted: int = 0
    """Right answers since it was last made, to questions that invited it."""

    @property
    def is_open(self) -> bool:
        return self.resisted < RESISTED_TO_CLEAR


def past_mistakes(answers: Sequence[PastAnswer]) -> list[PastMistake]:
    """The heaviest first, and none from a topic that no longer exists."""
    mistakes: dict[str, PastMistake] = {}
    for answer in answers:
        for name in answer.mistakes:
            past = mistakes.setdefault(name, PastMistake(name, answer))
            past.last_made, past.resisted = answer, 0
            past.times += 1
            past.weight += Fraction(1, len(answer.mistakes))
        for name in answer.tempted:
            if answer.correct and name in mistakes:
                mistakes[name].resisted += 1
    current = [past for past in mistakes.values() if past.last_made.topic in CATALOGUE.topics]
    return sorted(current, key=lambda past: -past.weight)


def by_topic(answers: Sequence[PastAnswer]) -> dict[str, list[PastAnswer]]:
    found: dict[str, list[PastAnswer]] = {}
    for answer in answers:
        found.setdefault(answer.topic, []).append(answer)
    return found


def accuracy(answers: Sequence[PastAnswer]) -> Fraction:
    return Fraction(sum(answer.correct for answer in answers), len(answers))


def weakest_topics(answers: Sequence[PastAnswer]) -> list[str]:
    """Those with a recent wrong answer, the worst first."""
    recent = {topic: accuracy(own[-_RECENT:]) for topic, own in by_topic(answers).items()}
    return sorted(
        (t for t in recent if recent[t] < 1 and t in CATALOGUE.topics), key=recent.__getitem__
    )


def aimed_at(past: PastMistake, request: QuestionRequest) -> QuestionRequest:
    made = past.last_made
    return replace(request, topics=[made.topic], count=1, tempting=past.mistake, form=made.form)


def aimed_requests(
    answers: Sequence[PastAnswer], request: QuestionRequest
) -> list[QuestionRequest]:
    """Open mistakes and weak topics in turn."""
    limits.at_most(request.count, limits.QUESTIONS, "questions")
    for_mistakes = [aimed_at(past, request) for past in past_mistakes(answers) if past.is_open]
    for_topics = [replace(request, topics=[topic], count=1) for topic in weakest_topics(answers)]
    pairs = zip_longest(for_mistakes, for_topics)
    aimed = [each for pair in pairs for each in pair if each]
    if not aimed:
        raise UserError("Your history shows no weak spot yet. Run `srmquiz practice` first.")
    return list(islice(cycle(aimed), request.count))

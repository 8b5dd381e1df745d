"""The mistakes that a student has yet to shake off, and the topics that go worst."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.authoring.wording import TopicTemplates
from srmquiz.practice.records import PastAnswer
from srmquiz.subjects import CATALOGUE

RESISTED_TO_CLEAR, RIGHT_TO_LAPSE = 2, 6
_RECENT = 10


@dataclass
class PastMistake:
    mistake: str
    last_made: PastAnswer
    times: int = 0
    """The answers that no other mistake explains."""
    possible: int = 0
    """The answers that another mistake would explain too."""
    weight: Fraction = Fraction(0)
    """An answer that fits several mistakes is shared among them."""
    resisted: int = 0
    """Right answers since it was last made, to questions that invited it."""
    right_since: int = 0
    """Right answers in its topic since then. They close one that no question has invited."""

    @property
    def description(self) -> str:
        return self._wording.description(self.mistake)

    @property
    def is_retired(self) -> bool:
        return self._wording.is_retired(self.mistake)

    @property
    def is_open(self) -> bool:
        is_cleared = self.resisted >= RESISTED_TO_CLEAR or self.right_since >= RIGHT_TO_LAPSE
        return not (is_cleared or self.is_retired)

    @property
    def _wording(self) -> TopicTemplates:
        return QuizMaker(CATALOGUE).templates_of(self.last_made.topic)

    def made_in(self, answer: PastAnswer) -> None:
        self.last_made, self.resisted, self.right_since = answer, 0, 0
        if answer.ambiguous:
            self.possible += 1
            self.weight += Fraction(1, max(len(answer.mistakes), 2))
        else:
            self.times += 1
            self.weight += 1


def past_mistakes(answers: Sequence[PastAnswer]) -> list[PastMistake]:
    """The heaviest first, and none from a topic that no longer exists."""
    mistakes: dict[str, PastMistake] = {}
    for answer in answers:
        for name in answer.mistakes:
            mistakes.setdefault(name, PastMistake(name, answer)).made_in(answer)
        for past in mistakes.values() if answer.correct else ():
            past.resisted += past.mistake in answer.tempted
            past.right_since += past.last_made.topic == answer.topic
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

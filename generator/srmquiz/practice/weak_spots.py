"""The mistakes that a student has yet to shake off, and the topics that go worst."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle, islice, zip_longest

from srmquiz import limits
from srmquiz.authoring.planning import QuestionRequest
from srmquiz.errors import UserError
from srmquiz.practice.history import Answer
from srmquiz.subjects import CATALOGUE

RESISTED_TO_CLEAR = 2
_RECENT = 10


@dataclass
class Trap:
    mistake: str
    last_made: Answer
    times: int = 0
    weight: Fraction = Fraction(0)
    """An answer that fits several mistakes is shared among them."""
    resisted: int = 0
    """Right answers since it was last made, to questions that invited it."""

    @property
    def is_open(self) -> bool:
        return self.resisted < RESISTED_TO_CLEAR


def traps_in(answers: Sequence[Answer]) -> list[Trap]:
    """The heaviest first."""
    traps: dict[str, Trap] = {}
    for answer in answers:
        for name in answer.mistakes:
            trap = traps.setdefault(name, Trap(name, answer))
            trap.last_made, trap.resisted = answer, 0
            trap.times += 1
            trap.weight += Fraction(1, len(answer.mistakes))
        for name in answer.tempted:
            if answer.correct and name in traps:
                traps[name].resisted += 1
    return sorted(traps.values(), key=lambda trap: -trap.weight)


def by_topic(answers: Sequence[Answer]) -> dict[str, list[Answer]]:
    found: dict[str, list[Answer]] = {}
    for answer in answers:
        found.setdefault(answer.topic, []).append(answer)
    return found


def accuracy(answers: Sequence[Answer]) -> Fraction:
    return Fraction(sum(answer.correct for answer in answers), len(answers))


def weakest_topics(answers: Sequence[Answer]) -> list[str]:
    """Those with a recent wrong answer, the worst first."""
    recent = {topic: accuracy(own[-_RECENT:]) for topic, own in by_topic(answers).items()}
    return sorted(
        (t for t in recent if recent[t] < 1 and t in CATALOGUE.topics), key=recent.__getitem__
    )


def aimed_at(trap: Trap, request: QuestionRequest) -> QuestionRequest:
    made = trap.last_made
    return replace(request, topics=[made.topic], count=1, tempting=trap.mistake, form=made.form)


def aimed_requests(answers: Sequence[Answer], request: QuestionRequest) -> list[QuestionRequest]:
    """Open traps and weak topics in turn."""
    limits.at_most(request.count, limits.QUESTIONS, "questions")
    traps = [t for t in traps_in(answers) if t.is_open and t.last_made.topic in CATALOGUE.topics]
    for_topics = [replace(request, topics=[topic], count=1) for topic in weakest_topics(answers)]
    pairs = zip_longest([aimed_at(trap, request) for trap in traps], for_topics)
    aimed = [each for pair in pairs for each in pair if each]
    if not aimed:
        raise UserError("Your history shows no weak spot yet. Run `srmquiz practice` first.")
    return list(islice(cycle(aimed), request.count))

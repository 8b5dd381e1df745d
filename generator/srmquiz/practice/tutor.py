"""Decides what to ask next."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import get_args

from fsrs import Card, Rating, Scheduler
from msgspec import structs

from srmquiz.authoring.composing import compose
from srmquiz.authoring.planning import DEFAULT_COUNT, QuestionRequest, Styles, slot_for
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.authoring.topic import Topic
from srmquiz.errors import TooFewQuestions
from srmquiz.practice.follow_up import FollowUp, follow_up
from srmquiz.practice.records import PastAnswer
from srmquiz.practice.weak_spots import by_topic, past_mistakes
from srmquiz.quiz.model import Difficulty, Question, Slot
from srmquiz.subjects import CATALOGUE

# Steps of minutes suit flash cards. A question takes longer than that to answer.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_POINTS_A_LEVEL = 3
_MISTAKES_TRIED = 2
"""For one question: it takes up to a second to find that a mistake cannot be offered."""
_STEPS = {Rating.Again: -1, Rating.Hard: 0, Rating.Good: 1}


class Tutor:
    def __init__(
        self,
        topics: list[str],
        seed: int | None,
        style: Styles,
        difficulty: Difficulty | None,
        own_templates: Path | None,
        count: int = DEFAULT_COUNT,
    ) -> None:
        usual = [topic for topic in CATALOGUE.of_first_subject() if not topic.is_long]
        self.topics = list(dict.fromkeys(t.name for t in CATALOGUE.topics_named(topics) or usual))
        self.seed = secrets.randbits(96) if seed is None else seed
        self._named = topics or self.topics
        mix = CATALOGUE.mix_named(topics)
        self._mixed = mix.drawn(count, CATALOGUE.topics, Random(f"{self.seed}/mix")) if mix else []
        self.style, self.difficulty = style, difficulty
        self.maker = QuizMaker(CATALOGUE, own_templates)
        self.asked: list[Slot] = []
        self._taken: set[str] = set()
        self._not_on_offer: set[str] = set()

    def questions(
        self, count: int, answers: Callable[[], Sequence[PastAnswer]] | None
    ) -> Iterator[Question]:
        """Each is chosen only when it is wanted, from the answers by then."""
        for _ in range(count):
            yield self.next_question(answers() if answers else None)

    def next_question(self, answers: Sequence[PastAnswer] | None) -> Question:
        """Without the answers so far, it asks as an exam would: anything, at the usual level."""
        number = len(self.asked) + 1
        rng = Random(f"{self.seed}/practice/{number}")
        if answers is not None and (found := self._follow_up(answers, rng)):
            slot, rng = found.slot, Random(found.seed)
        else:
            due = self._next_topic(answers, rng)
            slot = slot_for(due, self._request(due.name, answers), rng, self.asked)
        topic = CATALOGUE.topics[slot.topic]
        self.asked.append(slot)
        templates = self.maker.templates_of(topic.name)
        try:
            question = compose(topic, slot, number, rng, templates, self._taken, number)
        except TooFewQuestions:
            # In practice a repeat is better than no question.
            self._taken.clear()
            question = compose(topic, slot, number, rng, templates, self._taken, number)
        return structs.replace(question, stem=question.stem_as_text)

    def _request(self, topic: str, answers: Sequence[PastAnswer] | None) -> QuestionRequest:
        usual = "medium" if answers is None else earned(answers, topic)
        return QuestionRequest([topic], 1, self.difficulty or usual, self.style)

    def _follow_up(self, answers: Sequence[PastAnswer], rng: Random) -> FollowUp | None:
        """Every other question returns to a mistake, if one is open and can be offered."""
        if self.asked and self.asked[-1].tempting:
            return None
        returns = [slot.tempting for slot in self.asked]
        mistakes = [
            past
            for past in past_mistakes(answers)
            if past.last_made.topic in self.topics
            and past.mistake not in self._not_on_offer
            and past.is_open
        ]
        mistakes.sort(key=lambda past: -past.weight / (1 + returns.count(past.mistake)))
        for past in mistakes[:_MISTAKES_TRIED]:
            request = replace(self._request(past.last_made.topic, answers), topics=self._named)
            if found := follow_up(past, request, self.difficulty is not None, rng):
                return found
            self._not_on_offer.add(past.mistake)
        return None

    def _next_topic(self, answers: Sequence[PastAnswer] | None, rng: Random) -> Topic:
        if self._mixed:
            return self._mixed[len(self.asked) % len(self._mixed)]
        return CATALOGUE.topics[self._any_topic(rng) if answers is None else self._due(answers)]

    def _any_topic(self, rng: Random) -> str:
        asked = [slot.topic for slot in self.asked]
        return min(rng.sample(self.topics, len(self.topics)), key=asked.count)

    def _due(self, answers: Sequence[PastAnswer]) -> str:
        """What is overdue, then what is new, then what falls due soonest; each once in turn."""
        now, cards = datetime.now(UTC), schedule(answers)
        asked = [slot.topic for slot in self.asked]
        return min(self.topics, key=lambda t: (asked.count(t), cards[t].due if t in cards else now))


def _rating(answer: PastAnswer) -> Rating:
    if not answer.correct:
        return Rating.Again
    return Rating.Hard if answer.hinted else Rating.Good


def schedule(answers: Sequence[PastAnswer]) -> dict[str, Card]:
    """Replayed from the answers, so that nothing else need be stored or kept in step."""
    cards = {}
    for number, (topic, own) in enumerate(by_topic(answers).items()):
        card = Card(card_id=number)
        for answer in sorted(own, key=lambda answer: answer.at):
            card, _ = _SCHEDULER.review_card(card, _rating(answer), answer.at)
        cards[topic] = card
    return cards


def earned(answers: Sequence[PastAnswer], topic: str) -> Difficulty:
    """Unaided right answers raise the level and wrong ones lower it, doubly in this topic."""
    levels: tuple[Difficulty, ...] = get_args(Difficulty)
    points = 0
    for answer in answers:
        step = _STEPS[_rating(answer)]
        points += step * (2 if answer.topic == topic else 1)
        points = min(max(points, 0), len(levels) * _POINTS_A_LEVEL - 1)
    return levels[points // _POINTS_A_LEVEL]

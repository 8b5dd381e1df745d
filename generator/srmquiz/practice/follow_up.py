"""Finds a kind of question on which a student's past mistake can be made again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, cycle, islice, zip_longest
from random import Random

from srmquiz import limits
from srmquiz.authoring.aiming import kinds_of_question
from srmquiz.authoring.composing import would_invite
from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.topic import Topic
from srmquiz.errors import UserError
from srmquiz.practice.records import PastAnswer
from srmquiz.practice.weak_spots import PastMistake, past_mistakes, weakest_topics
from srmquiz.quiz.model import Slot
from srmquiz.subjects import CATALOGUE

_TRIES_AS_WANTED, _TRIES_AS_MADE, _TRIES_ELSEWHERE = 6, 24, 30


@dataclass(frozen=True)
class FollowUp:
    request: QuestionRequest
    slot: Slot
    seed: int
    """From this, `compose` makes a question that invites the mistake."""


def follow_up(
    past: PastMistake, wanted: QuestionRequest, keeps_difficulty: bool, rng: Random
) -> FollowUp | None:
    """Only data can show whether a form offers a mistake, so it tries some. None if none does.

    It tries the topic where the mistake was made, then any wanted one that is there to catch it.
    """
    others = CATALOGUE.topics_named(wanted.topics or ["all"])
    catching = [t.name for t in others if past.mistake in t.lessons and not t.is_long]
    known = CATALOGUE.topics | {each.name: each for each in others}
    topics = [known[name] for name in dict.fromkeys([past.last_made.topic, *catching])]
    found = (_in_topic(topic, past, wanted, keeps_difficulty, rng) for topic in topics)
    return next(filter(None, found), None)


def _in_topic(
    topic: Topic, past: PastMistake, wanted: QuestionRequest, keeps_difficulty: bool, rng: Random
) -> FollowUp | None:
    wanted = replace(wanted, topics=[topic.name], count=1, tempting=past.mistake)
    kinds = list(kinds_of_question(topic, wanted, keeps_difficulty))
    rng.shuffle(kinds)
    kinds.sort(key=lambda kind: kind.difficulty != wanted.difficulty)
    same_form = [kind for kind in kinds if kind.form == past.last_made.form]
    as_wanted = [kind for kind in same_form if kind.difficulty == wanted.difficulty]
    as_made = [kind for kind in same_form if kind.difficulty == past.last_made.difficulty]
    for request in chain(
        islice(cycle(as_wanted), _TRIES_AS_WANTED),
        islice(cycle(kinds), _TRIES_ELSEWHERE),
        islice(cycle(as_made), _TRIES_AS_MADE),
    ):
        slot, seed = slot_for(topic, request, rng), rng.getrandbits(64)
        if would_invite(topic, slot, Random(seed)):
            return FollowUp(request, slot, seed)
    return None


def aimed_requests(
    answers: Sequence[PastAnswer], request: QuestionRequest, keeps_difficulty: bool
) -> list[QuestionRequest]:
    """Open mistakes and weak topics in turn."""
    limits.at_most(request.count, limits.QUESTIONS, "questions")
    still_open = (past for past in past_mistakes(answers) if past.is_open)
    found = (follow_up(past, request, keeps_difficulty, Random(0)) for past in still_open)
    for_mistakes = (each.request for each in found if each)
    for_topics = [replace(request, topics=[topic], count=1) for topic in weakest_topics(answers)]
    in_turn = (each for pair in zip_longest(for_mistakes, for_topics) for each in pair if each)
    if aimed := list(islice(cycle(in_turn), request.count)):
        return aimed
    raise UserError("Your history shows no weak spot yet. Run `srmquiz practice` first.")

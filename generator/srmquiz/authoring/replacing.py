"""Draws one question of a finished quiz again."""

from dataclasses import replace
from random import Random
from typing import TypeVar

from msgspec import structs

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.quizzes import QuizMaker, code_of
from srmquiz.errors import TooFewQuestions, UserError, excerpt
from srmquiz.quiz.model import Question, Quiz, Slot, Version

_TRIES = 30
T = TypeVar("T")


def with_question_redrawn(
    quiz: Quiz, number: int, version: str | None, topic: str | None, maker: QuizMaker
) -> Quiz:
    """In one version or in all, under a new quiz code. It keeps its marks, style and room."""
    if not 1 <= number <= len(quiz.plan):
        raise UserError(f"There is no question {number}: they run from 1 to {len(quiz.plan)}.")
    chosen = quiz.version_named(version) if version is not None else None
    if version is not None and chosen is None:
        last = quiz.versions[-1].id
        raise UserError(f"There is no version {excerpt(version)}: they run from A to {last}.")
    is_everywhere = chosen is None or len(quiz.versions) == 1
    maker = replace(maker, words=quiz.words)
    versions, drawn = list(quiz.versions), []
    # A version that has its own plan says nothing of what the others ask.
    model = next((v for v in ([chosen] if chosen else versions) if not v.plan), None)
    topic_of_all = topic or (None if model else quiz.plan[number - 1].topic)
    model = model or structs.replace(versions[0], plan=())
    shared = _new_slot(quiz, number, model, topic_of_all, maker)
    for index, each in enumerate(versions):
        if is_everywhere or each is chosen:
            slot = _new_slot(quiz, number, each, topic, maker) if each.plan else shared
            drawn.append(_unlike_the_rest(slot, number, quiz.seed, each, maker))
            versions[index] = structs.replace(
                each,
                questions=_with(each.questions, number, drawn[-1]),
                plan=each.plan and _with(each.plan, number, slot),
            )
    if len({tuple(part.id for part in each.parts) for each in versions}) > 1:
        raise UserError(
            f"A question on {drawn[0].topic} has other parts than question {number} has in the "
            "other versions. Replace it in all of them, or choose another topic."
        )
    plan = _with(quiz.plan, number, shared) if is_everywhere else quiz.plan
    changed = maker.with_terms_of(drawn, structs.replace(quiz, plan=plan, versions=tuple(versions)))
    if quiz.title == maker.default_title(quiz):
        changed = structs.replace(changed, title=maker.default_title(changed))
    return structs.replace(changed, quiz=code_of(changed))


def _with(items: tuple[T, ...], number: int, item: T) -> tuple[T, ...]:
    return (*items[: number - 1], item, *items[number:])


def _new_slot(
    quiz: Quiz, number: int, version: Version, topic: str | None, maker: QuizMaker
) -> Slot:
    old, question = (version.plan or quiz.plan)[number - 1], version.questions[number - 1]
    is_own = question.topic == old.topic and (old.written or old.given is not None)
    if is_own and topic is None:
        raise UserError(
            f"Question {number} is your own, or is on your own data. Edit it in the quiz file, "
            "or give --topic to draw one in its place."
        )
    wanted = maker.catalogue.topic_named(topic or question.topic)
    draw = f"{quiz.quiz}/{number}"
    request = QuestionRequest([wanted.name], 1, old.difficulty, question.parts[0].style)
    slot = slot_for(wanted, request, Random(f"{quiz.seed}/{draw}"))
    # A key of format 1 may name a size or a form that is no longer drawn.
    if wanted.name == old.topic and old.draw and not is_own:
        slot = old
    has_marks = question.worth != len(question.parts) or old.marks
    return structs.replace(
        slot,
        draw=draw,
        setting=old.setting if old.draw else number,
        marks=str(question.worth) if has_marks else None,
        space=old.space,
    )


def _unlike_the_rest(
    slot: Slot, number: int, seed: int, version: Version, maker: QuizMaker
) -> Question:
    asked = [(each.topic, each.givens) for each in version.questions]
    for attempt in range(_TRIES):
        again = structs.replace(slot, draw=f"{slot.draw}/{attempt}")
        question = maker.question(again, number, seed, version.id, set())
        if (question.topic, question.givens) not in asked:
            return question
    raise TooFewQuestions(
        f"The topic {slot.topic} has no other question left. Give another --topic."
    )

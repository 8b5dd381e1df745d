"""Draws one variant, exactly as `generate` would, and looks it over."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import get_args

from srmquiz.auditing import strategies
from srmquiz.auditing.recompute import agrees
from srmquiz.grading.marking import mark_part
from srmquiz.kmeans.lloyd import Run
from srmquiz.making.planning import Request, plan
from srmquiz.making.quizzes import questions_of
from srmquiz.quiz.givens import problem_of
from srmquiz.quiz.model import LETTERS, SLIP, Difficulty, Part, Question, restyled
from srmquiz.quiz.values import close, restore
from srmquiz.render.markdown import plain
from srmquiz.topics import topic_named

MOST_POINTS, MOST_POINTS_ONE_PASS, MOST_CLUSTERS, MOST_PASSES, LARGEST_DENOMINATOR = 8, 12, 3, 4, 6


@dataclass(frozen=True)
class Options:
    texts: list[str]
    key: int
    named: int
    credits: dict[str, Fraction]


@dataclass(frozen=True)
class Variant:
    seed: int
    form: str
    outcome: str
    givens: str
    points: int
    passes: int
    parts: list[Options]
    faults: dict[str, str]
    """What is wrong with it, under the name of the check that failed."""


def difficulty_of(seed: int) -> Difficulty:
    level: Difficulty = get_args(Difficulty)[seed % 3]
    return level


def inspect(own_templates: Path | None, job: tuple[str, int]) -> Variant:
    name, seed = job
    slots = plan([Request([name], 1, difficulty_of(seed))], seed)
    (question,) = questions_of(slots, seed, own_templates, "A")
    return Variant(
        seed,
        question.form,
        question.outcome,
        repr(question.givens),
        len(question.givens.get("points", ())),
        question.passes,
        list(map(_options, question.parts)),
        dict(_faults(question)),
    )


def _options(part: Part) -> Options:
    texts, key = [plain(choice.text) for choice in part.choices], LETTERS.index(part.answer)
    named = sum(choice.mistake not in (None, SLIP) for choice in part.choices)
    return Options(texts, key, named, strategies.credits(texts, key))


def _faults(question: Question) -> Iterator[tuple[str, str]]:
    for part in question.parts:
        verdict = agrees(topic_named(question.topic), question, part)
        if verdict is None:
            yield "keys", f"nothing in auditing/recompute.py can work out {part.asks!r}"
        elif not verdict:
            yield "keys", "a key does not follow from its givens"
        values = [restore(part, choice.value) for choice in part.choices]
        typed = restyled(part, "typed")
        if len({plain(choice.text) for choice in part.choices}) < len(LETTERS):
            yield "options", "two options are printed alike"
        if sum(close(part, value, restore(part, part.value), margin=2) for value in values) != 1:
            yield "options", "a wrong option is within the key's rounding allowance"
        if mark_part(question, typed, typed.answer).status != "correct":
            yield "options", "the printed key does not earn the marks when typed"
    if excess := next(_too_much_work(question), None):
        yield "work", excess


def _too_much_work(question: Question) -> Iterator[str]:
    givens = question.givens
    if len(givens.get("points", ())) > (
        MOST_POINTS if question.passes > 1 else MOST_POINTS_ONE_PASS
    ):
        yield "there are too many points to work by hand"
    if question.passes > MOST_PASSES:
        yield "there are too many iterations to work by hand"
    if "points" in givens and ("centers" in givens or "labels" in givens):
        run = Run(problem_of(givens))
        if run.problem.k > MOST_CLUSTERS:
            yield "there are too many clusters to work by hand"
        for step in (run[t] for t in range(1, question.passes + 1)):
            if any(x.denominator > LARGEST_DENOMINATOR for center in step.centers for x in center):
                yield "a mean has an awkward denominator"
            if (step.tied and "ties" not in givens) or (step.emptied and "empty" not in givens):
                yield "a tie or an empty cluster occurs with no rule stated"

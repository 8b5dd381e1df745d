"""Makes a quiz's versions, and adds more later."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from msgspec import json, structs

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.making.composing import compose
from srmquiz.making.planning import Request, plan
from srmquiz.making.wording import description
from srmquiz.parallel import Tracker, in_processes, unseen
from srmquiz.quiz.model import (
    FORMAT,
    SLIP,
    PaperSize,
    Part,
    Question,
    Quiz,
    Slot,
    Student,
    Version,
    version_id,
)
from srmquiz.render.markdown import printable
from srmquiz.render.templates import templates
from srmquiz.topics import topic_named

DEFAULT_TITLE = "K-means clustering quiz"
_QUESTIONS_WORTH_A_POOL = 40
# No E, which a spreadsheet reads as an exponent, and nothing that looks like another sign.
_CODE_LETTERS, _CODE_DIGITS = "ACDFHJKLMNPRTUVWXY", "234679"


@dataclass(frozen=True)
class Blueprint:
    requests: Sequence[Request]
    title: str = DEFAULT_TITLE
    instructions: str = ""
    paper: PaperSize = "letter"


@dataclass(frozen=True)
class Workshop:
    """How the work is done. Only the wording depends on it."""

    own_templates: Path | None = None
    workers: int = 1
    track: Tracker = unseen


def make_quiz(
    blueprint: Blueprint, seed: int | None, sitters: int | Sequence[Student], workshop: Workshop
) -> Quiz:
    """`sitters` is a number of versions, or a roster with a version for each student."""
    limits.at_most(len(blueprint.title), limits.TITLE_CHARACTERS, "characters in the title")
    limits.at_most(
        len(blueprint.instructions), limits.INSTRUCTION_CHARACTERS, "characters of instructions"
    )
    if not printable(blueprint.title):
        raise UserError("The title is empty. Give one, or leave it out for the default.")
    seed = secrets.randbits(96) if seed is None else seed
    limits.at_most(len(str(seed)), limits.SEED_DIGITS, "digits in the seed")
    empty = Quiz(
        format=FORMAT,
        quiz="",
        seed=seed,
        title=printable(blueprint.title),
        instructions=blueprint.instructions.strip(),
        paper=blueprint.paper,
        conventions={},
        mistakes={},
        plan=plan(blueprint.requests, seed),
        roster=(),
        versions=(),
    )
    quiz = extend(empty, sitters, workshop)
    return structs.replace(quiz, quiz=_code(quiz))


def extend(quiz: Quiz, sitters: int | Sequence[Student], workshop: Workshop) -> Quiz:
    """Adds so many versions, or one for each student who has none. The others stay as they are."""
    if isinstance(sitters, int):
        if sitters < 1:
            raise UserError(f"Cannot make {sitters} versions. Ask for 1 or more.")
        count, newcomers = sitters, []
    else:
        known = {student.id for student in quiz.roster}
        newcomers = [student for student in sitters if student.id not in known]
        count = len(newcomers)
    total = len(quiz.versions) + count
    limits.at_most(total, limits.VERSIONS, "versions")
    limits.at_most(total * len(quiz.plan), limits.QUESTIONS_IN_ALL, "questions over all versions")
    ids = [version_id(index) for index in range(len(quiz.versions), total)]
    work = partial(questions_of, quiz.plan, quiz.seed, workshop.own_templates)
    workers = workshop.workers if count * len(quiz.plan) >= _QUESTIONS_WORTH_A_POOL else 1
    papers = workshop.track(in_processes(work, ids, workers), count, "Writing questions")
    students = [newcomers[n].id if newcomers else None for n in range(count)]
    added = [Version(*each) for each in zip(ids, students, papers, strict=True)]
    conventions, mistakes = _glossaries(added, workshop.own_templates)
    new_conventions = {n: text for n, text in conventions.items() if n not in quiz.conventions}
    return structs.replace(
        quiz,
        conventions=quiz.conventions | new_conventions,
        mistakes=mistakes | quiz.mistakes,
        roster=(*quiz.roster, *newcomers),
        versions=(*quiz.versions, *added),
    )


def questions_of(
    slots: Sequence[Slot], seed: int, own_templates: Path | None, version: str
) -> tuple[Question, ...]:
    taken: set[str] = set()
    first_setting = Random(f"{seed}/{version}").getrandbits(16)
    return tuple(
        compose(
            topic_named(slot.topic),
            slot,
            number,
            # Its own generator, so that no question depends on who made the others, or when.
            Random(f"{seed}/{version}/{number}/{slot.topic}"),
            templates(own_templates),
            taken,
            first_setting,
        )
        for number, slot in enumerate(slots, 1)
    )


def conventions_named(names: set[str], own_templates: Path | None) -> dict[str, str]:
    words = templates(own_templates)
    known = [name for name in words.exports("conventions.md.j2")["order"] if name in names]
    return {
        name: words.say("conventions.md.j2", name) for name in known + sorted(names - set(known))
    }


def _glossaries(
    versions: list[Version], own_templates: Path | None
) -> tuple[dict[str, str], dict[str, str]]:
    questions = [question for version in versions for question in version.questions]
    topic_of = {
        mistake: question.topic
        for question in questions
        for part in question.parts
        for mistake in (SLIP, *part.mistakes)
    }
    words = templates(own_templates)
    return (
        conventions_named({name for q in questions for name in q.conventions}, own_templates),
        {name: description(name, topic, words) for name, topic in sorted(topic_of.items())},
    )


def _code(quiz: Quiz) -> str:
    """From all that students see and nothing else, so it tells them nothing."""
    front = (quiz.title, quiz.instructions, quiz.conventions, quiz.roster)
    digest = hashlib.sha256(json.encode(front))
    for version in quiz.versions:
        for question in version.questions:
            digest.update(json.encode((question.stem, list(map(_as_seen, question.parts)))))
    alphabets = [_CODE_LETTERS, _CODE_DIGITS] * 2 + [_CODE_LETTERS]
    return "".join(
        signs[n % len(signs)] for signs, n in zip(alphabets, digest.digest(), strict=False)
    )


def _as_seen(part: Part) -> list[str]:
    options = [choice.text for choice in part.choices] if part.style == "choice" else []
    return [part.prompt, str(part.marks), *options]

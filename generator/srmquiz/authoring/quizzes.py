"""Makes a quiz's versions, and adds more later."""

import hashlib
import secrets
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from random import Random

from msgspec import json, structs

from srmquiz import limits
from srmquiz.authoring.catalogue import Catalogue
from srmquiz.authoring.composing import compose
from srmquiz.authoring.dealing import check_class_size, dealt
from srmquiz.authoring.glossary import glossary
from srmquiz.authoring.own_questions import on_paper
from srmquiz.authoring.planning import QuestionRequest, plan
from srmquiz.authoring.wording import TopicTemplates
from srmquiz.errors import UserError
from srmquiz.parallel import Tracker, in_processes, unseen
from srmquiz.quiz.model import (
    FORMAT,
    SLIP,
    USUAL_WORDS,
    PaperSize,
    Part,
    Question,
    Quiz,
    Slot,
    Student,
    Version,
    Words,
    version_id,
)
from srmquiz.render.markdown import printable
from srmquiz.render.templates import Templates

_QUESTIONS_WORTH_A_POOL = 40
# No E, which a spreadsheet reads as an exponent, and nothing that looks like another sign.
_CODE_LETTERS, _CODE_DIGITS = "ACDFHJKLMNPRTUVWXY", "234679"


@dataclass(frozen=True)
class QuizRequest:
    questions: Sequence[QuestionRequest]
    title: str | None = None
    """Without one, it is named after its subjects."""
    instructions: str = ""
    paper: PaperSize = "letter"
    course: str = ""
    date: str = ""
    words: Words = USUAL_WORDS
    closed_book: bool = False
    personal: Mapping[str, Sequence[QuestionRequest]] = field(default_factory=dict)
    """By a student's id, what their version asks in place of `questions`."""


@dataclass(frozen=True)
class QuizMaker:
    catalogue: Catalogue
    own_templates: Path | None = None
    workers: int = 1
    track: Tracker = unseen
    words: Words = USUAL_WORDS

    @property
    def templates(self) -> Templates:
        return self.catalogue.templates(self.own_templates, self.words)

    def templates_of(self, topic: str) -> TopicTemplates:
        return TopicTemplates(self.templates, topic, self.catalogue.subject_of(topic))

    def make(
        self,
        request: QuizRequest,
        seed: int | None,
        papers: int | Sequence[Student],
        dealt_to: Sequence[Student] = (),
    ) -> Quiz:
        """`papers` is a roster with a version each, or a number of versions for `dealt_to`."""
        for name in ("title", "course", "date"):
            length = len(getattr(request, name) or "")
            limits.at_most(length, limits.TITLE_CHARACTERS, f"characters in the {name}")
        limits.at_most(
            len(request.instructions), limits.INSTRUCTION_CHARACTERS, "characters of instructions"
        )
        if request.title is not None and not printable(request.title):
            raise UserError("The title is empty. Give one, or leave it out for the default.")
        seed = secrets.randbits(96) if seed is None else seed
        limits.at_most(len(str(seed)), limits.SEED_DIGITS, "digits in the seed")
        empty = Quiz(
            format=FORMAT,
            quiz="",
            seed=seed,
            title=printable(request.title or ""),
            instructions=request.instructions.strip(),
            paper=request.paper,
            course=printable(request.course),
            date=printable(request.date),
            words=request.words,
            closed_book=request.closed_book,
            conventions={},
            mistakes={},
            plan=plan(request.questions, seed, self.catalogue),
            roster=(),
            versions=(),
        )
        check_class_size(len(dealt_to), empty)
        personal = {id_: plan(own, seed, self.catalogue) for id_, own in request.personal.items()}
        quiz = self.extend(empty, papers, personal)
        quiz = structs.replace(quiz, title=quiz.title or self.default_title(quiz))
        if dealt_to:
            quiz = dealt(quiz, dealt_to)
        return structs.replace(quiz, quiz=code_of(quiz))

    def default_title(self, quiz: Quiz) -> str:
        topics = {question.topic for version in quiz.versions for question in version.questions}
        return self.templates.say("topics.md.j2", "quiz_title", self.catalogue.subjects_in(topics))

    def extend(
        self,
        quiz: Quiz,
        papers: int | Sequence[Student],
        personal: Mapping[str, tuple[Slot, ...]] = {},
    ) -> Quiz:
        """Adds so many versions, or a paper for each student who has none, and changes no other."""
        if self.words != quiz.words:
            return replace(self, words=quiz.words).extend(quiz, papers, personal)
        if isinstance(papers, int):
            if papers < 1:
                raise UserError(f"Cannot make {papers} versions. Ask for 1 or more.")
            count, newcomers = papers, []
        else:
            known = {student.id for student in quiz.roster}
            newcomers = [student for student in papers if student.id not in known]
            if quiz.deal:
                check_class_size(len(quiz.papers) + len(newcomers), quiz)
                return dealt(quiz, newcomers)
            count = len(newcomers)
        total, size = len(quiz.versions) + count, len(quiz.plan)
        limits.at_most(total, limits.VERSIONS, "versions")
        limits.at_most(total * size, limits.QUESTIONS_IN_ALL, "questions over all versions")
        ids = [version_id(index) for index in range(len(quiz.versions), total)]
        students = [newcomers[n].id if newcomers else None for n in range(count)]
        blank = [
            Version(id_, student, (), personal.get(student or "", ()))
            for id_, student in zip(ids, students, strict=True)
        ]
        work = partial(replace(self, track=unseen)._filled, quiz.plan, quiz.seed)
        workers = self.workers if count * size >= _QUESTIONS_WORTH_A_POOL else 1
        added = list(self.track(in_processes(work, blank, workers), count, "Writing questions"))
        questions = [question for version in added for question in version.questions]
        return structs.replace(
            self.with_terms_of(questions, quiz),
            roster=(*quiz.roster, *newcomers),
            versions=(*quiz.versions, *added),
        )

    def _filled(self, slots: Sequence[Slot], seed: int, version: Version) -> Version:
        questions = self.questions(version.plan or slots, seed, version.id)
        return structs.replace(version, questions=questions)

    def with_terms_of(self, questions: Sequence[Question], quiz: Quiz) -> Quiz:
        """With the definitions and the mistakes that some new questions rely on."""
        return structs.replace(
            quiz,
            format=FORMAT,
            conventions=quiz.conventions | self.conventions(questions, but=quiz.conventions),
            mistakes=self._descriptions(questions) | quiz.mistakes,
        )

    def questions(self, slots: Sequence[Slot], seed: int, version: str) -> tuple[Question, ...]:
        taken: set[str] = set()
        numbered = enumerate(slots, 1)
        return tuple(self.question(slot, number, seed, version, taken) for number, slot in numbered)

    def question(
        self, slot: Slot, number: int, seed: int, version: str, taken: set[str]
    ) -> Question:
        if slot.written:
            return on_paper(slot.written, number, self.templates)
        # Its own generator, so that no question depends on who made the others, or when.
        rng = Random(f"{seed}/{version}/{slot.draw or number}/{slot.topic}")
        first_setting = Random(f"{seed}/{version}").getrandbits(16)
        setting = first_setting + (slot.setting if slot.draw else number)
        topic, templates = self.catalogue.topic_named(slot.topic), self.templates_of(slot.topic)
        return compose(topic, slot, number, rng, templates, taken, setting, f"{seed}/{version}")

    def conventions(self, questions: Sequence[Question], but: Container[str]) -> dict[str, str]:
        """Those that the questions rely on, in the order in which a paper prints them."""
        names = {name for each in questions for name in each.conventions if name not in but}
        glossaries = (glossary(self.templates, s.definitions) for s in self.catalogue.subjects)
        return {
            n: text for each in glossaries for n, text in each.definitions.items() if n in names
        }

    def _descriptions(self, questions: Sequence[Question]) -> dict[str, str]:
        topic_of = {
            mistake: question.topic
            for question in questions
            if question.topic in self.catalogue.topics
            for part in question.parts
            for mistake in (SLIP, *part.mistakes)
        }
        return {m: self.templates_of(topic).description(m) for m, topic in sorted(topic_of.items())}


def code_of(quiz: Quiz) -> str:
    """From all that students see and nothing else, so it tells them nothing."""
    conventions = {} if quiz.closed_book else quiz.conventions
    front = (quiz.title, quiz.instructions, quiz.course, quiz.date, conventions, quiz.roster)
    digest = hashlib.sha256(json.encode(front))
    for hand in quiz.deal.items():
        digest.update(json.encode(hand))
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

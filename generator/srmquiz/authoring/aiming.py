"""Finds kinds of question that invite a mistake. Only data can show that, so it tries some."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice, product
from random import Random
from typing import get_args

from msgspec import structs

from srmquiz import limits
from srmquiz.authoring.composing import key_place_when_inviting, mistakes_met
from srmquiz.authoring.mistake_names import NamedMistake
from srmquiz.authoring.planning import STYLES, QuestionRequest, forms_named, slot_for
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.authoring.topic import Topic
from srmquiz.errors import UserError
from srmquiz.quiz.model import Difficulty, Slot, Style

_KINDS_WANTED, _KINDS_TRIED = 3, 6
_PLACES_TRIED = (2, 1, 3, 0, 4) * 2
_FEWEST_PLACES = 4
"""For the key. A mistake that always gives less than the key leaves it no more."""
_MOST_MISSES = 3
_DRAWS_FOR_A_KIND, _DRAWS_IN_ALL = 2, 60
"""To see which mistakes come up. The fewer the kinds, the closer the look."""


def kinds_of_question(
    topic: Topic, wanted: QuestionRequest, keeps_difficulty: bool
) -> Iterator[QuestionRequest]:
    # One name may stand for several forms, each for its own dimension or difficulties.
    forms = {(form.name, form.dim, form.difficulties): form for form in topic.forms}.values()
    difficulties = [wanted.difficulty] if keeps_difficulty else get_args(Difficulty)
    dims = [wanted.dim] if wanted.dim else [1, 2]
    styles = STYLES if wanted.style == "mixed" else [wanted.style]
    for form, difficulty, dim, style in product(forms, difficulties, dims, styles):
        suited = [each for each in forms if difficulty in each.difficulties] or forms
        if form in suited and form.dim in (None, dim):
            yield replace(wanted, form=form.name, difficulty=difficulty, dim=dim, style=style)


@dataclass
class Aimer:
    """It remembers what it has tried, so a class costs no more than its different mistakes."""

    maker: QuizMaker
    wanted: QuestionRequest
    keeps_difficulty: bool
    made_in: Mapping[str, Collection[str]] = field(default_factory=dict)
    """By a mistake's name, the topics in which students made it."""
    _kinds: dict[tuple[str, Style], list[QuestionRequest]] = field(default_factory=dict)
    _met: dict[tuple[Slot, int], dict[Style, set[str]]] = field(default_factory=dict)

    def requests(self, mistakes: Sequence[NamedMistake]) -> list[QuestionRequest]:
        """One for each question, taking the mistakes in turn and varying the kind."""
        limits.at_most(self.wanted.count, limits.QUESTIONS, "questions")
        if lacking := next((each for each in mistakes if not self.can_invite(each)), None):
            raise UserError(
                f"No question of the kind asked for invites the mistake {lacking.name}. Leave out "
                "any topic, form, difficulty and dimension, or choose another mistake."
            )
        used: Counter[tuple[str, Style]] = Counter()
        requests = []
        for index, mistake in enumerate(islice(cycle(mistakes), self.wanted.count)):
            style = self._styles[
                (index + index // len(mistakes) * (len(mistakes) + 1)) % len(self._styles)
            ]
            kinds = self._in_either_style(mistake, style)
            requests.append(kinds[used[mistake.name, style] % len(kinds)])
            used[mistake.name, style] += 1
        return requests

    def can_invite(self, mistake: NamedMistake) -> bool:
        return bool(self._in_either_style(mistake, self._styles[0]))

    @property
    def _styles(self) -> Sequence[Style]:
        return STYLES if self.wanted.style == "mixed" else [self.wanted.style]

    def _in_either_style(self, mistake: NamedMistake, style: Style) -> list[QuestionRequest]:
        if (mistake.name, style) not in self._kinds:
            self._kinds[mistake.name, style] = self._search(mistake, style)
        return self._kinds[mistake.name, style]

    def _search(self, mistake: NamedMistake, style: Style) -> list[QuestionRequest]:
        """As an option, some mistakes would give the key away. Those are left to be typed."""
        styles = sorted(STYLES, key=lambda each: each != style)
        for topics, as_hard, style in product(self._topics(mistake), (True, False), styles):
            wanted = replace(self.wanted, count=1, style=style, tempting=mistake.name)
            kinds = [
                (topic, replace(kind, topics=[topic.name]))
                for topic in topics
                for kind in kinds_of_question(topic, wanted, self.keeps_difficulty)
                if (kind.difficulty == wanted.difficulty) == as_hard
                and wanted.form in (None, kind.form)
            ]
            Random(mistake.name).shuffle(kinds)
            draws = max(_DRAWS_FOR_A_KIND, _DRAWS_IN_ALL // max(len(kinds), 1))
            hopeful = islice(
                (each for each in kinds if self._brings_up(*each, draws)), _KINDS_TRIED
            )
            suitable = (kind for topic, kind in hopeful if self._suits(topic, kind))
            if found := list(islice(suitable, _KINDS_WANTED)):
                return found
        return []

    def _topics(self, mistake: NamedMistake) -> list[list[Topic]]:
        """First those where it was made or that are there to catch it, then the others."""
        catalogue = self.maker.catalogue
        named = catalogue.topics_named(self.wanted.topics or ["all"])
        if self.wanted.form:
            forms_named(named[0], self.wanted.form)
        is_open = len(named) >= len(catalogue.topics)
        topics = [
            topic
            for topic in {each.name: each for each in named}.values()
            if mistake.name in self.maker.templates_of(topic.name).table("descriptions")
            and not (topic.is_long and is_open)
        ]
        made_in = self.made_in.get(mistake.name, ())
        likely = [t for t in topics if t.name in made_in or mistake.name in t.lessons]
        others = [topic for topic in topics if topic not in likely]
        # A rare mistake shows only under the closer look that a topic gets on its own.
        return [likely, others, *([topic] for topic in reversed(others) if len(others) > 1)]

    def _brings_up(self, topic: Topic, kind: QuestionRequest, draws: int) -> bool:
        # Any one statement seldom comes up, but they cost little to draw.
        slot, draws = slot_for(topic, kind, Random(0)), max(draws, topic.statements)
        plain = structs.replace(slot, tempting=None, style="typed")
        if (plain, draws) not in self._met:
            self._met[plain, draws] = mistakes_met(topic, plain, draws, Random(0))
        return kind.tempting in self._met[plain, draws][slot.style]

    def _suits(self, topic: Topic, kind: QuestionRequest) -> bool:
        """Whether it invites the mistake readily, and with the key in almost any place."""
        rng = Random(0)
        slot, places, misses = slot_for(topic, kind, rng), set(), 0
        for place in _PLACES_TRIED:
            if (reached := key_place_when_inviting(topic, slot, place, rng)) is None:
                misses += 1
            else:
                places.add(reached)
            if len(places) >= (_FEWEST_PLACES if slot.style == "choice" else 2):
                return True
            if slot.style == "choice" and misses >= min(_MOST_MISSES, len(places) + 2):
                break
        return False

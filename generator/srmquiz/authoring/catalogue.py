"""Gathers the topics of some subjects. The framework knows a subject through this alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from itertools import chain
from pathlib import Path
from pkgutil import iter_modules

from srmquiz.answers.kinds import AnswerSpec
from srmquiz.authoring.mixes import Mix
from srmquiz.authoring.own_data import OwnDataRules
from srmquiz.authoring.topic import Topic
from srmquiz.errors import UserError, unknown
from srmquiz.quiz.figures import Figure
from srmquiz.quiz.model import USUAL_WORDS, Question, Words
from srmquiz.quiz.quantity import Quantity, compound_of
from srmquiz.render.templates import Templates, load_templates


@dataclass(frozen=True)
class Subject:
    """What a subject's package gives the framework, as `SUBJECT` in its module `subject`."""

    shared_templates: tuple[str, ...]
    """Where to look, before the framework's own, for what a topic's template lacks."""
    definitions: str
    """The template that defines its terms, under names with no other meaning elsewhere."""
    filters: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    figures: Mapping[str, Callable[..., Figure]] = field(default_factory=dict)
    """Each becomes a method of a template's `q`. Called in `stem`, it puts that figure there, and
    the macro `figure_as_text(q)` stands in for it in a terminal. Elsewhere it adds the figure to
    the solution."""
    too_much_work: Callable[[Question], Iterable[str]] = lambda question: ()
    shared_quantities: Sequence[Quantity[object]] = ()
    """Those that several topics ask for. Marking finds these without loading any topic."""
    own_data: OwnDataRules | None = None


@dataclass(frozen=True)
class Catalogue:
    """It holds only names, so that it is cheap to send to another process, and loads on demand."""

    packages: tuple[str, ...]
    default_group: str
    """The group of topics that a quiz draws on when none is named."""
    mixes: tuple[Mix, ...] = ()

    @property
    def topics(self) -> dict[str, Topic]:
        return _topics(self.packages)

    @property
    def subjects(self) -> list[Subject]:
        return list(map(_subject, self.packages))

    @property
    def default_topics(self) -> list[Topic]:
        return [t for t in self.topics.values() if t.group == self.default_group and not t.is_long]

    def topic_named(self, name: str) -> Topic:
        spelt = name.strip().lower().replace("_", "-").replace(" ", "-")
        if spelt in self._groupings:
            raise UserError(f"{spelt} stands for several topics. Name one: see `srmquiz topics`.")
        if spelt not in self.topics:
            raise unknown("topic", name, [*self.topics, *self._groupings])
        return self.topics[spelt]

    @property
    def _groupings(self) -> list[str]:
        return ["all", *(mix.name for mix in self.mixes)]

    def mix_named(self, names: Sequence[str]) -> Mix | None:
        asked = {name.strip().lower() for name in _each_of(names)}
        mix = next((each for each in self.mixes if each.name in asked), None)
        if mix and len(asked) > 1:
            raise UserError(
                f"{mix.name} sets its own proportions, so it takes no other topic. "
                "To have both, give each a [[questions]] table in a quiz file."
            )
        return mix

    def topics_named(self, names: Sequence[str]) -> list[Topic]:
        """In the order given, with `all` standing for every topic, and a mix for its own."""
        if mix := self.mix_named(names):
            return mix.topics(self.topics)
        found: list[Topic] = []
        for name in _each_of(names):
            is_all = name.strip().lower() == "all"
            found += self.topics.values() if is_all else [self.topic_named(name)]
        return found

    def of_first_subject(self) -> list[Topic]:
        return [t for t in self.topics.values() if self._package_of(t.name) == self.packages[0]]

    def subject_of(self, topic: str) -> Subject:
        return _subject(self._package_of(topic))

    def subjects_in(self, topics: Iterable[str]) -> list[str]:
        """By the names of their folders. The instructor's own questions are in none."""
        packages = {self._package_of(topic) for topic in topics if topic in self.topics}
        return [each.rpartition(".")[2] for each in self.packages if each in packages]

    def _package_of(self, topic: str) -> str:
        return next(each for each in self.packages if topic in _topics_in(each))

    def quantity(self, spec: AnswerSpec, topic: str = "") -> Quantity[object] | None:
        """A topic's own comes first. None if none asks for it, as in a changed checkout's key."""
        own = (each.erased() for each in self.topics[topic].quantities) if topic else ()
        if found := next((each for each in own if each.name == spec.asks), None):
            return found
        if not spec.fields:
            shared = (each for name in self.packages for each in _subject(name).shared_quantities)
            others = (each for name in self.packages for each in _quantities(name))
            return next((each for each in chain(shared, others) if each.name == spec.asks), None)
        fields = [each for each in map(self.quantity, spec.fields) if each]
        return compound_of(fields).erased() if len(fields) == len(spec.fields) else None

    def templates(self, own: Path | None = None, words: Words = USUAL_WORDS) -> Templates:
        templates = load_templates(own, words)
        for subject in self.subjects:
            templates.add_filters(subject.filters)
        return templates


def _each_of(names: Sequence[str]) -> list[str]:
    return [each for several in names for each in several.split(",")]


@cache
def _subject(package: str) -> Subject:
    subject: Subject = import_module(f"{package}.subject").SUBJECT
    return subject


@cache
def _topics(packages: tuple[str, ...]) -> dict[str, Topic]:
    return {name: topic for each in packages for name, topic in _topics_in(each).items()}


@cache
def _topics_in(package: str) -> dict[str, Topic]:
    topics: list[Topic] = [
        import_module(f"{package}.topics.{module.name}").TOPIC
        for module in iter_modules(import_module(f"{package}.topics").__path__)
    ]
    return {topic.name: topic for topic in sorted(topics, key=lambda topic: topic.position)}


@cache
def _quantities(package: str) -> list[Quantity[object]]:
    asked = [each.erased() for topic in _topics_in(package).values() for each in topic.quantities]
    return list({one.name: one for each in asked for one in each.fields or [each]}.values())

"""Puts a draft into words with its topic's template."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from random import Random
from string import ascii_lowercase
from types import SimpleNamespace
from typing import TypeVar

from msgspec import convert, structs

from srmquiz.answers.kinds import AnswerSpec
from srmquiz.authoring.catalogue import Subject
from srmquiz.authoring.glossary import glossary
from srmquiz.authoring.topic import ChoiceDraft, Draft, PartDraft, WrongDraft
from srmquiz.authoring.work import READING
from srmquiz.exact.storage import store
from srmquiz.quiz.figures import Figure, StemFigure
from srmquiz.quiz.model import LETTERS, SLIP, Choice, Part, Prompts, Question, Slot, WrongAnswer
from srmquiz.render.filters import in_decimals
from srmquiz.render.markdown import escaped
from srmquiz.render.templates import Templates

T = TypeVar("T")
_OF_ANY_SUBJECT = ("answers.md.j2", "diagnoses.md.j2")


class TopicTemplates:
    """A topic's own template, and behind it those that its subject shares, then everyone's."""

    def __init__(self, templates: Templates, topic: str, subject: Subject) -> None:
        self.templates, self.subject = templates, subject
        self.names = (f"questions/{topic}.md.j2", *subject.shared_templates, *_OF_ANY_SUBJECT)

    def say(self, macro: str, *arguments: object) -> str:
        return self.templates.say(_holder(self.templates, self.names, macro), macro, *arguments)

    def description(self, mistake: str) -> str:
        return self._entry("descriptions", mistake) or self._entry("retired", mistake) or mistake

    def is_retired(self, mistake: str) -> bool:
        return bool(self._entry("retired", mistake)) and not self._entry("descriptions", mistake)

    def table(self, table: str) -> Mapping[str, str]:
        """The `descriptions` of mistakes, or those `retired`. The topic's own prevail."""
        return _table(self.templates, self.names, table)

    def _entry(self, table: str, mistake: str) -> str | None:
        return self.table(table).get(mistake)


@cache
def _holder(templates: Templates, names: tuple[str, ...], macro: str) -> str:
    return next((name for name in names if macro in templates.exports(name)), names[0])


@cache
def _table(templates: Templates, names: tuple[str, ...], table: str) -> Mapping[str, str]:
    tables = [templates.exports(name).get(table, {}) for name in reversed(names)]
    return {m: line for each in tables for m, line in convert(each, dict[str, str]).items()}


class QuestionFacts:
    """A template's `q`: the attributes of the data, and ways to vary words and to add figures."""

    def __init__(
        self,
        data: object,
        slot: Slot,
        outcome: str,
        rng: Random,
        figures: Mapping[str, Callable[..., Figure]],
    ) -> None:
        self.form, self.dim, self.k, self.outcome = slot.form, slot.dim, slot.k, outcome
        self.setting, self.passes, self.own = 0, 0, slot.given
        self.by_hand = False
        self.figures: list[Figure] = []
        self.in_stem = False
        self._data, self._rng = data, rng
        vars(self).update({name: partial(self._add, make) for name, make in figures.items()})

    def __getattr__(self, name: str) -> object:
        return getattr(self._data, name)

    def pick(self, *phrasings: T) -> T:
        return self._rng.choice(phrasings)

    def _add(self, make: Callable[..., Figure], *arguments: object, **options: object) -> str:
        figure = make(*arguments, **options)
        self.figures.append(figure)
        if not self.in_stem:
            return ""
        return f"![{escaped(figure.caption)}]({StemFigure(figure, '').address})"


class QuestionWriter:
    def __init__(
        self, templates: TopicTemplates, slot: Slot, data: object, draft: Draft, rng: Random
    ) -> None:
        self.templates, self.slot, self.draft = templates, slot, draft
        self.q = QuestionFacts(data, slot, draft.outcome, rng, templates.subject.figures)
        self.q.passes = draft.passes
        self._diagnoses: dict[int, str] = {}
        rules = templates.subject.own_data
        self.working_places = rules.places(slot.given) if rules and slot.given else 0

    def question(
        self,
        number: int,
        setting: int,
        parts: Sequence[tuple[PartDraft[object], Sequence[ChoiceDraft[object]]]],
    ) -> Question:
        self.q.setting = setting
        marks = Fraction(self.slot.marks or len(parts)) / len(parts)
        letters = ascii_lowercase if len(parts) > 1 else [""]
        stem, stem_figures = self._stem()
        terms = glossary(self.templates.templates, self.templates.subject.definitions)
        worded = tuple(
            self._part(number, letter, marks, part, options)
            for letter, (part, options) in zip(letters, parts, strict=False)
        )
        return Question(
            topic=self.slot.topic,
            form=self.slot.form,
            outcome=self.draft.outcome,
            difficulty=self.slot.difficulty,
            passes=self.draft.passes,
            work_seconds=READING + self.draft.seconds,
            givens={name: store(given) for name, given in self.draft.givens.items()},
            stem=stem,
            parts=worded,
            conventions=terms.needed_by(stem, worded),
            hints=tuple(self._say("hints").split("\n\n")),
            solution=self._say("solution"),
            figures=tuple(self.q.figures),
            stem_figures=stem_figures,
        )

    def _stem(self) -> tuple[str, tuple[StemFigure, ...]]:
        self.q.in_stem = True
        stem = self._say("stem")
        drawn, self.q.figures, self.q.in_stem = self.q.figures, [], False
        return stem, tuple(StemFigure(each, self._say("figure_as_text")) for each in drawn)

    def _say(self, macro: str, *arguments: object) -> str:
        # What the question states is exact, however its working is printed.
        with in_decimals(
            0 if macro in ("stem", "prompt", "figure_as_text") else self.working_places
        ):
            return self.templates.say(macro, self.q, *arguments)

    def _part(
        self,
        number: int,
        letter: str,
        marks: Fraction,
        draft: PartDraft[object],
        options: Sequence[ChoiceDraft[object]],
    ) -> Part:
        kind, spec = draft.quantity.kind, draft.quantity.spec
        fields = [structs.replace(each, label=self._say("label", each)) for each in spec.fields]
        spec = structs.replace(spec, fields=tuple(fields))
        choices = tuple(map(partial(self._choice, draft, spec), LETTERS, options))
        right = next(choice for choice in choices if choice.mistake is None)
        prompts = self._prompts(spec, [choice.text for choice in choices])
        mistaken = [
            WrongAnswer(wrong.mistake, kind.store(wrong.value), self._diagnosis(wrong))
            for wrong in draft.telling
        ]
        return Part(
            **structs.asdict(spec),
            id=f"{number}{letter}",
            marks=int(marks) if marks.denominator == 1 else str(marks),
            style=self.slot.style,
            iteration=draft.iteration,
            value=kind.store(draft.value),
            answer=right.letter if self.slot.style == "choice" else kind.typed(draft.value),
            prompts=prompts,
            choices=choices,
            mistaken=tuple(mistaken),
            follows=tuple(f"{number}{earlier}" for earlier in draft.follows),
        )

    def _prompts(self, spec: AnswerSpec, options: Sequence[str]) -> Prompts:
        prompt = self._say("prompt", spec)
        typed = self._say("typed_prompt", spec, prompt, options)
        self.q.by_hand = True
        by_hand = self._say("typed_prompt", spec, prompt, options)
        self.q.by_hand = False
        return Prompts(prompt, typed, "" if by_hand == typed else by_hand)

    def _choice(
        self, part: PartDraft[object], spec: AnswerSpec, letter: str, option: ChoiceDraft[object]
    ) -> Choice:
        if option.range:
            low, high = option.range
            text, ends = self._say("range_option", low, high), (str(low), str(high))
        else:
            text, ends = self._say("option", spec, option.value), None
        if option.is_key(part.value):
            return Choice(letter, text, store(option.value), None, range=ends)
        first, *others = dict.fromkeys([wrong.mistake for wrong in option.wrongs] or [SLIP])
        in_pieces = part.quantity.kind.is_judged_in_pieces
        told = option.wrongs if in_pieces else option.wrongs[:1]
        sentences = list(dict.fromkeys(map(self._diagnosis, told)))
        further = [] if in_pieces else list(map(self.templates.description, others))
        asked = SimpleNamespace(quantity=spec, value=part.value)
        return Choice(
            letter,
            text,
            store(option.value),
            first,
            also=tuple(others) if option.combined else (),
            diagnosis=self._say("why_wrong", asked, option, sentences, further),
            combined=option.combined and bool(others),
            rivals=() if option.combined else tuple(others),
            range=ends,
        )

    def _diagnosis(self, wrong: WrongDraft[object]) -> str:
        """Most are wanted twice: for an option, and for a typed answer."""
        if id(wrong) not in self._diagnoses:
            macro = wrong.macro or wrong.mistake.replace("-", "_")
            facts = SimpleNamespace(**wrong.facts, value=wrong.value)
            self._diagnoses[id(wrong)] = self._say(macro, facts)
        return self._diagnoses[id(wrong)]

"""Puts a draft into words with its topic's template."""

import re
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from string import ascii_lowercase
from types import SimpleNamespace
from typing import Any

from msgspec import structs

from srmquiz.authoring.options import Selection, distinct_wrongs
from srmquiz.authoring.topic import Ask, Draft, Option, Wrong
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.quiz.figures import Chart, Figure, Series, clusterings_figure, run_figure
from srmquiz.quiz.model import LETTERS, SLIP, Choice, Mistaken, Part, Prompts, Question, Slot
from srmquiz.quiz.values import Quantity, Value, as_typed, store
from srmquiz.render.markdown import plain
from srmquiz.render.templates import Templates

ANSWERS, MISTAKES = "answers.md.j2", "mistakes.md.j2"
_MARKUP = re.compile(r"\\[a-z]+ ?|[$_{}^]")


def template_of(topic: str) -> str:
    return f"questions/{topic}.md.j2"


def description(mistake: str, topic: str, templates: Templates) -> str:
    own = templates.exports(template_of(topic)).get("descriptions", {})
    return str(
        own.get(mistake) or templates.exports(MISTAKES)["descriptions"].get(mistake, mistake)
    )


class Scene(SimpleNamespace):
    """A template's `q`: the draft's facts, and ways to vary the words and to add figures."""

    rng: Random
    figures: list[Figure]
    setting: int

    def pick(self, *phrasings: Any) -> Any:
        return self.rng.choice(phrasings)

    def draw_run(self, run: Run, titles: list[str], caption: str) -> str:
        return self._add(run_figure(run, titles, caption))

    def draw_clusterings(self, states: list[State], titles: list[str], caption: str) -> str:
        return self._add(clusterings_figure(states, titles, caption))

    def draw_curve(
        self, x: Sequence[int], y: Sequence[Fraction], titles: tuple[str, str], caption: str
    ) -> str:
        series = [Series(titles[1], store(list(y)))]
        return self._add(Chart(caption, *titles, [str(at) for at in x], series))

    def _add(self, figure: Figure) -> str:
        self.figures.append(figure)
        return ""


class Wording:
    def __init__(self, templates: Templates, slot: Slot, draft: Draft, rng: Random) -> None:
        self.templates, self.slot = templates, slot
        self.template = template_of(slot.topic)
        self.own = templates.exports(self.template)
        sizes = {"form": slot.form, "dim": slot.dim, "k": slot.k, "outcome": draft.outcome}
        self.q = Scene(**sizes, **draft.facts, rng=rng, figures=[])
        self._diagnoses: dict[int, str] = {}
        self._options: dict[tuple[str, str], str] = {}

    def question(
        self, number: int, setting: int, draft: Draft, selections: list[Selection]
    ) -> Question:
        self.q.setting = setting
        count = len(draft.asks)
        marks = Fraction(self.slot.marks or count) / count
        letters = ascii_lowercase if count > 1 else [""]
        stem = self._say("stem")
        parts = tuple(
            self._part(number, letter, marks, ask, selection.options)
            for letter, ask, selection in zip(letters, draft.asks, selections, strict=False)
        )
        return Question(
            topic=self.slot.topic,
            form=self.slot.form,
            outcome=draft.outcome,
            difficulty=self.slot.difficulty,
            passes=draft.passes,
            givens=store(dict(draft.givens)),
            conventions=tuple(self._say("conventions").split()),
            stem=stem,
            parts=parts,
            hints=tuple(self._say("hints").split("\n\n")),
            solution=self._say("solution"),
            figures=tuple(self.q.figures),
        )

    def option(self, quantity: Quantity, value: Value) -> str:
        known = (quantity.asks, repr(value))
        if known not in self._options:
            self._options[known] = self._say("option", quantity, value)
        return self._options[known]

    def printed(self, quantity: Quantity, value: Value) -> str:
        """Near enough to the option on the page to compare lengths and words."""
        option = self.option(quantity, value)
        # Stripping is far quicker than rendering, but would run a formula's digits together.
        return plain(option) if quantity.kind == "formula" else _MARKUP.sub("", option)

    def _say(self, macro: str, *arguments: Any, shared: str = ANSWERS) -> str:
        """A topic's own macro comes before the shared one of the same name."""
        is_shared = macro not in self.own and macro in self.templates.exports(shared)
        return self.templates.say(shared if is_shared else self.template, macro, self.q, *arguments)

    def _part(
        self, number: int, letter: str, marks: Fraction, ask: Ask, options: Sequence[Option]
    ) -> Part:
        quantity = self._labelled(ask.quantity)
        choices = tuple(map(lambda *each: self._choice(ask, *each), LETTERS, options))
        right = next(choice for choice in choices if choice.mistake is None)
        prompt = self._say("prompt", quantity)
        typed = self._say("typed_prompt", quantity, prompt, [choice.text for choice in choices])
        mistaken = [
            Mistaken(wrong.mistake, store(wrong.value), self._diagnosis(wrong))
            for wrong in distinct_wrongs(ask)
        ]
        return Part(
            **structs.asdict(quantity),
            id=f"{number}{letter}",
            marks=int(marks) if marks.denominator == 1 else str(marks),
            style=self.slot.style,
            iteration=ask.iteration,
            value=store(ask.value),
            answer=right.letter if self.slot.style == "choice" else as_typed(quantity, ask.value),
            prompts=Prompts(prompt, typed),
            choices=choices,
            mistaken=tuple(mistaken),
            follows=tuple(f"{number}{earlier}" for earlier in ask.follows),
        )

    def _labelled(self, quantity: Quantity) -> Quantity:
        fields = [structs.replace(f, label=self._say("label", f)) for f in quantity.fields]
        return structs.replace(quantity, fields=tuple(fields))

    def _choice(self, ask: Ask, letter: str, option: Option) -> Choice:
        text, value = self.option(ask.quantity, option.value), store(option.value)
        if option.value == ask.value:
            return Choice(letter, text, value, None)
        first, *others = dict.fromkeys([wrong.mistake for wrong in option.wrongs] or [SLIP])
        sentences = list(dict.fromkeys(map(self._diagnosis, option.wrongs)))
        diagnosis = self._say("explanation", ask, option, sentences, shared=MISTAKES)
        return Choice(letter, text, value, first, tuple(others), diagnosis)

    def _diagnosis(self, wrong: Wrong) -> str:
        if id(wrong) not in self._diagnoses:
            macro = "misjudged" if "statement" in wrong.facts else wrong.mistake.replace("-", "_")
            facts = SimpleNamespace(**wrong.facts, value=wrong.value)
            self._diagnoses[id(wrong)] = self._say(macro, facts, shared=MISTAKES)
        return self._diagnoses[id(wrong)]

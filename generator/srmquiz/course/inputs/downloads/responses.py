"""Reads one cell of a download as answers to the parts of one question."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import unescape
from itertools import combinations

from srmquiz.course.inputs.downloads.layouts import NOTHING
from srmquiz.export.moodle import MOODLE
from srmquiz.export.platforms import Platform, dropdown_text, inline_html
from srmquiz.export.qti import CANVAS
from srmquiz.quiz.model import Choice, Part, Question
from srmquiz.render.markdown import plain

_FIRST_FIELD = re.compile(r"(?P<before>\D{0,20})1(?P<after>[^\d:：]{0,20}[:：])")
_NO_OPTION = "it is not clearly one of the item's options"


@dataclass(frozen=True)
class Answer:
    text: str = ""
    choice: Choice | None = None
    doubt: str = ""


@dataclass(frozen=True)
class Site:
    platform: Platform
    read: Callable[[Sequence[Part], str], list[Answer]]
    lists_options: bool
    """Whether the question text in its download includes them."""

    def answers(self, question: Question, response: str) -> list[Answer]:
        """One for each part."""
        return self.read(self.platform.markable(question).parts, response)


def without_tags(markup: str) -> str:
    return unescape(re.sub("<[^>]*>", "", markup))


def skeleton(text: str) -> str:
    """What is left alone when a site turns HTML into text."""
    return re.sub(r"[\s_]", "", text).upper()


@lru_cache(maxsize=8192)
def as_bare_text(markdown: str) -> str:
    return without_tags(inline_html(markdown))


@lru_cache(maxsize=8192)
def _as_in_moodle(markdown: str) -> str:
    markup = re.sub("</?em>", "_", inline_html(markdown))
    pieces = re.split("</?strong>", markup)
    return "".join(
        without_tags(piece).upper() if at % 2 else without_tags(piece)
        for at, piece in enumerate(pieces)
    )


def _option(part: Part, text: str, printed: Callable[[str], str]) -> Choice | None:
    alike = [each for each in part.choices if skeleton(printed(each.text)) == skeleton(text)]
    if len(alike) > 1:
        # An instructor's options may differ only in case, as $X$ and $x$ do.
        alike = [each for each in alike if printed(each.text).split() == text.split()]
    return alike[0] if len(alike) == 1 else None


def _answer(part: Part, text: str, printed: Callable[[str], str]) -> Answer:
    if not text or part.style == "typed":
        return Answer(text)
    choice = _option(part, text, printed)
    return Answer(text, choice, "" if choice else _NO_OPTION)


def _from_moodle(parts: Sequence[Part], response: str) -> list[Answer]:
    if response == NOTHING and _answer(parts[0], response, _as_in_moodle).choice:
        return [Answer(response, doubt="Moodle writes this option and a blank alike")] * len(parts)
    if response in ("", NOTHING):
        return [Answer()] * len(parts)
    fields = _cloze_fields(response) if parts[1:] else [response]
    if len(fields) != len(parts):
        return [Answer(response, doubt=f"it does not divide into {len(parts)} parts")] * len(parts)
    return [_answer(part, text, _as_in_moodle) for part, text in zip(parts, fields, strict=True)]


def _cloze_fields(response: str) -> list[str]:
    """
    >>> _cloze_fields("Teil 1: holds; none; Teil 2: ; Teil 3: 4.5")
    ['holds; none', '', '4.5']
    """
    if not (first := _FIRST_FIELD.match(response)):
        return []
    label = rf"(?:^|; ){re.escape(first['before'])}(\d+){re.escape(first['after'])}"
    pieces = re.split(label, response)
    numbers, fields = pieces[1::2], pieces[2::2]
    in_turn = numbers == [str(n) for n in range(1, len(fields) + 1)]
    return [field.strip() for field in fields] if in_turn else []


def _from_canvas(parts: Sequence[Part], response: str) -> list[Answer]:
    if not parts[1:]:
        return [_answer(parts[0], response, as_bare_text)]
    labelled = {
        skeleton(dropdown_text(part, choice)): (part.id, choice)
        for part in parts
        for choice in part.choices
    }
    placed: dict[str, Answer] = {}
    bare = []
    for piece in filter(None, re.split(r"(?<!\\),", response)):
        text = piece.replace("\\,", ",").strip()
        part_id, choice = labelled.get(skeleton(text), ("", None))
        if choice and part_id not in placed:
            placed[part_id] = Answer(text, choice)
        else:
            bare.append(text)
    others = [part for part in parts if part.id not in placed]
    if bare and not others:
        return [Answer(response, doubt="it has more answers than dropdowns")] * len(parts)
    placed |= _by_position(others, bare)
    return [placed[part.id] for part in parts]


def _by_position(parts: Sequence[Part], texts: Sequence[str]) -> dict[str, Answer]:
    """Blanks are left out, so a part is known only if every way to place the rest agrees on it."""
    ways = [
        {part.id: _answer(part, text, plain) for part, text in zip(filled, texts, strict=True)}
        for filled in combinations(parts, len(texts))
    ]
    if len(ways) > 1:
        ways = [way for way in ways if all(answer.choice for answer in way.values())]
    unplaced = Answer(", ".join(texts), doubt="Canvas does not show which dropdown holds which")
    found = {}
    for part in parts:
        possible = [way.get(part.id, Answer()) for way in ways]
        agree = possible and all(each == possible[0] for each in possible)
        found[part.id] = possible[0] if agree else unplaced
    return found


MOODLE_SITE = Site(MOODLE, _from_moodle, lists_options=True)
CANVAS_SITE = Site(CANVAS, _from_canvas, lists_options=False)

"""Finds the terms that a question uses, so that a paper defines those and no others."""

import re
from collections.abc import Sequence
from functools import cache

from msgspec import ValidationError, convert

from srmquiz.errors import UserError
from srmquiz.quiz.definitions import heading_and_body
from srmquiz.quiz.model import Part
from srmquiz.render.templates import Templates


def _words(markdown: str) -> str:
    """In lower case, with a space on either side of each and no markup or punctuation."""
    return f" {' '.join(re.findall(r'[a-z+]+', markdown.lower()))} "


class Glossary:
    def __init__(self, templates: Templates, template: str) -> None:
        try:
            terms = convert(templates.exports(template).get("terms"), dict[str, list[str]])
        except ValidationError:
            raise UserError(
                f"{template} must set `terms`, with a list of phrases for each definition. "
                "`srmquiz templates` copies ours to a new folder, for comparison."
            ) from None
        self.definitions = {name: templates.say(template, name) for name in terms}
        self._cues = {
            name: [list(map(_words, cue.split("&"))) for cue in cues]
            for name, cues in terms.items()
        }
        self._builds_on = {
            name: self._used_in(heading_and_body(text)[1])
            for name, text in self.definitions.items()
        }

    def needed_by(self, stem: str, parts: Sequence[Part]) -> tuple[str, ...]:
        """In either style, because a stored question can be restyled."""
        texts = [stem]
        for part in parts:
            texts += [part.prompts.choice, part.prompts.typed]
            texts += [choice.text for choice in part.choices]
        needed = self._used_in(" ".join(texts))
        while more := {name for each in needed for name in self._builds_on[each]} - needed:
            needed |= more
        return tuple(name for name in self.definitions if name in needed)

    def _used_in(self, markdown: str) -> set[str]:
        words = _words(markdown)
        return {
            name
            for name, cues in self._cues.items()
            if any(all(phrase in words for phrase in cue) for cue in cues)
        }


@cache
def glossary(templates: Templates, template: str) -> Glossary:
    return Glossary(templates, template)

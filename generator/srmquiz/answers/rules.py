"""Some of a few named things, such as the stopping rules that hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import convert

from srmquiz.answers.kind import Context, Kind, Reading
from srmquiz.answers.lists import unwrapped
from srmquiz.answers.observations import NOTHING
from srmquiz.errors import excerpt
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.storage import Stored

_JOINER = re.compile(r"[,;&+/]|\band\b")
_ALL = re.compile(r"\ball(?: three| 3)?(?: of them)?\b")


@dataclass(frozen=True)
class RuleSet(Kind[tuple[str, ...]]):
    name = "rules"

    def restore(self, stored: Stored) -> tuple[str, ...]:
        return convert(stored, tuple[str, ...])

    def typed(self, value: tuple[str, ...]) -> str:
        return ", ".join(value) or "none"

    def read(
        self, text: str, context: Context[tuple[str, ...]]
    ) -> Sequence[Reading[tuple[str, ...]]]:
        members, text = context.labels.vocabulary.members, unwrapped(text)
        nothing = NOTHING.match(text := re.sub(r"^rules?(?: that holds?)? ?[:=] ?", "", text))
        if nothing and context.labels.knows(text[nothing.end() :]):
            return [Reading((), plain=True)]
        found: set[str] = set()
        for piece in _JOINER.split(text):
            found |= _named_in(piece, context)
        if not found:
            raise Unreadable("it does not name a rule")
        return [Reading(tuple(name for name in members if name in found), plain=True)]


def _named_in(piece: str, context: Context[object]) -> set[str]:
    members, found = context.labels.vocabulary.members, set()
    rest, everything = _ALL.subn(" ", piece)
    for name, others in members.items():
        rest, count = re.subn(rf"\b(?:{others}|{name})\b", " ", rest)
        found |= {name} if count or everything else set()
    # Side by side, as in "tolerance limit", two synonyms may be one rule's name.
    is_run_together = len(found) > 1 and not everything and not found <= set(piece.split())
    if is_run_together or re.search(r"\d", rest) or not context.labels.knows(rest):
        raise Unreadable(f"{excerpt(piece.strip())} is not clearly a rule")
    return found

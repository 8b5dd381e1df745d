"""One of an instructor's own options, which has no value but its letter."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import convert

from srmquiz.answers.kind import Context, Kind, Reading
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.storage import Stored


@dataclass(frozen=True)
class Option(Kind[str]):
    name = "option"

    def store(self, value: str) -> Stored:
        return value

    def restore(self, stored: Stored) -> str:
        return convert(stored, str)

    def typed(self, value: str) -> str:
        return value

    def read(self, text: str, context: Context[str]) -> Sequence[Reading[str]]:
        raise Unreadable("it is neither the letter nor the text of an option")

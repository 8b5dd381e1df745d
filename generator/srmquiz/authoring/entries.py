"""One table of a quiz file, and its values checked for their types."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from srmquiz.errors import UserError, unknown
from srmquiz.exact.grammar import read_rational

T = TypeVar("T")
Default = TypeVar("Default")
_TYPES: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false, without quotes",
    list: "a list in square brackets",
}


@dataclass(frozen=True)
class Entry:
    table: Mapping[str, object]
    folder: Path
    """The quiz file's, against which the files that it names are found."""

    def __contains__(self, key: str) -> bool:
        return key in self.table

    def allow(self, keys: Sequence[str]) -> None:
        for key in self.table:
            if key not in keys:
                raise unknown("key", key, keys)

    def typed(self, key: str, kind: type[T], default: Default) -> T | Default:
        value = self.table.get(key)
        if value is not None and type(value) is not kind:
            raise UserError(f"`{key}` must be {_TYPES[kind]}.")
        return value if isinstance(value, kind) else default

    def one_of(self, key: str, choices: Sequence[T], default: T) -> T:
        value = self.typed(key, str, str(default)).strip().lower()
        for choice in choices:
            if choice == value:
                return choice
        raise unknown(key, value, map(str, choices))

    def number(self, key: str) -> Fraction | None:
        return read_rational(str(self.table[key]), f"`{key}`") if key in self else None

    def path(self, key: str) -> Path:
        return self.folder / self.typed(key, str, "")

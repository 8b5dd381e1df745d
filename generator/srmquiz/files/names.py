"""Names for files and folders, from a user's text in any script."""

import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import groupby
from pathlib import Path

from srmquiz.errors import UserError, excerpt

_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_FOLDER_NAME_CHARACTERS = 100


def folder_name(text: str) -> str:
    """The same name however its accents were typed."""
    name = unicodedata.normalize("NFC", text)
    if not (
        0 < len(name) <= _FOLDER_NAME_CHARACTERS
        and all(_is_in_words(sign) or sign in " .+()-" for sign in name)
        and _is_in_words(name[0])
        and (_is_in_words(name[-1]) or name[-1] == ")")
    ):
        raise UserError(
            f"{excerpt(text)} cannot name a folder. Use up to {_FOLDER_NAME_CHARACTERS} letters, "
            "digits and hyphens; --out chooses where it goes."
        )
    return name


def file_stem(text: str) -> str:
    """A name that is one ordinary file on every system.

    >>> file_stem("../x"), file_stem("=1+1"), file_stem("nul")
    ('x', '1_1', 'nul_')
    """
    runs = groupby(unicodedata.normalize("NFC", text), lambda s: _is_in_words(s) or s == "-")
    stem = "".join("".join(run) if is_kept else "_" for is_kept, run in runs)
    stem = stem.strip("_-")[:50] or "_"
    return f"{stem}_" if _DEVICE_NAMES.fullmatch(stem) else stem


def distinct_stems(texts: Iterable[str]) -> list[str]:
    """Distinct even where file names ignore case."""
    stems, taken = [], set()
    copies: dict[str, int] = {}
    for wanted in map(file_stem, texts):
        stem = wanted
        while stem.casefold() in taken:
            copies[wanted] = copies.get(wanted, 1) + 1
            stem = f"{wanted}-{copies[wanted]}"
        taken.add(stem.casefold())
        stems.append(stem)
    return stems


def free_path(wanted: Path, taken: Container[Path] = ()) -> Path:
    path, copy = wanted, 1
    while path in taken or path.exists():
        copy += 1
        path = wanted.with_stem(f"{wanted.stem}-{copy}")
    return path


def _is_in_words(sign: str) -> bool:
    """Letters, digits, and the marks that scripts such as Devanagari write their vowels with."""
    return sign == "_" or unicodedata.category(sign)[0] in "LNM"

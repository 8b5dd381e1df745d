"""Reads and writes key.json."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import msgspec

from srmquiz import limits
from srmquiz.answers.number import Number
from srmquiz.errors import UserError
from srmquiz.exact.storage import restore_exact
from srmquiz.files.text import read_bytes
from srmquiz.quiz.model import FORMAT, LETTERS, OWN_LETTERS, OWN_TOPIC, Part, Quiz, version_id
from srmquiz.quiz.pictures import addresses_in

_INDENTED_VERSIONS = 30
_LARGE_BYTES = 10_000_000


class _Stamp(msgspec.Struct):
    format: int


def encode_key(quiz: Quiz) -> bytes:
    """Indented where it is short enough for a person to read."""
    data = msgspec.json.encode(quiz)
    return (
        msgspec.json.format(data, indent=1) if len(quiz.versions) <= _INDENTED_VERSIONS else data
    ) + b"\n"


def key_path(path: Path) -> Path:
    return path / "key.json" if path.is_dir() else path


def read_key(path: Path) -> Quiz:
    path = key_path(path)
    data = read_bytes(path, limits.KEY_BYTES)
    try:
        # JSON names its own encoding, so nothing is guessed. An editor may have changed it.
        encoding = json.detect_encoding(data)
        text = data if encoding == "utf-8" else data.decode(encoding)
        if (found := msgspec.json.decode(text, type=_Stamp).format) not in range(1, FORMAT + 1):
            raise UserError(
                f"{path} has format {found}; this srmquiz reads up to format {FORMAT}. Upgrade it."
            )
        with uncollected(len(data)):
            quiz = msgspec.json.decode(text, type=Quiz)
    except UnicodeDecodeError:
        raise _damaged(path, "it is not saved as UTF-8") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damaged(path, str(error)) from None
    check_key(quiz, path)
    return quiz


@contextmanager
def uncollected(size: int) -> Iterator[None]:
    """The collector would walk a large key's millions of objects again and again, to free none."""
    gc.disable()
    try:
        yield
        if size > _LARGE_BYTES:
            gc.freeze()
    finally:
        gc.enable()


def check_key(quiz: Quiz, path: Path) -> None:
    if not quiz.quiz.isalnum():
        raise _damaged(path, "its quiz code is not letters and digits")
    names = [version.id for version in quiz.versions]
    if not names or names != list(map(version_id, range(len(names)))):
        raise _damaged(path, "its versions are not A, B, C and so on")
    if quiz.deal and not _is_dealt_soundly(quiz):
        raise _damaged(path, "its deal does not give each student on its roster one version")
    ids = [part.id for part in quiz.versions[0].parts]
    pictures = set(quiz.pictures)
    for version in quiz.versions:
        own = (q.stem + q.solution for q in version.questions if q.topic == OWN_TOPIC)
        if not pictures.issuperset(addresses_in("".join(own))):
            raise _damaged(path, f"a picture of version {version.id} is missing or changed")
        if not ids or [part.id for part in version.parts] != ids or len(set(ids)) < len(ids):
            raise _damaged(path, f"version {version.id} has parts missing or repeated")
        if len(version.questions) != len(quiz.plan) or not all(q.parts for q in version.questions):
            raise _damaged(path, f"version {version.id} has questions missing")
        for part in version.parts:
            if any(choice.range for choice in part.choices) and not _has_sound_ranges(part):
                cause = f"the ranges of part {part.id} of version {version.id} are not numbers "
                raise _damaged(path, cause + "that rise from option to option without a gap")
            if not _is_sound(part, ids):
                cause = f"part {part.id} of version {version.id} does not agree with itself"
                raise _damaged(path, cause + " (to accept another answer, use --overrides)")


def _is_dealt_soundly(quiz: Quiz) -> bool:
    holders = sorted(id_ for ids in quiz.deal.values() for id_ in ids)
    enrolled = sorted({student.id for student in quiz.roster})
    versions = {version.id for version in quiz.versions}
    return bool(holders) and holders == enrolled and versions.issuperset(quiz.deal)


def _has_sound_ranges(part: Part) -> bool:
    ranges = [choice.range for choice in part.choices if choice.range and choice.value is None]
    if part.kind != Number.name or len(ranges) != len(part.choices):
        return False
    if any(high is None or high != low for (_, high), (low, _) in pairwise(ranges)):
        return False
    ends = [ranges[0][0], *(high for _, high in ranges)]
    try:
        return all(a < b for a, b in pairwise(restore_exact(e) for e in ends if e is not None))
    except (ValueError, ArithmeticError):
        return False


def _is_sound(part: Part, ids: list[str]) -> bool:
    right = [choice for choice in part.choices if choice.mistake is None]
    letters = OWN_LETTERS[: max(len(part.choices), 2)] if part.is_own else LETTERS
    is_only_typed = part.is_own and part.style == "typed" and not part.choices
    if not is_only_typed and (part.letters != letters or len(right) != 1):
        return False
    try:
        key = part.key
        return (
            part.worth > 0
            and all(c.value == part.value or c.holds(restore_exact(part.value)) for c in right)
            and part.answer
            == (right[0].letter if part.style == "choice" else part.answer_kind.typed(key))
            and all(earlier in ids for earlier in part.follows)
        )
    except (ValueError, TypeError, AttributeError, ArithmeticError):
        return False


def _damaged(path: Path, cause: str) -> UserError:
    return UserError(f"{path} is damaged or is not a key: {cause}. Restore it from a copy.")

"""Writes a set of files so that a failure leaves what was there before."""

import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from srmquiz.errors import UserError

_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class Batch:
    """Files wait under hidden names, and take their own, in order, only once all are written."""

    def __init__(self) -> None:
        self._waiting: dict[Path, Path] = {}
        self._new_folders: list[Path] = []

    @property
    def paths(self) -> list[Path]:
        return list(self._waiting)

    def write(self, path: Path, content: str | bytes, durable: bool = False) -> Path:
        """Returns where the content waits. `durable` is for what cannot be made again."""
        try:
            self._make_folder(path.parent)
            if path.is_dir():
                raise UserError(f"Cannot write {path}: it is a folder.")
            # The name is fixed so that the next run sweeps up after a killed one.
            waiting = self._waiting[path] = path.with_name(f".{path.name}.partial")
            with waiting.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
        except OSError as error:
            raise _cannot_write(path, error) from None
        return waiting

    def __enter__(self) -> "Batch":
        return self

    def __exit__(
        self, kind: object, failure: BaseException | None, trace: TracebackType | None
    ) -> None:
        if failure is not None:
            self._discard()
            return
        for path, waiting in self._waiting.items():
            try:
                waiting.replace(path)
            except OSError as error:
                self._discard()
                raise _cannot_write(path, error) from None

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            if folder.exists():
                raise UserError(f"Cannot write into {folder}: it is a file, not a folder.")
            folder.mkdir(exist_ok=True)
            self._new_folders.append(folder)

    def _discard(self) -> None:
        for waiting in self._waiting.values():
            with suppress(OSError):
                waiting.unlink()
        for folder in reversed(self._new_folders):
            with suppress(OSError):
                folder.rmdir()


def _cannot_write(path: Path, error: OSError) -> UserError:
    return UserError(f"Cannot write {path}: {error.strerror}. Check the folder, or choose another.")


def file_stem(text: str) -> str:
    """A name that is one ordinary file on every system.

    >>> file_stem("../x"), file_stem("=1+1"), file_stem("nul")
    ('x', '1_1', 'nul_')
    """
    stem = re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", text)).strip("_-")[:50] or "_"
    return stem + "_" * bool(_DEVICE_NAMES.fullmatch(stem))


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


def free_path(wanted: Path) -> Path:
    path, copy = wanted, 1
    while path.exists():
        copy += 1
        path = wanted.with_stem(f"{wanted.stem}-{copy}")
    return path


def keep_from_students(path: Path) -> None:
    """Refuses a place for answers that lies inside the folders that are handed out."""
    whole = path.resolve()
    for folder in (whole, *whole.parents):
        if folder.name == "quizzes" and (folder.parent / "answer_keys").is_dir():
            raise UserError(
                f"That would put answers inside {folder}, which is for students. "
                "Give --out a place outside it."
            )

"""The record of the files that we wrote, by which one that a person wrote or edited is known."""

import hashlib
import os
from pathlib import Path

import msgspec


class Ledger:
    """SHA-256 hashes, by paths relative to `home` so that a project can be moved."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.path = home / ".srmquiz-files.json"
        try:
            self._hashes = msgspec.json.decode(self.path.read_bytes(), type=dict[str, str])
        except (FileNotFoundError, ValueError, msgspec.DecodeError):
            # With no record every file counts as a person's, which loses nothing.
            self._hashes = {}

    def paths(self) -> list[Path]:
        paths = [self.home / name for name in self._hashes]
        return [path for path in paths if path.is_file()]

    def vouches_for(self, path: Path) -> bool:
        recorded = self._hashes.get(self._name(path))
        return recorded is not None and path.is_file() and recorded == _hash(path)

    def record(self, path: Path, content: Path) -> None:
        self._hashes[self._name(path)] = _hash(content)

    def forget(self, path: Path) -> None:
        self._hashes.pop(self._name(path), None)

    def encoded(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self._hashes, order="sorted"), indent=1)

    def _name(self, path: Path) -> str:
        whole = path.parent.resolve() / path.name
        try:
            return Path(os.path.relpath(whole, self.home.resolve())).as_posix()
        except ValueError:  # on another Windows drive
            return whole.as_posix()


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

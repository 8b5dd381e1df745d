"""Writes a set of files all or nothing, and loses none that a person wrote or edited."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import TracebackType

from srmquiz.errors import UserError
from srmquiz.files.ledger import Ledger
from srmquiz.files.names import free_path

_LOCK_NAME = ".srmquiz.lock"
_SECONDS_TO_WAIT = 60
_KEPT_FOLDER = "replaced"


class Batch:
    """Files wait under hidden names, and take their own, in order, as the `with` block ends.

    `home` is locked for the whole block, and holds the ledger of what we wrote, there or
    elsewhere. Any other file that is written over or removed goes to `home/replaced/`, and `notes`
    says so after the block. Without a `home`, files are simply replaced: the user named them.
    """

    def __init__(self, home: Path | None = None) -> None:
        self.notes: list[str] = []
        self._home = home
        self._ledger: Ledger | None = None
        self._written: dict[Path, Path] = {}
        self._removed: list[Path] = []
        self._hidden: set[Path] = set()
        self._new_folders: list[Path] = []
        self._cleanup = ExitStack()

    def __enter__(self) -> "Batch":
        with ExitStack() as cleanup:
            cleanup.callback(self._remove_empty_new_folders)
            if self._home is not None:
                with _explained(self._home):
                    self._make_folder(self._home)
                    cleanup.enter_context(_locked(self._home))
                    self._ledger = Ledger(self._home)
            cleanup.callback(self._remove_hidden_files)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(
        self, kind: object, failure: BaseException | None, trace: TracebackType | None
    ) -> None:
        with self._cleanup:
            if failure is None:
                self._commit()

    @property
    def paths(self) -> list[Path]:
        """What this batch writes."""
        return list(self._written)

    @property
    def earlier(self) -> list[Path]:
        """What earlier batches wrote and is still there, edited or not."""
        return self._ledger.paths() if self._ledger else []

    def is_ours(self, path: Path) -> bool:
        """Whether we wrote the file and nobody has edited it."""
        return self._ledger is not None and self._ledger.vouches_for(path)

    def adopt(self, path: Path) -> None:
        """Takes a file as ours, because all that it holds is in what this batch writes."""
        if self._ledger and path.is_file():
            self._ledger.record(path, path)

    def write(self, path: Path, content: str | bytes, durable: bool = False) -> Path:
        """Returns where the content waits. `durable` is for what cannot be made again."""
        data = content.encode() if isinstance(content, str) else content
        self._written[path] = self._stage(path, data, durable, mode_of=path)
        return self._written[path]

    def copy(self, source: Path, path: Path) -> None:
        self._written[path] = self._stage_copy(source, path)

    def remove(self, path: Path) -> None:
        """Unless this batch also writes it."""
        self._removed.append(path)

    def _stage(self, path: Path, data: bytes, durable: bool, mode_of: Path) -> Path:
        with _explained(path):
            self._make_folder(path.parent)
            if path.is_dir():
                raise UserError(f"Cannot write {path}: it is a folder.")
            waiting = self._hide(path, "new")
            with waiting.open("wb") as file:
                # Before the content, so that a private key is never open to others.
                if mode_of.exists():
                    _copy_permissions(mode_of, waiting)
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
        return waiting

    def _stage_copy(self, source: Path, path: Path) -> Path:
        with _explained(source):
            return self._stage(path, source.read_bytes(), durable=True, mode_of=source)

    def _hide(self, path: Path, role: str) -> Path:
        """The name is fixed so that the next run sweeps up after a killed one."""
        hidden = path.with_name(f".{path.name}.{role}.partial")
        hidden.unlink(missing_ok=True)
        self._hidden.add(hidden)
        return hidden

    def _commit(self) -> None:
        changes: dict[Path, Path | None] = {}
        for path, waiting in self._written.items():
            with _explained(path):
                if not (path.is_file() and path.read_bytes() == waiting.read_bytes()):
                    changes[path] = waiting
        # A name that differs only in case may be the very file that is being written.
        written = {str(path).casefold() for path in self._written}
        for path in self._removed:
            if path.is_file() and str(path).casefold() not in written:
                changes[path] = None
        if self._ledger and (changes or self._written):
            # Copies first: if the run is killed part way, nothing has yet been lost.
            changes = self._keep_others_files(changes, self._ledger.home) | changes
            changes[self._ledger.path] = self._stage_ledger(self._ledger)
        self._apply(changes)

    def _keep_others_files(self, doomed: Iterable[Path], home: Path) -> dict[Path, Path | None]:
        others = [path for path in doomed if path.is_file() and not self.is_ours(path)]
        folder = home / _KEPT_FOLDER
        copies: dict[Path, Path | None] = {}
        for path in others:
            copy = free_path(folder / path.name, taken=copies)
            copies[copy] = self._stage_copy(path, copy)
        if len(others) == 1:
            self.notes.append(f"{others[0]} may hold your own work, so it is kept as {copy}.")
        elif others:
            self.notes.append(
                f"{others[0]} and {len(others) - 1} more may hold your own work, "
                f"so they are kept in {folder}."
            )
        return copies

    def _stage_ledger(self, ledger: Ledger) -> Path:
        for path in self._removed:
            ledger.forget(path)
        for path, waiting in self._written.items():
            ledger.record(path, waiting)
        return self._stage(ledger.path, ledger.encoded(), durable=False, mode_of=ledger.path)

    def _apply(self, changes: dict[Path, Path | None]) -> None:
        """Each path takes the content that waits for it, or with None is removed."""
        # Copied, not moved aside, so that a reader never finds a file missing.
        backups = {path: self._back_up(path) for path in changes if path.exists()}
        with ExitStack() as undo:
            for path, waiting in changes.items():
                try:
                    if waiting:
                        waiting.replace(path)
                    else:
                        path.unlink()
                except OSError as error:
                    raise UserError(
                        f"Cannot replace {path}: {error.strerror}. Nothing was changed. "
                        "If the file is open in another program, close it and try again."
                    ) from None
                undo.callback(self._restore, path, backups.get(path))
            undo.pop_all()

    def _back_up(self, path: Path) -> Path:
        with _explained(path):
            return Path(shutil.copy2(path, self._hide(path, "old")))

    def _restore(self, path: Path, backup: Path | None) -> None:
        if backup is None:
            path.unlink()
            return
        self._hidden.remove(backup)
        try:
            backup.replace(path)
        except OSError as error:
            raise UserError(
                f"Writing failed, and {path} cannot be put back: {error.strerror}. "
                f"What it held is in {backup}."
            ) from None

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            if folder.is_file():
                raise UserError(f"Cannot write into {folder}: it is a file, not a folder.")
            folder.mkdir(exist_ok=True)
            self._new_folders.append(folder)

    def _remove_hidden_files(self) -> None:
        for hidden in self._hidden:
            with suppress(OSError):
                hidden.unlink()

    def _remove_empty_new_folders(self) -> None:
        for folder in reversed(self._new_folders):
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def _locked(home: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    path = home / _LOCK_NAME
    try:
        held = FileLock(path).acquire(_SECONDS_TO_WAIT)
    except Timeout:
        raise UserError(
            f"Another srmquiz command is writing to {home}. Try again when it has finished."
        ) from None
    with held:
        try:
            yield
        finally:
            # Safe while it is held: filelock tries again if the file that it locked has gone.
            with suppress(OSError):
                path.unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Check the folder, or choose another."
        if isinstance(error, PermissionError):
            advice = "If it is open in another program, close it. Otherwise check the folder."
        raise UserError(f"Cannot write {path}: {error.strerror}. {advice}") from None


def _copy_permissions(source: Path, path: Path) -> None:
    # Not every system has groups, and not every disk has modes.
    with suppress(OSError, AttributeError):
        os.chown(path, -1, source.stat().st_gid)
    with suppress(OSError):
        shutil.copymode(source, path)

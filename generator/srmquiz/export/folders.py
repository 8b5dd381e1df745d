"""A quiz's two folders, and the rules that keep a key or a filled-in sheet from being lost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.export.formats import FORMATS, Edition
from srmquiz.files.names import folder_name, free_path
from srmquiz.files.secrecy import keep_from_students
from srmquiz.files.tables import as_csv
from srmquiz.files.text import read_bytes
from srmquiz.files.writing import Batch
from srmquiz.parallel import Tracker, unseen
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.quiz.model import Quiz, version_id
from srmquiz.render.templates import Templates


@dataclass(frozen=True)
class Folders:
    for_students: Path
    key: Path

    @classmethod
    def named(cls, root: Path, name: str) -> "Folders":
        return cls._under(root, folder_name(name))

    @classmethod
    def unused(cls, root: Path, quiz: Quiz) -> Iterator["Folders"]:
        for copy in count(1):
            folders = cls._under(root, f"quiz-{quiz.quiz}" + (f"-{copy}" if copy > 1 else ""))
            if not (folders.for_students.exists() or folders.key.parent.exists()):
                yield folders

    @classmethod
    def for_export(cls, root: Path, key: Path, quiz: Quiz) -> "Folders":
        """Under the key's own name, if it has one."""
        folder = key.resolve().parent
        at_home = key.name == "key.json" and folder.parent.name == "answer_keys"
        return cls._under(root, folder.name if at_home else f"quiz-{quiz.quiz}")

    @classmethod
    def around(cls, key: Path, quiz: Quiz, root: Path | None) -> "Folders":
        """The key stays where it is, and the papers join those that were made with it."""
        home = key.parent.parent if key.parent.parent.name else key.resolve().parent.parent
        root = root or (home.parent if home.name == "answer_keys" else Path())
        return cls(cls.for_export(root, key, quiz).for_students, key)

    @classmethod
    def _under(cls, root: Path, name: str) -> "Folders":
        keep_from_students(root)
        return cls(root / "quizzes" / name, root / "answer_keys" / name / "key.json")

    def files_by_format(self, quiz: Quiz | None) -> dict[str, list[Path]]:
        """Those under a name that the quiz would give them, or with None that any quiz might."""
        ids = {version_id(n) for n in range(len(quiz.versions) if quiz else limits.VERSIONS)}
        folders = (self.for_students, self.key.parent, self.key.parent / "figures")
        paths = sorted(path for folder in folders for path in folder.glob("*") if path.is_file())
        found = {
            name: [path for path in paths if each.would_name(path, ids)]
            for name, each in FORMATS.items()
        }
        return {name: files for name, files in found.items() if files}


@dataclass(frozen=True)
class Published:
    quiz: Quiz
    folders: Folders
    paths: list[Path]
    notes: list[str]


@dataclass(frozen=True)
class Press:
    """What to print, and how."""

    formats: Sequence[str]
    words: Templates
    track: Tracker = unseen
    workers: int = 1
    with_solutions: bool = True


def locked(key: Path) -> Batch:
    """A batch for a quiz's files. Its lock and ledger lie beside the key, away from students."""
    keep_from_students(key.parent)
    return Batch(home=key.parent)


def publish(quiz: Quiz, folders: Folders, press: Press, force: bool = False) -> Published:
    """Writes a whole quiz. Another quiz in those folders gives way only to `force`."""
    with locked(folders.key) as batch:
        notes = _write_whole(quiz, folders, press, force, batch)
    return Published(quiz, folders, batch.paths, notes + batch.notes)


def publish_unnamed(quiz: Quiz, root: Path, press: Press) -> Published:
    """Writes a whole quiz to new folders, named by its code."""
    for folders in Folders.unused(root, quiz):
        with locked(folders.key) as batch:
            # Another run may have taken the name while this one waited for the lock.
            if not folders.key.exists():
                notes = _write_whole(quiz, folders, press, False, batch)
                break
    return Published(quiz, folders, batch.paths, notes + batch.notes)


def write_added(
    quiz: Quiz, earlier: Quiz, folders: Folders, press: Press, batch: Batch
) -> list[str]:
    """Writes the longer key and the new versions' files, and touches no paper already out.

    `earlier` must have been read inside `batch`. Returns what the instructor should be told.
    """
    main_key = folders.key.with_name("key.json")
    owner = None if main_key == folders.key else _quiz_in(main_key)
    if owner and owner.quiz != quiz.quiz:
        raise UserError(
            f"{main_key.parent} now holds quiz {owner.quiz}. Give this one a folder with "
            f"`srmquiz export {folders.key}`, and extend the key there."
        )
    _write_key(quiz, earlier, folders.key, batch)
    return _print(quiz, len(earlier.versions), earlier, folders, press, batch)


def _write_whole(
    quiz: Quiz, folders: Folders, press: Press, force: bool, batch: Batch
) -> list[str]:
    earlier = _quiz_in(folders.key)
    notes = []
    if earlier is None or not (earlier == quiz or _extends(quiz, earlier)):
        notes = _clear(earlier, folders, force, batch)
    if earlier != quiz:
        _write_key(quiz, earlier, folders.key, batch)
    return notes + _print(quiz, 0, earlier, folders, press, batch)


def _clear(earlier: Quiz | None, folders: Folders, force: bool, batch: Batch) -> list[str]:
    """Takes away another quiz's files, so that none of its papers is handed out by mistake."""
    stale = [path for files in folders.files_by_format(earlier).values() for path in files]
    has_key = folders.key.exists()
    if (has_key or stale) and not force:
        raise UserError(
            f"{folders.key if has_key else stale[0]} belongs to a different quiz. Choose another "
            "--name or --out, or give `generate` --force, which keeps the old key beside the new."
        )
    for path in stale:
        batch.remove(path)
    if not has_key:
        return []
    kept = free_path(folders.key.with_name(f"key-{earlier.quiz if earlier else 'old'}.json"))
    batch.copy(folders.key, kept)
    batch.adopt(folders.key)
    return [f"The old key is kept as {kept}."]


def _write_key(quiz: Quiz, earlier: Quiz | None, path: Path, batch: Batch) -> None:
    if earlier and path.read_bytes() == encode_key(earlier):
        batch.adopt(path)
    batch.write(path, encode_key(quiz), durable=True)


def _extends(quiz: Quiz, earlier: Quiz) -> bool:
    """Whether it is the earlier quiz with papers added."""
    so_far = len(earlier.versions)
    return (
        len(quiz.versions) > so_far
        and (quiz.quiz, quiz.seed) == (earlier.quiz, earlier.seed)
        and quiz.versions[:so_far] == earlier.versions
    )


def _quiz_in(key: Path) -> Quiz | None:
    try:
        return read_key(key)
    except UserError:
        return None


def _print(
    quiz: Quiz, first: int, earlier: Quiz | None, folders: Folders, press: Press, batch: Batch
) -> list[str]:
    edition = Edition(
        quiz,
        quiz.versions[first:],
        folders.for_students,
        folders.key.parent,
        batch,
        press.words,
        press.track,
        press.workers,
        press.with_solutions,
    )
    for name in press.formats:
        FORMATS[name].write(edition)
    sheet = folders.for_students / "responses.csv"
    if sheet.exists() or any(path.parent == sheet.parent for path in batch.paths):
        blanks = [blank_sheet(each) for each in (quiz, earlier) if each]
        if not sheet.exists() or batch.is_ours(sheet) or read_bytes(sheet) in blanks:
            batch.adopt(sheet)
            batch.write(sheet, blanks[0])
        elif earlier != quiz:
            spare = free_path(sheet.with_name(f"responses-{quiz.quiz}.csv"))
            batch.write(spare, blanks[0])
            edition.notes.append(f"{sheet} has been filled in, so the new blank sheet is {spare}.")
    return edition.notes


def blank_sheet(quiz: Quiz) -> bytes:
    ids = [part.id for part in quiz.versions[0].parts]
    names = {student.id: student.name for student in quiz.roster}
    named = any(names.values())
    rows = [["student", *["name"] * named, "version", "quiz", *ids]]
    for version in quiz.versions:
        student = version.student or ""
        name = [names.get(student, "")] * named
        rows.append([student, *name, version.id, quiz.quiz, *[""] * len(ids)])
    return as_csv(rows)

"""A quiz's two folders, and the rules that keep a key or a filled-in sheet from being lost."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError, excerpt
from srmquiz.files.tables import as_csv
from srmquiz.files.text import read_bytes
from srmquiz.files.writing import Batch, free_path, keep_from_students
from srmquiz.parallel import Tracker, unseen
from srmquiz.publishing.formats import FORMATS, Edition
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.quiz.model import Quiz
from srmquiz.render.templates import Templates


@dataclass(frozen=True)
class Folders:
    for_students: Path
    key: Path

    @classmethod
    def named(cls, root: Path, name: str) -> "Folders":
        if not re.fullmatch(r"\w([\w .+()-]{0,98}[\w)])?", name):
            raise UserError(
                f"{excerpt(name)} cannot name a folder. Use up to 100 letters, digits and hyphens; "
                "--out chooses where it goes."
            )
        keep_from_students(root)
        return cls(root / "quizzes" / name, root / "answer_keys" / name / "key.json")

    @classmethod
    def free(cls, root: Path, quiz: Quiz) -> "Folders":
        name, copy = f"quiz-{quiz.quiz}", 1
        folders = cls.named(root, name)
        while folders.for_students.exists() or folders.key.parent.exists():
            copy += 1
            folders = cls.named(root, f"{name}-{copy}")
        return folders

    @classmethod
    def for_export(cls, root: Path, key: Path, quiz: Quiz) -> "Folders":
        """Under the key's own name, if it has one."""
        folder = key.resolve().parent
        at_home = key.name == "key.json" and folder.parent.name == "answer_keys"
        return cls.named(root, folder.name if at_home else f"quiz-{quiz.quiz}")

    @classmethod
    def around(cls, key: Path, quiz: Quiz, root: Path | None) -> "Folders":
        """The key stays where it is, and the papers join those that were made with it."""
        home = key.parent.parent if key.parent.parent.name else key.resolve().parent.parent
        root = root or (home.parent if home.name == "answer_keys" else Path())
        return cls(cls.for_export(root, key, quiz).for_students, key)

    def files_of(self, format_name: str) -> list[Path]:
        folders = (self.for_students, self.key.parent, self.key.parent / "figures")
        paths = [path for folder in folders if folder.is_dir() for path in folder.iterdir()]
        return [path for path in paths if re.fullmatch(FORMATS[format_name].files, path.name)]

    def generated_files(self) -> list[Path]:
        return [path for name in FORMATS for path in self.files_of(name)]


@dataclass(frozen=True)
class Published:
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


def publish(quiz: Quiz, folders: Folders, press: Press, force: bool = False) -> Published:
    """Writes a whole quiz. Another quiz in those folders gives way only to `force`."""
    earlier = _key_in(folders)
    unchanged = earlier == quiz
    is_same = unchanged or (earlier is not None and _extends(quiz, earlier))
    stale = [] if is_same else folders.generated_files()
    replacing = not is_same and folders.key.exists()
    if (replacing or stale) and not force:
        raise UserError(
            f"{folders.key if replacing else stale[0]} belongs to a different quiz. Choose another "
            "--name or --out, or give `generate` --force, which keeps the old key beside the new."
        )
    with Batch() as batch:
        notes = []
        if replacing:
            kept = free_path(
                folders.key.with_name(f"key-{earlier.quiz if earlier else 'old'}.json")
            )
            batch.write(kept, read_bytes(folders.key, limits.KEY_BYTES), durable=True)
            notes.append(f"The old key is kept as {kept}.")
        if not unchanged:
            batch.write(folders.key, encode_key(quiz), durable=True)
        notes += _print(quiz, 0, earlier, folders, press, batch)
    for path in set(stale) - set(batch.paths):
        path.unlink()
    return Published(batch.paths, notes)


def publish_added(quiz: Quiz, earlier: Quiz, folders: Folders, press: Press) -> Published:
    """Writes the longer key and the new versions' files, and touches no paper already out."""
    with Batch() as batch:
        batch.write(folders.key, encode_key(quiz), durable=True)
        notes = _print(quiz, len(earlier.versions), earlier, folders, press, batch)
    return Published(batch.paths, notes)


def _extends(quiz: Quiz, earlier: Quiz) -> bool:
    """Whether it is the earlier quiz with papers added."""
    count = len(earlier.versions)
    return (
        len(quiz.versions) > count
        and (quiz.quiz, quiz.seed) == (earlier.quiz, earlier.seed)
        and quiz.versions[:count] == earlier.versions
    )


def _key_in(folders: Folders) -> Quiz | None:
    try:
        return read_key(folders.key)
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
        if not sheet.exists() or read_bytes(sheet) in blanks:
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

"""Where a quiz's files go: one folder for the students, and one for the key."""

from dataclasses import dataclass
from pathlib import Path

from srmquiz.files.names import folder_name
from srmquiz.files.secrecy import keep_from_students
from srmquiz.quiz.model import Quiz


@dataclass(frozen=True)
class Folders:
    for_students: Path
    key: Path

    @classmethod
    def named(cls, root: Path, name: str) -> "Folders":
        return cls._under(root, folder_name(name))

    @classmethod
    def unused(cls, root: Path, quiz: Quiz) -> "Folders":
        folders, copy = cls._under(root, f"quiz-{quiz.quiz}"), 1
        while folders.for_students.exists() or folders.key.parent.exists():
            copy += 1
            folders = cls._under(root, f"quiz-{quiz.quiz}-{copy}")
        return folders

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

"""Keeps answers out of the folders that are handed to students."""

import os
from pathlib import Path

from srmquiz.errors import UserError

_ONLY_IN_A_PROJECT = ("quizzes", "answer_keys", "key.json")
# The students' folder holds no file of our own, so it is known by what its files contain.
_HANDOUTS = {
    "responses*.csv": b",version,quiz,",
    "quiz*.md": " · Version ".encode(),
    "quiz*.html": " · Version ".encode(),
    "quiz*.pdf": b"<xmp:CreatorTool>Typst",
}


def keep_from_students(path: Path) -> None:
    """Refuses a place for answers that lies inside our `quizzes`, but not any folder so named."""
    # Either the path or `quizzes` itself may be a link.
    for whole in (Path(os.path.normpath(path.absolute())), path.resolve()):
        for folder in (whole, *whole.parents):
            if folder.name.casefold() == "quizzes" and _is_handed_out(folder):
                raise UserError(
                    f"That would put answers inside {folder}, which is for students. "
                    "Keep the key, and --out, outside it."
                )


def _is_handed_out(quizzes: Path) -> bool:
    return (quizzes.parent / "answer_keys").is_dir() or any(map(_holds_papers, quizzes.glob("*/")))


def _holds_papers(folder: Path) -> bool:
    if any(os.path.lexists(folder / name) for name in _ONLY_IN_A_PROJECT):
        return False
    return any(
        sign in path.read_bytes()
        for pattern, sign in _HANDOUTS.items()
        for path in folder.glob(pattern)
        if path.is_file() and os.access(path, os.R_OK)
    )

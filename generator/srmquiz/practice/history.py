"""Every answer that a student has given, in SQLite. Each is committed as soon as it is marked."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from pathlib import Path

from msgspec import convert
from platformdirs import user_data_path

from srmquiz.errors import UserError
from srmquiz.subjects import CATALOGUE

FORMAT = 1
_APPLICATION = int.from_bytes(b"SRMQ")
_SCHEMA = """
    CREATE TABLE answers (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        topic TEXT NOT NULL,
        form TEXT NOT NULL,
        difficulty TEXT NOT NULL,
        given TEXT NOT NULL,
        correct INTEGER NOT NULL,
        hinted INTEGER NOT NULL,
        mistakes TEXT NOT NULL,
        tempted TEXT NOT NULL
    )
"""


@dataclass(frozen=True)
class PastAnswer:
    at: datetime
    topic: str
    form: str
    difficulty: str
    given: str
    correct: bool
    hinted: bool
    mistakes: tuple[str, ...]
    tempted: tuple[str, ...]
    """The mistakes that would have shown in this answer."""
    ambiguous: bool = False
    """Whether more than one mistake would explain it. Only the likeliest is then logged."""


def usual_path() -> Path:
    return user_data_path("srmquiz", appauthor=False) / "history.sqlite"


class History:
    def __init__(self, path: Path | None) -> None:
        self.path = path or usual_path()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._reporting():
            self._database = sqlite3.connect(self.path, timeout=30, isolation_level=None)
        self._database.row_factory = sqlite3.Row
        try:
            with self._reporting():
                self._prepare()
            self.answers()
        except UserError:
            self._database.close()
            raise

    def __enter__(self) -> "History":
        return self

    def __exit__(self, *failure: object) -> None:
        self._database.close()

    def answers(self) -> list[PastAnswer]:
        with self._reporting():
            rows = self._database.execute("SELECT * FROM answers ORDER BY id")
            return list(map(_restored, rows))

    def add(self, answer: PastAnswer) -> None:
        at, *middle, mistakes, tempted, ambiguous = astuple(answer)
        made = f"{mistakes[0]}?" if ambiguous else "+".join(mistakes)
        row = (at.isoformat(), *middle, made, " ".join(tempted))
        with self._reporting():
            self._database.execute(
                "INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row
            )

    def _prepare(self) -> None:
        if self._is_new():
            # Under the write lock, in case another run is starting at the same moment.
            self._database.execute("BEGIN IMMEDIATE")
            if self._is_new():
                self._database.execute(_SCHEMA)
                self._database.execute(f"PRAGMA application_id = {_APPLICATION}")
                self._database.execute(f"PRAGMA user_version = {FORMAT}")
            self._database.execute("COMMIT")
        if self._pragma("application_id") != _APPLICATION:
            raise sqlite3.DatabaseError("it is not a practice history")
        if (found := self._pragma("user_version")) != FORMAT:
            raise UserError(
                f"{self.path} has format {found}; this srmquiz reads format {FORMAT}. Upgrade it."
            )
        if self._pragma("quick_check") != "ok":
            raise sqlite3.DatabaseError("it is damaged")

    def _is_new(self) -> bool:
        # SQLite would take a file of one byte for an empty database, and write over it.
        return self._pragma("schema_version") == 0 and self.path.stat().st_size != 1

    def _pragma(self, name: str) -> object:
        return self._database.execute(f"PRAGMA {name}").fetchone()[0]

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except UserError:
            raise
        except (sqlite3.Error, ValueError, TypeError, AttributeError) as error:
            raise UserError(
                f"Cannot use the history {self.path}: {error}. It has been left as it is; "
                "move it aside, or name another with --history."
            ) from None


def _restored(row: sqlite3.Row) -> PastAnswer:
    fields = dict(row)
    fields["at"] = datetime.fromisoformat(row["at"]).astimezone(UTC)
    fields["tempted"] = row["tempted"].split()
    explanations = row["mistakes"].split()
    fields["mistakes"] = [name for each in explanations for name in each.rstrip("?").split("+")]
    # The first release put spaces between rivals, and also between statements misjudged together.
    topic = CATALOGUE.topics.get(row["topic"])
    has_rivals = len(explanations) > 1 and not (topic and topic.statements)
    fields["ambiguous"] = has_rivals or row["mistakes"].endswith("?")
    return convert(fields, PastAnswer, strict=False)


def read_history(path: Path | None) -> list[PastAnswer]:
    """Without creating one."""
    if not (path or usual_path()).exists():
        return []
    with History(path) as history:
        return history.answers()

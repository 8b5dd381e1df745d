"""Every answer that a student has given, in SQLite. Each is committed as soon as it is marked."""

import sqlite3
from collections.abc import Container, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

from msgspec import convert, json
from platformdirs import user_data_path

from srmquiz.errors import UserError
from srmquiz.practice.attempt import Attempt
from srmquiz.practice.records import PastAnswer, PastAttempt
from srmquiz.practice.schema import APPLICATION, FORMAT, upgrade
from srmquiz.quiz.model import Question
from srmquiz.subjects import CATALOGUE

_FIRST_ANSWERS = """
    SELECT answers.* FROM answers LEFT JOIN attempts ON attempts.id = attempt
    WHERE reopened IS NOT 1 ORDER BY answers.id
"""
_ATTEMPTS = """
    SELECT at, topic, difficulty, in_exam, reopened, hinted, scored, share, seconds, digest
    FROM attempts ORDER BY id
"""
_MISSED = """
    SELECT id, topic FROM attempts
    WHERE question IS NOT NULL AND id IN (SELECT max(id) FROM attempts GROUP BY digest)
    ORDER BY id DESC
"""


def usual_path() -> Path:
    return user_data_path("srmquiz", appauthor=False) / "history.sqlite"


class History:
    def __init__(self, path: Path | None, only_reading: bool = False) -> None:
        """With `only_reading`, no file is made or changed."""
        self.path, self.is_usual = path or usual_path(), path is None
        is_absent = only_reading and not self.path.exists()
        if not only_reading:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._reporting():
            self._database = _connect(":memory:" if is_absent else self.path)
        try:
            with self._reporting():
                if not is_absent:
                    self._check()
                self._prepare(only_reading)
        except UserError:
            self._database.close()
            raise

    def __enter__(self) -> "History":
        return self

    def __exit__(self, *failure: object) -> None:
        self._database.close()

    def answers(self) -> list[PastAnswer]:
        """Without those to reopened questions, which show nothing of what the student can do."""
        with self._reporting():
            return list(map(_restored, self._database.execute(_FIRST_ANSWERS)))

    def attempts(self) -> list[PastAttempt]:
        with self._reporting():
            return list(map(_restored_attempt, self._database.execute(_ATTEMPTS)))

    def missed(self, topics: Container[str]) -> list[int]:
        """The rows of the questions whose last try fell short, the latest first."""
        with self._reporting():
            return [id_ for id_, topic in self._database.execute(_MISSED) if topic in topics]

    def question(self, row: int) -> Question:
        with self._reporting():
            found = self._database.execute("SELECT question FROM attempts WHERE id = ?", [row])
            return json.decode(found.fetchone()[0], type=Question)

    def save(self, attempt: Attempt, answers: Sequence[PastAnswer]) -> None:
        """In place of what was saved of this attempt before."""
        at, *middle, share, seconds, digest = astuple(attempt.as_past())
        question = json.encode(attempt.question).decode() if share < 1 else None
        row = (attempt.row, at.isoformat(), *middle, str(share), seconds, digest, question)
        with self._reporting(), self._transaction():
            saved = self._replace("attempts", row)
            self._database.execute("DELETE FROM answers WHERE attempt = ?", [saved])
            for answer in answers:
                self.add(answer, saved)
        attempt.row = saved

    def add(self, answer: PastAnswer, attempt: int | None = None) -> None:
        at, *middle, mistakes, tempted, ambiguous = astuple(answer)
        made = f"{mistakes[0]}?" if ambiguous else "+".join(mistakes)
        self._replace("answers", (None, at.isoformat(), *middle, made, " ".join(tempted), attempt))

    def _replace(self, table: str, row: Sequence[object]) -> int | None:
        places = ", ".join("?" * len(row))
        return self._database.execute(f"REPLACE INTO {table} VALUES ({places})", row).lastrowid

    def _check(self) -> None:
        if self._is_new():
            return
        if self._pragma("application_id") != APPLICATION:
            raise sqlite3.DatabaseError("it is not a practice history")
        if (found := self._pragma("user_version")) not in range(1, FORMAT + 1):
            raise UserError(
                f"{self.path} has format {found}; this srmquiz reads up to format {FORMAT}. "
                "Upgrade it."
            )
        if self._pragma("quick_check") != "ok":
            raise sqlite3.DatabaseError("it is damaged")

    def _prepare(self, only_reading: bool) -> None:
        if self._pragma("user_version") == FORMAT:
            self._read_through()
            return
        if only_reading:
            with closing(self._database) as stored:
                self._database = _connect(":memory:")
                stored.backup(self._database)
        with self._transaction():
            upgrade(self._database)
            self._read_through()

    def _read_through(self) -> None:
        """So that a bad row is reported before anything is written."""
        self.answers()
        self.attempts()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        # Under the write lock from the start, in case another run is at the same point.
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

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
        except (sqlite3.Error, ValueError, TypeError, AttributeError, ArithmeticError) as error:
            raise UserError(
                f"Cannot use the history {self.path}: {error}. It has been left as it is; "
                "move it aside, or name another with --history."
            ) from None


def _connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=30, isolation_level=None)
    database.row_factory = sqlite3.Row
    return database


def _restored_attempt(row: sqlite3.Row) -> PastAttempt:
    at = datetime.fromisoformat(row["at"]).astimezone(UTC)
    fields = dict(row) | {"at": at, "share": Fraction(row["share"])}
    return convert(fields, PastAttempt, strict=False)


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
    with History(path, only_reading=True) as history:
        return history.answers()

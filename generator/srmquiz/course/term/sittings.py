"""The quizzes of a term, read from results.json alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from srmquiz import limits
from srmquiz.course.outputs import results_file
from srmquiz.course.outputs.results_file import Record
from srmquiz.errors import UserError


@dataclass(frozen=True)
class Sitting:
    number: int
    """Its place in the term, from 1."""
    code: str
    """The quiz's code, with that number added if an earlier quiz has the same one."""
    path: Path
    record: Record


def read_sittings(paths: Sequence[Path]) -> list[Sitting]:
    limits.at_most(len(paths), limits.QUIZZES_IN_A_TERM, "results folders")
    sittings: list[Sitting] = []
    for number, path in enumerate(paths, 1):
        record = results_file.read_record(_file_of(path))
        namesakes = [each for each in sittings if each.record.quiz == record.quiz]
        for earlier in namesakes:
            if earlier.record.fingerprint == record.fingerprint:
                raise UserError(
                    f"{earlier.path} and {path} both hold quiz {record.quiz}. Name each quiz once. "
                    "To join two groups who sat it, grade both into one --out."
                )
        code = f"{record.quiz}-{number}" if namesakes else record.quiz
        sittings.append(Sitting(number, code, path, record))
    return sittings


def _file_of(path: Path) -> Path:
    if not path.exists():
        raise UserError(f"There is no {path}. Name the folders that `grade --out` wrote.")
    file = path if path.name == results_file.NAME else path / results_file.NAME
    if not file.is_file():
        raise UserError(
            f"{path} holds no {results_file.NAME}. Name the folders that `grade --out` wrote, or "
            "make one with `srmquiz grade KEY RESPONSES --out DIR`."
        )
    return file

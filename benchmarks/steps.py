"""What jobs are made of: commands, notebook cells, and the files that they read."""

import random
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

from timing import Bench, Figures, Step

_HERE = Path(__file__).resolve().parent


def srmquiz(
    line: str, typed: str = "", passing: Sequence[int] = (0,)
) -> Callable[[Bench], Figures]:
    return lambda bench: bench.python(
        "-m", "srmquiz", *shlex.split(line), typed=typed, passing=passing
    )


def cell(call: str) -> Callable[[Bench], Figures]:
    """A notebook's first cell: the import, the call and the display of its result."""
    code = f"import srmquiz; from pathlib import Path; srmquiz.{call}._repr_html_()"
    return lambda bench: bench.python("-c", code)


def script(name: str, *arguments: object) -> Step:
    """In a process of its own: a child's peak memory starts from its parent's."""
    return lambda bench: bench.python(_HERE / name, *arguments)


def table(rows: int, columns: int, below: int = 1000, places: int = 1) -> Step:
    """Writes data.csv, with seeded multiples of 10^-places."""

    def write(bench: Bench) -> None:
        rng = random.Random(1)
        lines = [[f"feature {n}" for n in range(1, columns + 1)]]
        for _ in range(rows):
            figures = [divmod(rng.randrange(below), 10**places) for _ in range(columns)]
            lines.append([f"{a}.{b:0{places}}" if places else str(a) for a, b in figures])
        (bench.folder / "data.csv").write_text("".join(f"{','.join(row)}\n" for row in lines))

    return write


def quiz(versions: int, more: str = "--style mixed --format json") -> Step:
    return srmquiz(f"generate -n 20 --seed 1 --name q --versions {versions} {more}")


def a_class(students: int, versions: int, drawn: int | None = None) -> list[Step]:
    """The quiz `q` and class.csv. Drawing 1,000 versions takes minutes, so some may be copies."""
    return [quiz(drawn or versions), script("responses.py", students, versions)]


def a_term(quizzes: int, students: int) -> list[Step]:
    """A results folder for each quiz: r1, r2 and so on."""
    return [
        step
        for n in range(1, quizzes + 1)
        for step in (
            srmquiz(f"generate --seed {n} --name q --force --format json --title 'Week {n}'"),
            script("responses.py", students, 1),
            srmquiz(f"grade answer_keys/q class.csv --out r{n}"),
        )
    ]


def scans(pages: int, kind: str) -> list[Step]:
    return [quiz(1, "--format sheet"), script("scans.py", ".", pages, kind)]


def sitting(count: int) -> Callable[[Bench], Figures]:
    return srmquiz(f"practice -n {count} --seed 1 --topic all --history history", "A\n" * count)

"""Results go to standard output; progress, notes and errors to standard error."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

import msgspec

from srmquiz.render.markdown import printable

if TYPE_CHECKING:
    from rich.console import Console

T = TypeVar("T")
_PATIENCE_SECONDS = 0.7


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(markdown: str) -> None:
    from srmquiz.render.terminal import Terminal

    console().print(Terminal(markdown))


def show_json(data: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(data), indent=1).decode())


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def track(steps: Iterable[T], count: int, doing: str) -> Iterator[T]:
    """A bar appears only once a job has proved slow."""
    remaining, started = iter(steps), monotonic()
    for done, step in enumerate(remaining, 1):
        yield step
        if sys.stderr.isatty() and monotonic() - started > _PATIENCE_SECONDS and done < count:
            from rich.progress import track as bar

            yield from bar(
                remaining, doing, count, completed=done, console=console(True), transient=True
            )

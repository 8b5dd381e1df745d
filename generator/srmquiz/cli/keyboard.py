"""The student at a terminal, or a pipe in their place."""

import sys
import threading
from time import monotonic

from srmquiz.cli.console import console, show
from srmquiz.render.filters import minutes


class Keyboard:
    @property
    def is_typed(self) -> bool:
        return sys.stdin.isatty()

    def show(self, markdown: str) -> None:
        show(markdown)

    def answer(self, seconds_left: float | None) -> str:
        answered = threading.Event()
        if seconds_left is not None:
            print(_clock(seconds_left))
            if self.is_typed and console().is_terminal and not console().legacy_windows:
                threading.Thread(
                    target=_tick, args=(monotonic() + seconds_left, answered), daemon=True
                ).start()
        try:
            return input("Answer: ").lstrip("\ufeff")
        finally:
            answered.set()
            print()


def _clock(seconds: float) -> str:
    if seconds <= 0:
        return "Time is up. Press Enter."
    return f"Time left: {minutes(seconds)}"


def _tick(deadline: float, answered: threading.Event) -> None:
    while not answered.wait(1):
        # Rewrites the line above, and puts the cursor back where the student is typing.
        print(f"\x1b7\x1b[1A\r\x1b[2K{_clock(deadline - monotonic())}\x1b8", end="", flush=True)

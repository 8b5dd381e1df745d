"""The `srmquiz` command. Each subcommand imports its work only when it runs, to start quickly."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer
from typer.core import TyperGroup

from srmquiz.errors import UserError

if TYPE_CHECKING:
    from typer._click import Context, HelpFormatter

# As --help lists them. Each is a function in the module of its own name.
_COMMANDS = {
    "For an instructor setting a quiz": {
        "generate": "Write papers, with their key and worked solutions.",
        "replace": "Draw one question again.",
        "export": "Print a quiz again, or in other formats.",
        "topics": "List the topics, their forms and the named mistakes.",
    },
    "For an instructor marking": {
        "grade": "Mark typed answers, scans, or a Moodle or Canvas download.",
        "course": "Join a term's quizzes into one gradebook and report.",
    },
    "For a student": {
        "practice": "Drill on fresh questions, or sit a timed exam.",
        "progress": "Show your score, pace and recurring mistakes.",
    },
    "For a lecture, or anyone with data": {
        "solve": "Work k-means step by step.",
        "landscape": "Find every k-means fixed point, and each seeding's odds.",
        "hclust": "Work hierarchical clustering, and draw the dendrogram.",
    },
    "For an author of wording or topics": {
        "templates": "Copy the built-in wording, to edit.",
        "audit": "Check the quality of many variants of each topic.",
    },
}


class _ByUser(TyperGroup):
    """Typer groups commands only through rich, which is slow to load."""

    def format_commands(self, ctx: "Context", formatter: "HelpFormatter") -> None:
        width = max(map(len, self.commands))
        for user, summaries in _COMMANDS.items():
            with formatter.section(user):
                formatter.write_dl([(name.ljust(width), text) for name, text in summaries.items()])


app = typer.Typer(
    cls=_ByUser,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for name in chain(*_COMMANDS.values()):
    app.command()(getattr(import_module(f"srmquiz.cli.{name}"), name))


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"srmquiz {version('srmquiz')}")
        raise typer.Exit


@app.callback()
def srmquiz(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Write and mark exam questions on k-means, hierarchical clustering and PCA.

    Example: srmquiz generate --name week3
    """


def main(arguments: list[str] | None = None) -> None:
    # numpy does only small sums in integers here; its thread pool would just cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Typer checks arguments with pydantic, which would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Exact arithmetic makes millions of short-lived objects and hardly any cycles.
    gc.set_threshold(100_000)
    # Collecting them at exit would only delay it.
    atexit.register(gc.freeze)
    # Exact odds and sums of roots can be longer than Python prints by default.
    sys.set_int_max_str_digits(500_000)
    # Python gives None for a stream that the shell has closed.
    sys.stdin = sys.stdin or io.StringIO()
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(arguments, prog_name="srmquiz")
    except UserError as error:
        _fail(str(error))
    except OSError as error:
        cause = error.strerror or error
        _fail(f"{cause}: {error.filename}." if error.filename else f"{cause}.")


def _fail(message: str) -> None:
    from srmquiz.cli.console import note

    note(f"Error: {message}")
    sys.exit(2)

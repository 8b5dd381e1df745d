"""The `srmquiz` command. Each subcommand imports its work only when it runs, to start quickly."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from srmquiz.errors import UserError

# In the order of --help. Each is a function in the module of its own name.
_COMMANDS = (
    "generate replace export grade course practice progress solve landscape hclust topics audit "
    "templates"
)

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for name in _COMMANDS.split():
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
    """Write and mark exam questions on clustering and PCA, in exact arithmetic.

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

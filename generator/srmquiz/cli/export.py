"""`srmquiz export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from srmquiz.cli import options


def export(
    key: Annotated[Path, Argument(metavar="KEY", help="A key.json, or its folder.")],
    formats: Annotated[
        list[str] | None,
        Option(
            "--format",
            metavar="<names>",
            help="Any of pdf, md, html, selftest, moodle, qti.",
            show_default="pdf,md",
        ),
    ] = None,
    out: Annotated[
        Path, Option(help="Where quizzes/ and answer_keys/ go.", show_default="here")
    ] = Path(),
    solutions: options.Solutions = True,
    templates: options.OwnTemplates = None,
) -> None:
    """Print an existing quiz again, or in other formats.

    Example: srmquiz export answer_keys/week3/key.json --format moodle,qti
    """
    from srmquiz.cli import printing
    from srmquiz.export.folders import Folders, publish
    from srmquiz.export.formats import DEFAULT_FORMATS
    from srmquiz.quiz.keyfile import key_path, read_key

    press = printing.press_for(formats or DEFAULT_FORMATS, templates, solutions)
    quiz = read_key(key)
    folders = Folders.for_export(out, key_path(key), quiz)
    printing.announce(publish(quiz, folders, press))

"""`srmquiz export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from srmquiz.cli import options


def export(
    key: Annotated[Path, Argument(metavar="KEY", help="A key.json, or its folder.")],
    formats: options.Formats = None,
    out: options.Root = None,
    solutions: options.Solutions = True,
    templates: options.OwnTemplates = None,
) -> None:
    """Print an existing quiz again, or in other formats.

    Example: srmquiz export answer_keys/week3/key.json --format moodle,qti
    """
    from srmquiz.cli import printing
    from srmquiz.export.folders import Folders
    from srmquiz.export.publishing import publish
    from srmquiz.quiz.keyfile import key_path, read_key

    settings = printing.settings_for(formats, templates, solutions)
    quiz = read_key(key)
    folders = Folders.for_export(out or Path(), key_path(key), quiz)
    printing.announce(publish(quiz, folders, settings))

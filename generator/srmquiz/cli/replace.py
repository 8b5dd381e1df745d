"""`srmquiz replace`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from srmquiz.cli import options


def replace(
    key: Annotated[Path, Argument(metavar="KEY", help="A key.json, or its folder.")],
    number: Annotated[int, Argument(metavar="QUESTION", help="The number of the question.")],
    version: Annotated[
        str | None, Option(help="Change it in this version alone.", show_default="all")
    ] = None,
    topic: Annotated[
        str | None, Option(help="Draw it from this topic.", show_default="its own")
    ] = None,
    out: options.Root = None,
    templates: options.OwnTemplates = None,
) -> None:
    """Draw one question again, and leave the others as they are.

    Example: srmquiz replace answer_keys/week3/key.json 5 --topic cap
    """
    from srmquiz.authoring.quizzes import QuizMaker
    from srmquiz.authoring.replacing import with_question_redrawn
    from srmquiz.cli import printing
    from srmquiz.cli.console import note
    from srmquiz.errors import UserError
    from srmquiz.export.folders import Folders
    from srmquiz.export.formats import PrintJob, files_by_format
    from srmquiz.export.publishing import locked, write_whole
    from srmquiz.quiz.keyfile import key_path, read_key
    from srmquiz.subjects import CATALOGUE

    key = key_path(key)
    read_key(key)
    if key.name != "key.json":
        raise UserError(
            f"Give this quiz a folder with `srmquiz export {key}`, and change it there."
        )
    with locked(key) as batch:
        earlier = read_key(key)
        quiz = with_question_redrawn(
            earlier, number, version, topic, QuizMaker(CATALOGUE, templates)
        )
        folders = Folders.around(key, earlier, out)
        files = files_by_format(folders, earlier)
        solved = any(path.name.startswith("solutions") for each in files.values() for path in each)
        settings = printing.settings_for(list(files) or ["json"], templates, solved)
        job = write_whole(PrintJob(quiz, folders, settings, batch), force=True)
    printing.announce(job)
    note(
        f"The code is now {quiz.quiz}. Throw away any papers printed with the code {earlier.quiz}."
    )

"""What `generate` and `export` share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from srmquiz.cli.console import note, track
from srmquiz.export.folders import Folders, Press, Published, locked, write_added
from srmquiz.export.formats import formats_named
from srmquiz.parallel import cores
from srmquiz.quiz.keyfile import key_path, read_key
from srmquiz.quiz.model import Student
from srmquiz.render.filters import counted
from srmquiz.render.templates import load_templates

if TYPE_CHECKING:
    from srmquiz.authoring.quizzes import QuizMaker

_FILES_LISTED = 5


def press_for(formats: Sequence[str], own_templates: Path | None, with_solutions: bool) -> Press:
    return Press(
        formats_named(formats), load_templates(own_templates), track, cores(), with_solutions
    )


def extend_quiz(
    key: Path,
    papers: int | Sequence[Student],
    formats: Sequence[str] | None,
    out: Path | None,
    maker: "QuizMaker",
    with_solutions: bool,
) -> None:
    from srmquiz.course.register import Register

    key = key_path(key)
    with locked(key) as batch:
        earlier = read_key(key)
        if not isinstance(papers, int):
            known = Register(earlier.roster).knows(papers)
            papers = [student for student, in_key in zip(papers, known, strict=True) if not in_key]
            if not papers:
                note("Every student on this roster has a paper already. Nothing was changed.")
                return
        folders = Folders.around(key, earlier, out)
        so_far = list(folders.files_by_format(earlier))
        press = press_for(formats or so_far or ["json"], maker.own_templates, with_solutions)
        quiz = maker.extend(earlier, papers)
        notes = write_added(quiz, earlier, folders, press, batch)
    announce(Published(quiz, folders, batch.paths, notes + batch.notes))


def announce(published: Published) -> None:
    quiz, folders = published.quiz, published.folders
    sizes = counted(len(quiz.plan), "question"), counted(len(quiz.versions), "version")
    print(f"Quiz {quiz.quiz}: {', '.join(sizes)}")
    for heading, folder in (
        ("For students", folders.for_students),
        ("For you alone", folders.key.parent),
    ):
        paths = [path for path in published.paths if path.parent == folder]
        if paths:
            print(f"{heading}:")
            # Files for the whole class come before those of one version.
            paths.sort(key=lambda path: ("-" in path.name, "-to-" not in path.name))
            for path in paths[:_FILES_LISTED]:
                print(f"  {path}")
            if len(paths) > _FILES_LISTED:
                print(f"  and {len(paths) - _FILES_LISTED} more")
    for message in published.notes:
        note(message)

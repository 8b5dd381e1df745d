"""What `generate` and `export` share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from srmquiz.cli.console import note, track
from srmquiz.export.folders import Folders
from srmquiz.export.formats import (
    DEFAULT_FORMATS,
    PrintJob,
    PrintSettings,
    files_by_format,
    formats_named,
)
from srmquiz.export.publishing import locked, write_added
from srmquiz.parallel import cores
from srmquiz.quiz.keyfile import key_path, read_key
from srmquiz.quiz.model import Student
from srmquiz.render.filters import counted
from srmquiz.render.templates import load_templates

if TYPE_CHECKING:
    from srmquiz.authoring.quizzes import QuizMaker

_FILES_LISTED = 5


def settings_for(formats: Sequence[str] | None, own: Path | None, solutions: bool) -> PrintSettings:
    named = formats_named(formats or DEFAULT_FORMATS)
    return PrintSettings(named, load_templates(own), track, cores(), solutions)


def extend_quiz(
    key: Path,
    papers: int | Sequence[Student],
    formats: Sequence[str] | None,
    out: Path | None,
    maker: "QuizMaker",
    with_solutions: bool,
) -> None:
    from srmquiz.course.inputs.register import Register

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
        so_far = list(files_by_format(folders, earlier))
        settings = settings_for(formats or so_far or ["json"], maker.own_templates, with_solutions)
        quiz = maker.extend(earlier, papers)
        job = PrintJob(quiz, folders, settings, batch, added_to=earlier)
        write_added(job)
    announce(job)


def announce(job: PrintJob) -> None:
    quiz, folders = job.quiz, job.folders
    sizes = [counted(len(quiz.plan), "question"), counted(len(quiz.versions), "version")]
    if quiz.deal:
        sizes.append(counted(len(quiz.roster), "student"))
    print(f"Quiz {quiz.quiz}: {', '.join(sizes)}")
    headings = {"For students": folders.for_students, "For you alone": folders.key.parent}
    for heading, folder in headings.items():
        paths = [path for path in job.batch.paths if path.parent == folder]
        if paths:
            print(f"{heading}:")
            # Files for the whole class come before those of one version.
            paths.sort(key=lambda path: ("-" in path.name, "-to-" not in path.name))
            for path in paths[:_FILES_LISTED]:
                print(f"  {path}")
            if len(paths) > _FILES_LISTED:
                print(f"  and {len(paths) - _FILES_LISTED} more")
    if idle := [version for version, students in quiz.deal.items() if not students]:
        note(
            f"With more versions than students, {counted(len(idle), 'version')} went to nobody. "
            f"The next late student gets version {idle[0]}."
        )
    for message in job.notes + job.batch.notes:
        note(message)

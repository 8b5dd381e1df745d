"""The files of each format, and who may see them."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError, unknown
from srmquiz.export import papers, web
from srmquiz.export.folders import Folders
from srmquiz.files.writing import Batch
from srmquiz.parallel import Tracker, in_threads, unseen
from srmquiz.quiz.model import Quiz, Student, Version, version_id
from srmquiz.render.templates import Templates


@dataclass(frozen=True)
class PrintSettings:
    formats: Sequence[str]
    templates: Templates
    track: Tracker = unseen
    workers: int = 1
    with_solutions: bool = True


@dataclass
class PrintJob:
    """One writing of a quiz's files. `versions` are those to print: all, or the ones just added."""

    quiz: Quiz
    versions: Sequence[Version]
    folders: Folders
    settings: PrintSettings
    batch: Batch
    notes: list[str] = field(default_factory=list)

    @cached_property
    def students(self) -> dict[str | None, Student]:
        return {student.id: student for student in self.quiz.roster}

    def path(self, stem: str, version: Version, suffix: str) -> Path:
        """Only the quiz itself goes where students may look."""
        folder = self.folders.for_students if stem == "quiz" else self.folders.key.parent
        name = f"{stem}-{version.id}" if len(self.quiz.versions) > 1 else stem
        return folder / (name + suffix)

    def each_version(self, doing: str) -> Iterable[Version]:
        return self.settings.track(self.versions, len(self.versions), doing)


def _markdown(job: PrintJob, templates: Templates) -> None:
    for version in job.each_version("Writing Markdown"):
        facts = {"quiz": job.quiz, "version": version, "student": job.students.get(version.student)}
        paper = templates.render("documents/paper.md.j2", **facts)
        job.batch.write(job.path("quiz", version, ".md"), paper)
        if job.settings.with_solutions:
            solutions = papers.solutions(job.quiz, version, templates)
            job.batch.write(job.path("solutions", version, ".md"), solutions.markdown)
            for address, picture in solutions.pictures(templates).items():
                job.batch.write(job.folders.key.parent / address, picture)


def _pdf(job: PrintJob, templates: Templates) -> None:
    from srmquiz.render.pdf import joined, pdf

    versions = job.versions
    count = 2 * len(versions) if job.settings.with_solutions else len(versions)
    compiled = in_threads(lambda file: (file[0], pdf(file[1])), _typst_sources(job, templates))
    staged = {
        path: job.batch.write(path, content)
        for path, content in job.settings.track(compiled, count, "Setting PDFs")
    }
    added = len(versions) < len(job.quiz.versions)
    if added:
        job.notes.append("The added papers are not in quiz.pdf. Print them from their own file.")
    if len(versions) > 1:
        name = f"quiz-{versions[0].id}-to-{versions[-1].id}.pdf" if added else "quiz.pdf"
        whole = joined(staged[job.path("quiz", version, ".pdf")] for version in versions)
        job.batch.write(job.folders.for_students / name, whole)


def _typst_sources(job: PrintJob, templates: Templates) -> Iterator[tuple[Path, str]]:
    for version in job.versions:
        if job.settings.with_solutions:
            solutions = papers.solutions(job.quiz, version, templates)
            yield job.path("solutions", version, ".pdf"), solutions.as_typst(templates)
        student = job.students.get(version.student)
        shown = student and papers.in_printable_script(student)
        if student and shown and student.name and not shown.name:
            job.notes.append(
                f"No font here can print the name of student {student.id}. "
                f"Version {version.id} has a line to write it on."
            )
        facts = {"quiz": job.quiz, "version": version, "student": shown}
        yield job.path("quiz", version, ".pdf"), templates.render("documents/paper.typ.j2", **facts)


def _handouts(job: PrintJob, templates: Templates) -> None:
    for version in job.each_version("Writing handouts"):
        page = web.handout(job.quiz, version, job.students.get(version.student), templates)
        job.batch.write(job.path("quiz", version, ".html"), page)


def _selftests(job: PrintJob, templates: Templates) -> None:
    for version in job.each_version("Writing self-tests"):
        page = web.selftest(job.quiz, version, templates)
        job.batch.write(job.path("selftest", version, ".html"), page)


def _moodle(job: PrintJob, templates: Templates) -> None:
    from srmquiz.export import moodle

    bank = moodle.bank(job.quiz, templates, job.settings.workers, job.settings.track)
    job.batch.write(job.folders.key.with_name("moodle.xml"), bank)
    job.notes.extend(moodle.MOODLE.changes(job.quiz))


def _qti(job: PrintJob, templates: Templates) -> None:
    from srmquiz.export import qti

    package = qti.package(job.quiz, templates, job.settings.track)
    job.batch.write(job.folders.key.with_name("qti.zip"), package)
    job.notes.extend(qti.CANVAS.changes(job.quiz))


@dataclass(frozen=True)
class Format:
    write: Callable[[PrintJob, Templates], None]
    files: str
    """A pattern for the names of its files. Each named group is a version's id."""

    def would_name(self, path: Path, version_ids: Container[str]) -> bool:
        match = re.fullmatch(self.files, path.name)
        return bool(match and all(id_ in version_ids for id_ in match.groupdict().values() if id_))


_OF_VERSION = r"""(?x:
    (-(?P<first>[A-Z]+)         # quiz-C; a quiz of one version has no id in its names
    (-to-(?P<last>[A-Z]+))?)?   # quiz-C-to-E, the papers added together
)"""
_FIGURE = r"""(?x:
    (?P<version>[A-Z]+)
    -\d+-\d+\.svg             # the question, and the figure within it
)"""
FORMATS = {
    "pdf": Format(_pdf, rf"(quiz|solutions){_OF_VERSION}\.pdf"),
    "md": Format(_markdown, rf"(quiz|solutions){_OF_VERSION}\.md|{_FIGURE}"),
    "html": Format(_handouts, rf"quiz{_OF_VERSION}\.html"),
    "selftest": Format(_selftests, rf"selftest{_OF_VERSION}\.html"),
    "moodle": Format(_moodle, r"moodle\.xml"),
    "qti": Format(_qti, r"qti\.zip"),
}
DEFAULT_FORMATS = ("pdf", "md")


def files_by_format(folders: Folders, quiz: Quiz | None) -> dict[str, list[Path]]:
    """Those under a name that the quiz would give them, or with None that any quiz might."""
    ids = {version_id(n) for n in range(len(quiz.versions) if quiz else limits.VERSIONS)}
    places = (folders.for_students, folders.key.parent, folders.key.parent / "figures")
    paths = sorted(path for place in places for path in place.glob("*") if path.is_file())
    found = {
        name: [path for path in paths if each.would_name(path, ids)]
        for name, each in FORMATS.items()
    }
    return {name: files for name, files in found.items() if files}


def formats_named(lists: Sequence[str]) -> list[str]:
    """`json` adds nothing, as the key is always written."""
    names = [name for each in lists for name in each.lower().replace(",", " ").split()]
    if not names:
        raise UserError(f"No format is named. Choose from: json, {', '.join(FORMATS)}.")
    for name in names:
        if name not in (*FORMATS, "json"):
            raise unknown("format", name, (*FORMATS, "json"))
    return [name for name in FORMATS if name in names]

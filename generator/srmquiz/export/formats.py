"""The files of each format, and who may see them."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from srmquiz.errors import UserError, unknown
from srmquiz.export import papers
from srmquiz.files.writing import Batch
from srmquiz.parallel import Tracker, in_threads
from srmquiz.quiz.model import Quiz, Student, Version
from srmquiz.render.templates import Templates


@dataclass
class Edition:
    """One writing of a quiz's files. `versions` are those to print: all, or the ones just added."""

    quiz: Quiz
    versions: Sequence[Version]
    for_students: Path
    for_instructor: Path
    batch: Batch
    words: Templates
    track: Tracker
    workers: int
    with_solutions: bool
    notes: list[str] = field(default_factory=list)

    @cached_property
    def _students(self) -> dict[str | None, Student]:
        return {student.id: student for student in self.quiz.roster}

    def student(self, version: Version) -> Student | None:
        return self._students.get(version.student)

    def name(self, stem: str, version: Version, suffix: str) -> str:
        return f"{stem}-{version.id}{suffix}" if len(self.quiz.versions) > 1 else stem + suffix

    def each_version(self, doing: str) -> Iterable[Version]:
        return self.track(self.versions, len(self.versions), doing)


def _markdown(edition: Edition) -> None:
    quiz, words, write = edition.quiz, edition.words, edition.batch.write
    for version in edition.each_version("Writing Markdown"):
        paper = papers.paper_markdown(quiz, version, edition.student(version), words)
        write(edition.for_students / edition.name("quiz", version, ".md"), paper)
        if edition.with_solutions:
            solutions = papers.solutions(quiz, version, words)
            name = edition.name("solutions", version, ".md")
            write(edition.for_instructor / name, solutions.markdown)
            for address, picture in solutions.pictures(words).items():
                write(edition.for_instructor / address, picture)


def _pdf(edition: Edition) -> None:
    from srmquiz.render.pdf import joined, pdf

    quiz, words, versions = edition.quiz, edition.words, edition.versions

    def sources() -> Iterator[tuple[Path, str]]:
        for version in versions:
            if edition.with_solutions:
                path = edition.for_instructor / edition.name("solutions", version, ".pdf")
                yield path, papers.solutions(quiz, version, words).as_typst(words)
            path = edition.for_students / edition.name("quiz", version, ".pdf")
            yield path, papers.paper_typst(quiz, version, edition.student(version), words)

    each = 1 + edition.with_solutions
    compiled = in_threads(lambda job: (job[0], pdf(job[1])), sources())
    waiting = [
        edition.batch.write(path, content)
        for path, content in edition.track(compiled, each * len(versions), "Setting PDFs")
    ]
    added = len(versions) < len(quiz.versions)
    if added:
        edition.notes.append(
            "The added papers are not in quiz.pdf. Print them from their own file."
        )
    if len(versions) > 1:
        name = f"quiz-{versions[0].id}-to-{versions[-1].id}.pdf" if added else "quiz.pdf"
        edition.batch.write(edition.for_students / name, joined(waiting[each - 1 :: each]))
    for version in versions:
        student = edition.student(version)
        if student and student.name and not papers.in_printable_script(student).name:
            edition.notes.append(
                f"No font here can print the name of student {student.id}. "
                f"Version {version.id} has a line to write it on."
            )


def _handouts(edition: Edition) -> None:
    from srmquiz.export.web import handout

    for version in edition.each_version("Writing handouts"):
        page = handout(edition.quiz, version, edition.student(version), edition.words)
        edition.batch.write(edition.for_students / edition.name("quiz", version, ".html"), page)


def _selftests(edition: Edition) -> None:
    from srmquiz.export.web import selftest

    for version in edition.each_version("Writing self-tests"):
        page = selftest(edition.quiz, version, edition.words)
        edition.batch.write(
            edition.for_instructor / edition.name("selftest", version, ".html"), page
        )


def _moodle(edition: Edition) -> None:
    from srmquiz.export import moodle

    bank = moodle.bank(edition.quiz, edition.words, edition.workers, edition.track)
    edition.batch.write(edition.for_instructor / "moodle.xml", bank)
    _note_changes(edition, "Moodle", moodle.MOODLE.changed_parts(edition.quiz))


def _qti(edition: Edition) -> None:
    from srmquiz.export import qti

    package = qti.package(edition.quiz, edition.words, edition.track)
    edition.batch.write(edition.for_instructor / "qti.zip", package)
    _note_changes(edition, "Canvas", qti.CANVAS.changed_parts(edition.quiz))


def _note_changes(edition: Edition, platform: str, ids: list[str]) -> None:
    if ids:
        edition.notes.append(
            f"{platform} cannot mark {len(ids)} of the typed parts ({', '.join(ids)}), "
            "so they were exported as multiple choice."
        )


@dataclass(frozen=True)
class Format:
    write: Callable[[Edition], None]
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


def formats_named(lists: Sequence[str]) -> list[str]:
    """`json` adds nothing, as the key is always written."""
    names = [name for each in lists for name in each.lower().replace(",", " ").split()]
    if not names:
        raise UserError(f"No format is named. Choose from: json, {', '.join(FORMATS)}.")
    for name in names:
        if name not in (*FORMATS, "json"):
            raise unknown("format", name, (*FORMATS, "json"))
    return [name for name in FORMATS if name in names]

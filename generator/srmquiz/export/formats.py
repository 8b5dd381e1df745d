"""The files of each format, and who may see them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from srmquiz.errors import UserError, unknown
from srmquiz.export import papers, web
from srmquiz.export.file_names import FIGURE, OF_PAPERS, OF_VERSION, FileNames, NameMatcher
from srmquiz.export.folders import Folders
from srmquiz.files.text import read_bytes
from srmquiz.files.writing import Batch
from srmquiz.parallel import Tracker, in_threads, unseen
from srmquiz.quiz import pictures
from srmquiz.quiz.figures import IN_STEM
from srmquiz.quiz.model import Paper, Quiz, Student, Version
from srmquiz.render.drawing import svgs
from srmquiz.render.templates import Templates
from srmquiz.render.typst_out import literal


@dataclass(frozen=True)
class PrintSettings:
    formats: Sequence[str]
    templates: Templates
    track: Tracker = unseen
    workers: int = 1
    with_solutions: bool = True


@dataclass
class PrintJob:
    """One writing of a quiz's files: all of them, or those that `added_to` lacks."""

    quiz: Quiz
    folders: Folders
    settings: PrintSettings
    batch: Batch
    added_to: Quiz | None = None
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        templates = self.settings.templates.in_words(self.quiz.words)
        self.settings = replace(self.settings, templates=templates)

    @cached_property
    def versions(self) -> Sequence[Version]:
        return self.quiz.versions[len(self.added_to.versions) if self.added_to else 0 :]

    @cached_property
    def papers(self) -> list[Paper]:
        out = set(map(_whose, self.added_to.papers if self.added_to else ()))
        return [p for p in self.quiz.papers if _whose(p) not in out]

    @cached_property
    def names(self) -> FileNames:
        return FileNames(self.quiz)

    @cached_property
    def sheets(self) -> dict[tuple[str, Student | None], bytes]:
        """The answer sheet of every paper, whichever are being printed."""
        from srmquiz.export.answer_sheets import sheets_of
        from srmquiz.render.pdf import pdf

        sources = (sheet.as_typst(self.settings.templates) for sheet in sheets_of(self.quiz))
        whose = list(map(_whose, self.quiz.papers))
        compiled = self.settings.track(in_threads(pdf, sources), len(whose), "Setting sheets")
        return dict(zip(whose, compiled, strict=True))

    def path(self, stem: str, version: Version, suffix: str) -> Path:
        """Beside the key, where students may not look."""
        return self.folders.key.with_name(self.names.of_version(stem, version) + suffix)

    def paper_path(self, paper: Paper, suffix: str) -> Path:
        return self.folders.for_students / (self.names.of_paper("quiz", paper) + suffix)

    def each_paper(self, doing: str) -> Iterable[Paper]:
        return self.settings.track(self.papers, len(self.papers), doing)

    @property
    def answers_path(self) -> Path:
        return self.folders.key.with_name("answers.pdf")

    def each_version(self, doing: str) -> Iterable[Version]:
        return self.settings.track(self.versions, len(self.versions), doing)


def _whose(paper: Paper) -> tuple[str, Student | None]:
    return paper.version.id, paper.student


def _own_pictures(job: PrintJob) -> None:
    """Beside the Markdown that shows them. A solution's must not reach the students."""
    stems = (slot.written.stem for slot in job.quiz.plan if slot.written)
    asked = pictures.addresses_in("".join(stems))
    for address, png in job.quiz.pictures.items():
        if address in asked:
            job.batch.write(job.folders.for_students / address, png)
        if job.settings.with_solutions:
            job.batch.write(job.folders.key.parent / address, png)


def _markdown(job: PrintJob, templates: Templates) -> None:
    _own_pictures(job)
    shown = {
        address: f for paper in job.papers for address, f in paper.version.figures_shown.items()
    }
    for address, picture in svgs(shown, templates).items():
        job.batch.write(job.folders.for_students / address, picture)
    for paper in job.each_paper("Writing Markdown"):
        facts = {"quiz": job.quiz, "version": paper.version, "student": paper.student}
        text = templates.render("documents/paper.md.j2", **facts)
        job.batch.write(job.paper_path(paper, ".md"), text)
    if job.settings.with_solutions:
        drawn: dict[str, str] = {}
        for version in job.each_version("Writing solutions"):
            solutions = papers.solutions(job.quiz, version, templates)
            job.batch.write(job.path("solutions", version, ".md"), solutions.markdown)
            drawn |= solutions.pictures(templates)
        for address, picture in drawn.items():
            job.batch.write(job.folders.key.parent / address, picture)


def write_answers(job: PrintJob) -> None:
    """Of every version, whichever are being printed."""
    from srmquiz.export.answer_table import as_pdf

    path, templates = job.answers_path, job.settings.templates
    is_unrecorded = path.exists() and not job.batch.is_ours(path)
    if is_unrecorded and job.added_to and read_bytes(path) == as_pdf(job.added_to, templates):
        job.batch.adopt(path)
    job.batch.write(path, as_pdf(job.quiz, templates))


def _pdf(job: PrintJob, templates: Templates) -> None:
    from srmquiz.render.pdf import joined, pdf

    count = len(job.papers) + (len(job.versions) if job.settings.with_solutions else 0)
    with_sheets = job.papers if "sheet" in job.settings.formats else ()
    sheets = {job.paper_path(p, ".pdf"): job.sheets[_whose(p)] for p in with_sheets}
    compiled = in_threads(lambda file: (file[0], pdf(file[1])), _typst_sources(job, templates))
    staged = {
        path: job.batch.write(path, joined([content, sheets[path]]) if path in sheets else content)
        for path, content in job.settings.track(compiled, count, "Setting PDFs")
    }
    write_answers(job)
    if job.added_to:
        job.notes.append("The added papers are not in quiz.pdf. Print them from their own file.")
    if len(job.papers) > 1 or (job.quiz.deal and not job.added_to):
        name = job.names.of_added("quiz", job.papers) if job.added_to else "quiz"
        whole = joined(staged[job.paper_path(paper, ".pdf")] for paper in job.papers)
        job.batch.write(job.folders.for_students / f"{name}.pdf", whole)


def _typst_sources(job: PrintJob, templates: Templates) -> Iterator[tuple[Path, str]]:
    if job.settings.with_solutions:
        for version in job.versions:
            solutions = papers.solutions(job.quiz, version, templates)
            yield job.path("solutions", version, ".pdf"), solutions.as_typst(templates)
    for paper in job.papers:
        version, student = paper.version, paper.student
        shown = student and papers.in_printable_script(student)
        if student and shown and student.name and not shown.name:
            job.notes.append(
                f"No font here can print the name of student {student.id}. "
                f"Their paper, version {version.id}, has a line to write it on."
            )
        facts: dict[str, object] = {"quiz": job.quiz, "version": version, "student": shown}
        facts["figures"] = figures = svgs(version.figures_shown, templates)
        facts["has_sheet"] = "sheet" in job.settings.formats
        source = templates.render("documents/paper.typ.j2", **facts)
        if any(literal(figure) not in source for figure in figures.values()):
            raise UserError(
                f"{templates.own}/documents/paper.typ.j2 leaves out the figures that questions "
                "need. Copy ours afresh with `srmquiz templates`, and make your change again."
            )
        yield job.paper_path(paper, ".pdf"), source


def _sheets(job: PrintJob, templates: Templates) -> None:
    from srmquiz.export.answer_sheets import as_json, sheets_of
    from srmquiz.render.pdf import joined

    files = {"sheet": job.quiz.papers}
    if job.added_to and len(job.papers) > 1:
        files[job.names.of_added("sheet", job.papers)] = job.papers
    elif job.added_to and job.papers:
        files[job.names.of_paper("sheet", job.papers[0])] = job.papers
    for name, held in files.items():
        whole = joined((job.sheets[_whose(paper)] for paper in held), on_fresh_sheets=False)
        job.batch.write(job.folders.for_students / f"{name}.pdf", whole)
    job.batch.write(job.folders.key.with_name("sheet.json"), as_json(sheets_of(job.quiz)))


def _handouts(job: PrintJob, templates: Templates) -> None:
    for paper in job.each_paper("Writing handouts"):
        page = web.handout(job.quiz, paper.version, paper.student, templates)
        job.batch.write(job.paper_path(paper, ".html"), page)
    if job.settings.with_solutions:
        for version in job.each_version("Writing solutions"):
            solutions = papers.solutions(job.quiz, version, templates, on_the_web=True)
            job.batch.write(job.path("solutions", version, ".html"), solutions.as_html(templates))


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
    """A pattern for the names of its files, as `NameMatcher` reads it."""


FORMATS = {
    "pdf": Format(_pdf, rf"(quiz{OF_PAPERS}|solutions{OF_VERSION}|answers)\.pdf"),
    "sheet": Format(_sheets, rf"sheet{OF_PAPERS}\.pdf|sheet\.json"),
    "md": Format(
        _markdown,
        rf"(quiz{OF_PAPERS}|solutions{OF_VERSION})\.md|{FIGURE}|{IN_STEM}|{pictures.ADDRESS}",
    ),
    "html": Format(_handouts, rf"(quiz{OF_PAPERS}|solutions{OF_VERSION})\.html"),
    "selftest": Format(_selftests, rf"selftest{OF_VERSION}\.html"),
    "moodle": Format(_moodle, r"moodle\.xml"),
    "qti": Format(_qti, r"qti\.zip"),
}
DEFAULT_FORMATS = ("pdf", "md")


def files_by_format(folders: Folders, quiz: Quiz | None) -> dict[str, list[Path]]:
    """Those under a name that the quiz would give them, or with None that any quiz might."""
    matcher = NameMatcher(quiz)
    places = (folders.for_students, folders.key.parent, folders.key.parent / "figures")
    paths = sorted(path for place in places for path in place.glob("*") if path.is_file())
    found = {
        name: [path for path in paths if matcher.matches(each.files, path.name)]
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

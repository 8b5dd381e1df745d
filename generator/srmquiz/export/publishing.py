"""Writes a quiz's files, by rules that keep a key or a filled-in sheet from being lost."""

from pathlib import Path

from srmquiz.errors import UserError
from srmquiz.export.folders import Folders
from srmquiz.export.formats import FORMATS, PrintJob, PrintSettings, files_by_format, write_answers
from srmquiz.files.names import free_path
from srmquiz.files.secrecy import keep_from_students
from srmquiz.files.tables import as_csv
from srmquiz.files.text import read_bytes
from srmquiz.files.writing import Batch
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.quiz.model import Quiz, Student


def locked(key: Path) -> Batch:
    """A batch for a quiz's files. Its lock and ledger lie beside the key, away from students."""
    keep_from_students(key.parent)
    return Batch(home=key.parent)


def publish(quiz: Quiz, folders: Folders, settings: PrintSettings, force: bool = False) -> PrintJob:
    """Writes a whole quiz. Another quiz in those folders gives way only to `force`."""
    with locked(folders.key) as batch:
        return write_whole(PrintJob(quiz, folders, settings, batch), force)


def publish_unnamed(quiz: Quiz, root: Path, settings: PrintSettings) -> PrintJob:
    """Writes a whole quiz to new folders, named by its code."""
    while True:
        folders = Folders.unused(root, quiz)
        with locked(folders.key) as batch:
            # Another run may have taken the name while this one waited for the lock.
            if not folders.key.exists():
                return write_whole(PrintJob(quiz, folders, settings, batch))


def write_added(job: PrintJob) -> None:
    """Writes the longer key and the new papers' files, and touches no paper already out.

    `job.added_to` must have been read inside the job's batch.
    """
    key = job.folders.key
    owner = None if key.name == "key.json" else _quiz_in(key.with_name("key.json"))
    if owner and owner.quiz != job.quiz.quiz:
        raise UserError(
            f"{key.parent} now holds quiz {owner.quiz}. Give this one a folder with "
            f"`srmquiz export {key}`, and extend the key there."
        )
    _write(job, job.added_to)


def write_whole(job: PrintJob, force: bool = False) -> PrintJob:
    earlier = _quiz_in(job.folders.key)
    if earlier is None or not (earlier == job.quiz or _extends(job.quiz, earlier)):
        _clear(job, earlier, force)
    _write(job, earlier)
    return job


def _clear(job: PrintJob, earlier: Quiz | None, force: bool) -> None:
    """Takes away another quiz's files, so that none of its papers is handed out by mistake."""
    key = job.folders.key
    stale = [path for files in files_by_format(job.folders, earlier).values() for path in files]
    if (key.exists() or stale) and not force:
        raise UserError(
            f"{key if key.exists() else stale[0]} belongs to a different quiz. Choose another "
            "--name or --out, or give `generate` --force, which keeps the old key beside the new."
        )
    for path in stale:
        job.batch.remove(path)
    if key.exists():
        kept = free_path(key.with_name(f"key-{earlier.quiz if earlier else 'old'}.json"))
        job.batch.copy(key, kept)
        job.batch.adopt(key)
        job.notes.append(f"The old key is kept as {kept}.")


def _extends(quiz: Quiz, earlier: Quiz) -> bool:
    """Whether it is the earlier quiz with papers added."""
    return (
        len(quiz.papers) > len(earlier.papers)
        and (quiz.quiz, quiz.seed) == (earlier.quiz, earlier.seed)
        and quiz.versions[: len(earlier.versions)] == earlier.versions
        and quiz.roster[: len(earlier.roster)] == earlier.roster
    )


def _quiz_in(key: Path) -> Quiz | None:
    try:
        return read_key(key)
    except UserError:
        return None


def _write(job: PrintJob, earlier: Quiz | None) -> None:
    key = job.folders.key
    if earlier != job.quiz:
        if earlier and key.read_bytes() == encode_key(earlier):
            job.batch.adopt(key)
        job.batch.write(key, encode_key(job.quiz), durable=True)
    for name in job.settings.formats:
        FORMATS[name].write(job, job.settings.templates)
    is_outdated = earlier and _extends(job.quiz, earlier) and job.answers_path.exists()
    if is_outdated and "pdf" not in job.settings.formats:
        write_answers(job)
    sheet = job.folders.for_students / "responses.csv"
    if sheet.exists() or any(path.parent == sheet.parent for path in job.batch.paths):
        _write_sheet(job, earlier, sheet)


def _write_sheet(job: PrintJob, earlier: Quiz | None, sheet: Path) -> None:
    blanks = [_blank_sheet(each) for each in (job.quiz, earlier) if each]
    if not sheet.exists() or job.batch.is_ours(sheet) or read_bytes(sheet) in blanks:
        job.batch.adopt(sheet)
        job.batch.write(sheet, blanks[0])
    elif earlier != job.quiz:
        spare = free_path(sheet.with_name(f"responses-{job.quiz.quiz}.csv"))
        job.batch.write(spare, blanks[0])
        job.notes.append(f"{sheet} has been filled in, so the new blank sheet is {spare}.")


def _blank_sheet(quiz: Quiz) -> bytes:
    ids = [part.id for part in quiz.versions[0].parts]
    rows = [["student", "name", "version", "quiz", *ids]]
    for paper in quiz.papers:
        who = paper.student or Student("")
        rows.append([who.id, who.name, paper.version.id, quiz.quiz, *("" for _ in ids)])
    if not any(student.name for student in quiz.roster):
        rows = [[student, *rest] for student, _name, *rest in rows]
    return as_csv(rows)

"""Reads every page of some scans. The libraries for pictures load only when there is one."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.parallel import Tracker, in_isolation, unseen
from srmquiz.scanning.readings import PageReading
from srmquiz.sheets.key import SheetKey

_SUFFIXES = {".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".heic", ".heif"}
_CRASHED = "It is damaged, or takes too much memory to read. Scan it again."


def is_scan(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def read_scans(
    paths: Sequence[Path], quiz: SheetKey, workers: int = 1, track: Tracker = unseen
) -> Iterator[PageReading]:
    """A reading for each page, in order. A file that does not open gives one, as its page 1."""
    isolated = partial(in_isolation, workers=workers, memory=limits.SCAN_MEMORY_BYTES)
    files = list(zip(paths, isolated(_count, paths), strict=True))
    pages = [(path, n + 1) for path, count in files if isinstance(count, int) for n in range(count)]
    if not pages:
        track = unseen
    readings = iter(track(isolated(partial(_read, quiz), pages), len(pages), "Reading scans"))
    for path, count in files:
        if isinstance(count, int):
            for page in range(1, count + 1):
                yield next(readings) or _unreadable(path, page, _CRASHED)
        else:
            yield _unreadable(path, 1, count or _CRASHED)
    next(readings, None)  # Ends the progress bar and the workers.


def _count(path: Path) -> int | str:
    """The number of pages, or why there are none."""
    from srmquiz.scanning.pictures import count_pages

    try:
        return count_pages(path)
    except UserError as error:
        return str(error)


def _read(quiz: SheetKey, job: tuple[Path, int]) -> PageReading:
    from srmquiz.scanning.page import read_page
    from srmquiz.scanning.pictures import load_picture

    path, page = job
    try:
        picture = load_picture(path, page)
    except UserError as error:
        return _unreadable(path, page, str(error))
    return read_page(picture.grey, quiz, path.as_posix(), page, picture.is_two_tone)


def _unreadable(path: Path, page: int, why: str) -> PageReading:
    return PageReading(path.as_posix(), page, fault="unreadable", detail=why)

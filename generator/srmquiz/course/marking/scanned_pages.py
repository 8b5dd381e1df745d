"""The pages that a results folder keeps, and a word on each one that could not be read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath

from srmquiz.course.inputs.evidence import ScannedPage
from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import Notice
from srmquiz.quiz.model import Quiz
from srmquiz.render.templates import Templates
from srmquiz.scanning.readings import PageReading


def with_readings(
    earlier: Sequence[ScannedPage], readings: Sequence[PageReading]
) -> tuple[list[ScannedPage], set[str]]:
    """Also the labels of those given now. Scanners reuse file names, so nothing is replaced."""
    pages, given = {page.label: page for page in earlier}, set()
    for reading in readings:
        if reading.fault or reading.code is None:
            continue
        label = place = f"{PurePosixPath(reading.file).name}, page {reading.page}"
        page = ScannedPage(
            label, reading.file, reading.page, reading.code, reading.parts, reading.student
        )
        copy = 1
        while label in given or (label in pages and pages[label].check != page.check):
            copy += 1
            label = f"{place} ({copy})"
        pages.setdefault(label, page.labelled(label))
        given.add(label)
    return list(pages.values()), given


def unread_pages(
    readings: Sequence[PageReading], quiz: Quiz, templates: Templates
) -> Iterator[Notice]:
    """One notice for each file and cause."""
    groups = defaultdict(list)
    for each in readings:
        if cause := each.fault or ("two-tone" if each.is_two_tone else ""):
            code = each.code.quiz if each.code else ""
            groups[each.file, cause, code, each.detail].append(each.page)
    for (file, cause, code, detail), pages in groups.items():
        facts = {"cause": cause, "code": code, "detail": detail, "quiz": quiz}
        message = phrase(templates, "pages", file=file, pages=in_ranges(pages), **facts)
        yield Notice("scan" if cause in ("blank", "two-tone") else "unread", "", message)


def in_ranges(pages: Sequence[int]) -> str:
    """
    >>> in_ranges([1, 2, 3, 7]), in_ranges([2, 4, 6, 8, 10]), in_ranges([5])
    ('1-3, 7', '2, 4, ..., 10', '5')
    """
    if len(pages) > 4 and list(pages) == list(range(pages[0], pages[-1] + 1, 2)):
        return f"{pages[0]}, {pages[1]}, ..., {pages[-1]}"
    runs = ([n for _, n in run] for _, run in groupby(enumerate(pages), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)

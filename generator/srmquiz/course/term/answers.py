"""What a stored result is evidence of."""

from collections.abc import Iterable
from fractions import Fraction

from srmquiz.course.outputs.results_file import PartRecord, StudentRecord


def settled_parts(record: StudentRecord) -> list[PartRecord]:
    """Those marked on a known version, and neither dropped nor waiting for review."""
    parts = () if record.doubted_version else record.parts
    return [part for part in parts if part.status != "review" and Fraction(part.out_of)]


def share_of(parts: Iterable[PartRecord]) -> Fraction | None:
    """Of the marks. No penalty or bonus is in it, as those say nothing of what a student knows."""
    marks = [(Fraction(part.marks), Fraction(part.out_of)) for part in parts]
    return sum(got for got, _ in marks) / Fraction(sum(of for _, of in marks)) if marks else None


def questions_in(parts: Iterable[PartRecord]) -> int:
    return len({part.id.rstrip("abcdefghijklmnopqrstuvwxyz") for part in parts})


def by_topic(parts: Iterable[PartRecord]) -> dict[str, list[PartRecord]]:
    topics: dict[str, list[PartRecord]] = {}
    for part in parts:
        topics.setdefault(part.topic, []).append(part)
    return topics

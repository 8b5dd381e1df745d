"""The paper of a student for whom a platform drew each question on its own."""

from collections.abc import Mapping
from string import ascii_lowercase

from srmquiz.quiz.model import Quiz, Version

MIXED = "mixed"
"""Stands for the version of a script whose questions come from several."""


class DrawnVersion(Version, frozen=True):
    """A question that was not shown has a stand-in, so that the rest keep their numbers."""

    drawn: Mapping[str, str]
    """The version of each question that was shown, by its number."""


def drawn_version(quiz: Quiz, drawn: Mapping[str, str]) -> DrawnVersion | None:
    """None if the key lacks one of the versions."""
    found = {number: v for number, name in drawn.items() if (v := quiz.version_named(name))}
    if len(found) < len(drawn):
        return None
    first, *others = found.values()
    questions = tuple(
        found.get(str(index + 1), first).questions[index] for index in range(len(first.questions))
    )
    name = first.id if all(each is first for each in others) else MIXED
    return DrawnVersion(name, None, questions, {number: v.id for number, v in found.items()})


def version_of(paper: Version, part_id: str) -> str:
    """Of a part or a question, or of the whole paper for "". Empty if it was not shown."""
    if part_id and isinstance(paper, DrawnVersion):
        return paper.drawn.get(part_id.rstrip(ascii_lowercase), "")
    return paper.id

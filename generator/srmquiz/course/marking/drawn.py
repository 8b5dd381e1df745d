"""The paper of a student for whom a platform drew each question on its own."""

from collections.abc import Mapping
from string import ascii_lowercase

from srmquiz.course.inputs.evidence import Submission
from srmquiz.quiz.model import Quiz, Version

MIXED = "mixed"
"""Stands for the version of a script whose questions come from several."""


class DrawnVersion(Version, frozen=True, kw_only=True):
    """A question of no known version has a stand-in, so that the rest keep their numbers."""

    drawn: Mapping[str, str]
    """The version of each question, by its number, where that is known."""
    shown: frozenset[str]
    """The numbers of those that the student had, whether or not their version is known."""


def drawn_version(quiz: Quiz, submission: Submission) -> DrawnVersion | None:
    """None if the key lacks one of the versions."""
    drawn = submission.versions
    found = {number: v for number, name in drawn.items() if (v := quiz.version_named(name))}
    if len(found) < len(drawn):
        return None
    first, *others = found.values()
    questions = tuple(
        found.get(str(index + 1), first).questions[index] for index in range(len(first.questions))
    )
    name = first.id if all(each is first for each in others) else MIXED
    shown = frozenset([*drawn, *map(_number, submission.answers)])
    return DrawnVersion(
        name, None, questions, drawn={n: v.id for n, v in found.items()}, shown=shown
    )


def version_of(paper: Version, part_id: str) -> str:
    """Of a part or a question, or of the whole paper for "". Empty if there is none."""
    if part_id and isinstance(paper, DrawnVersion):
        return paper.drawn.get(_number(part_id), "")
    return paper.id


def was_shown(paper: Version, part_id: str) -> bool:
    return not isinstance(paper, DrawnVersion) or _number(part_id) in paper.shown


def _number(part_id: str) -> str:
    return part_id.rstrip(ascii_lowercase)

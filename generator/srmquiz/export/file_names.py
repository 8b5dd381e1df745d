"""What a quiz's files are called, and how they are known again."""

import re
from collections.abc import Sequence
from functools import cached_property

from srmquiz import limits
from srmquiz.files.names import distinct_stems
from srmquiz.quiz.model import Paper, Quiz, Version, version_id

OF_VERSION = r"(-(?P<version>[A-Z]+))?"
"""solutions-C. A quiz of one version has no id in its names."""
OF_PAPERS = r"""(?x:
    -(?P<first>[A-Z]+)          # quiz-C
    (-to-(?P<last>[A-Z]+))?     # quiz-C-to-E, the versions added together
    | -for-(?P<student>[^.]+)   # quiz-for-00731_Ann_Kim
    | -late-\d+-to-(?P<place>\d+)  # quiz-late-31-to-33, the students added together
)?"""
FIGURE = r"""(?x:
    (?P<drawn_for>[A-Z]+)
    -\d+-\d+\.svg               # the question, and the figure within it
)"""


class FileNames:
    """Names without their suffixes. Adding students to a quiz changes none."""

    def __init__(self, quiz: Quiz) -> None:
        self.quiz = quiz

    @cached_property
    def students(self) -> dict[str, str]:
        """By id, what stands for each student who shares a version."""
        roster = self.quiz.roster if self.quiz.deal else ()
        # The id comes first, since a long name is cut short.
        texts = (s.id if s.name in ("", s.id) else f"{s.id} {s.name}" for s in roster)
        return dict(zip((s.id for s in roster), distinct_stems(texts), strict=True))

    def of_version(self, stem: str, version: Version) -> str:
        return f"{stem}-{version.id}" if len(self.quiz.versions) > 1 else stem

    def of_paper(self, stem: str, paper: Paper) -> str:
        if paper.student and paper.version.id in self.quiz.deal:
            return f"{stem}-for-{self.students[paper.student.id]}"
        return self.of_version(stem, paper.version)

    def of_added(self, stem: str, papers: Sequence[Paper]) -> str:
        """For the papers that were added last. Late students go by their places on the roster."""
        first, last = papers[0].version.id, papers[-1].version.id
        if first not in self.quiz.deal:
            return f"{stem}-{first}-to-{last}"
        count = len(self.quiz.roster)
        return f"{stem}-late-{count - len(papers) + 1}-to-{count}"


class NameMatcher:
    """Knows the names that a quiz would give, or with None those that any quiz might."""

    def __init__(self, quiz: Quiz | None) -> None:
        self._ids = set(map(version_id, range(len(quiz.versions) if quiz else limits.VERSIONS)))
        self._students = set(FileNames(quiz).students.values()) if quiz else None

    def matches(self, pattern: str, name: str) -> bool:
        """Every named group but `student` and `place` is a version's id."""
        match = re.fullmatch(pattern, name)
        return bool(match and all(self._has(*each) for each in match.groupdict().items()))

    def _has(self, group: str, text: str | None) -> bool:
        if text is None:
            return True
        if group == "student":
            return self._students is None or text in self._students
        if group == "place":
            return self._students is None or int(text) <= len(self._students)
        return text in self._ids

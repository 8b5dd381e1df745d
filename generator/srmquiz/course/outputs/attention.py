"""What needs the instructor's attention, grouped. The terminal and the report both lead with it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import Results
from srmquiz.render.templates import Templates

_MOST_URGENT_FIRST = (
    *("unread", "scan", "held", "version", "review"),
    *("unknown-student", "platform-score", "duplicate", "absent"),
)
_MOST_SENTENCES, _MOST_NAMES = 5, 20


@dataclass(frozen=True)
class Concern:
    kind: str
    """A notice's, or "review"."""
    cases: list[str]
    """Plain text: a sentence each or, for absences, an id."""
    by_part: dict[str, int] = field(default_factory=dict)

    @property
    def first(self) -> list[str]:
        return self.cases[: _MOST_NAMES if self.kind == "absent" else _MOST_SENTENCES]

    @property
    def more(self) -> int:
        return len(self.cases) - len(self.first)


def concerns_of(results: Results, templates: Templates) -> list[Concern]:
    cases: dict[str, list[str]] = defaultdict(list)
    for notice in results.problems:
        cases[notice.kind].append(notice.student if notice.kind == "absent" else notice.message)
    concerns = {kind: Concern(kind, each) for kind, each in cases.items()}
    waiting = [(s, mark) for s in results.scripts for mark in s.marks if mark.status == "review"]
    if waiting:
        lines = [phrase(templates, "review", student=s.student, mark=mark) for s, mark in waiting]
        by_part = Counter(mark.id for _, mark in waiting).most_common()
        concerns["review"] = Concern("review", lines, dict(by_part))
    urgent = [concerns.pop(kind) for kind in _MOST_URGENT_FIRST if kind in concerns]
    return [*urgent, *concerns.values()]

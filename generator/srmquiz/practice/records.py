"""What the history holds."""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

SECONDS_A_QUESTION = 6 * 60


@dataclass(frozen=True)
class PastAnswer:
    at: datetime
    topic: str
    form: str
    difficulty: str
    given: str
    correct: bool
    hinted: bool
    mistakes: tuple[str, ...]
    tempted: tuple[str, ...]
    """The mistakes that would have shown in this answer."""
    ambiguous: bool = False
    """Whether more than one mistake would explain it. Only the likeliest is then logged."""


@dataclass(frozen=True)
class PastAttempt:
    """One try at a whole question."""

    at: datetime
    topic: str
    difficulty: str
    in_exam: bool
    reopened: bool
    hinted: bool
    scored: bool
    """False for a question passed over in a drill, or in an exam that was broken off."""
    share: Fraction
    seconds: int | None
    digest: str | None
    """The same for the same question. Format 1 kept neither this nor the time."""

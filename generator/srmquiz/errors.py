"""The error that a user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(ValueError):
    """Bad input. The message names the cause and the fix, and is shown without a traceback."""


class TooFewQuestions(UserError):
    """A topic has run out of different questions."""


def unknown(what: str, given: str, known: Iterable[str]) -> UserError:
    """An error for a name that is not on a list, suggesting the nearest one.

    >>> print(unknown("topic", "movment", ["movement", "cap"]))
    Unknown topic 'movment'. Did you mean 'movement'?
    """
    names = list(known)
    nearest = get_close_matches(given.lower(), names, n=1, cutoff=0.5)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(names)}."
    return UserError(f"Unknown {what} {excerpt(given)}. {advice}")


def excerpt(text: str, length: int = 40) -> str:
    """A user's text, quoted and short enough for a one-line message."""
    return repr(text if len(text) <= length else text[:length] + "…")

"""The numerals of the statements that are true, or of those that are false."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import convert

from srmquiz.answers.kind import Context, Kind, Reading
from srmquiz.errors import excerpt
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.storage import Stored

NUMERALS = ("I", "II", "III", "IV", "V")
_NAMED: dict[str, tuple[str, ...]] = {numeral.lower(): (numeral,) for numeral in NUMERALS}
_NAMED |= {str(number): (numeral,) for number, numeral in enumerate(NUMERALS, 1)}
_NAMED |= {"all": NUMERALS[:3], "none": (), "neither": (), "no": ()}
_TRUTHS = {"true": True, "correct": True, "t": True, "false": False, "incorrect": False, "f": False}
_FILLER = re.compile(
    r"""
      \b(?:and|just|both|the|is|are|of|them|these|three|statements?|vectors?|number|one)\b
    | [,:=&+\#(){}]
    | -(?=[ ]?[tf])             # a dash before "true", but not the one in "I-III"
    """,
    re.VERBOSE,
)
_CLAUSE_END = re.compile(r"[;.]|\bonly\b")


@dataclass(frozen=True)
class Statements(Kind[tuple[str, ...]]):
    name, is_judged_in_pieces = "statements", True

    def restore(self, stored: Stored) -> tuple[str, ...]:
        return convert(stored, tuple[str, ...])

    def typed(self, value: tuple[str, ...]) -> str:
        return ", ".join(value) or "none"

    def read(
        self, text: str, context: Context[tuple[str, ...]]
    ) -> Sequence[Reading[tuple[str, ...]]]:
        sought = context.givens.get("sought", True)
        count = len(convert(context.givens.get("statements", [[]] * 3), list[Stored]))
        text = _FILLER.sub(" ", text.replace("all 3", "all"))
        clauses = [clause.split() for clause in _CLAUSE_END.split(text)]
        words = [word for clause in clauses for word in clause]
        judgements = [each for clause in clauses for each in _judgements(clause, bool(sought))]
        judged = dict(judgements)
        if len(judged) < len(set(judgements)):
            raise Unreadable("it judges a statement both ways")
        chosen = tuple(numeral for numeral in NUMERALS if judged.get(numeral) == sought)
        if {"none", "neither", "no"} & set(words):
            is_clear = not judged and all(_TRUTHS.get(word, sought) == sought for word in words)
        else:
            # To call one statement false says nothing of the others.
            is_clear = len(judged) in (len(chosen), count) and bool(judged)
        if not is_clear:
            raise Unreadable("it does not say clearly which statements it chooses")
        return [Reading(chosen, plain=True)]


def _judgements(words: list[str], default: bool) -> list[tuple[str, bool]]:
    """Each "true" or "false" judges the numerals before it, or those after it if it leads."""
    if words and words[0] in _TRUTHS:
        words = words[::-1]
    judged: list[tuple[str, bool]] = []
    waiting: list[str] = []
    for word in words:
        if word in _NAMED:
            waiting += _NAMED[word]
        elif word in _TRUTHS:
            judged += [(numeral, _TRUTHS[word]) for numeral in waiting]
            waiting = []
        else:
            raise Unreadable(f"{excerpt(word)} is not a statement's numeral")
    if judged and waiting:
        raise Unreadable("it judges some statements and not others")
    return judged or [(numeral, default) for numeral in waiting]

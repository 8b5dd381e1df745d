"""Decisions on a whole script, made once it is marked: `adjust`, `excuse` and comments."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from srmquiz.course.inputs.evidence import Override
from srmquiz.course.marking.results import Script
from srmquiz.errors import excerpt
from srmquiz.exact.spelling import tidy

_AMOUNT = re.compile(
    r"""
    (?P<sign> [-+]? ) \ ?
    (?P<size> [0-9]{1,9} / [1-9][0-9]{0,8} | [0-9]{0,9} [.,]? [0-9]{1,20} ) \ ?
    (?: (?P<percent> % ) | marks? | points? )?
    """,
    re.VERBOSE,
)
_AS_IN_ACCOUNTS = re.compile(r"^\((?P<inside>[0-9][^()]*)\)$")


def checked_adjustment(row: Override, worth: Fraction) -> str:
    """Its value in one spelling, so that a row is the same however a spreadsheet saved it."""
    if row.part:
        raise row.refuse("`adjust` is for the whole score. Clear `part`, or use `marks`.")
    found = _AMOUNT.fullmatch(_AS_IN_ACCOUNTS.sub(r"-\g<inside>", tidy(row.value).lstrip("=")))
    if not found:
        raise row.refuse(f"cannot read {excerpt(row.value)} as an adjustment, such as -2 or -10%.")
    amount = Fraction(found["sign"] + found["size"].replace(",", "."))
    if abs(amount) > (100 if found["percent"] else worth):
        raise row.refuse(
            f"{excerpt(row.value)} is more than the whole quiz, which is out of {worth}. "
            "Give marks, or up to 100 with a % sign."
        )
    return f"{amount}{found['percent'] or ''}"


def ruled(script: Script, holding: Sequence[Override]) -> Script:
    """`holding` has the decisions that apply to this script, in the order made."""
    latest = list({each.subject: each for each in holding}.values())
    is_excused = any(each.action == "excuse" and not each.part for each in latest)
    # What is said to the class may give away answers to someone who has yet to sit the quiz.
    addressed = [each for each in holding if each.student or not (script.absent or is_excused)]
    script = replace(script, comments=_comments(addressed, latest))
    if is_excused:
        return replace(script, excused=True, marks=[], version_doubt="")
    if script.score is None:
        return script
    asked = sum(_in_marks(each.value, script) for each in latest if each.action == "adjust")
    adjusted = max(Fraction(0), min(script.score + asked, script.out_of))
    return replace(script, adjustment=adjusted - script.score)


def _in_marks(amount: str, script: Script) -> Fraction:
    if amount.endswith("%"):
        return Fraction(amount.removesuffix("%")) * script.out_of / 100
    return Fraction(amount)


def _comments(holding: Sequence[Override], latest: Sequence[Override]) -> dict[str, str]:
    """A decision that has been replaced takes its comment with it."""
    texts: dict[str, dict[str, None]] = {}
    for each in holding:
        if each.comment and (each.action == "comment" or each in latest):
            texts.setdefault(each.part, {})[each.comment] = None
    return {part: "\n".join(distinct) for part, distinct in texts.items()}

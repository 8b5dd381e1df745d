"""What is taken off every answer before its kind reads it."""

import re

from srmquiz import limits
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.spelling import tidy

_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_SPREADSHEET_DAMAGE = re.compile(
    rf"""
      \d{{1,4}} [-./ ]+ {_MONTH} (?:[-.,/ ]+ \d{{2,4}})?        # 2-Mar
    | {_MONTH} [-./ ]+ \d{{1,4}} (?:[-,/ ]+ \d{{2,4}})?         # Mar-02
    | \d{{1,4}} (?P<sign>[-/.]) \d{{1,2}} (?P=sign) \d{{2,4}}   # 2026-03-02 or 2/3/26,
      (?:[ t] \d+:[\d:]+)?                                      # perhaps with a time
    | \d+:\d\d (?::\d\d)? (?:[ ]?[ap]m)?                        # 2:03
    | \#[a-z/0]+[!?]?                                           # an error such as #NAME?
    """,
    re.VERBOSE,
)
_PREAMBLE = re.compile(
    r"""
    (?:\[1\][ ] | =[ ]?)?                                   # as R prints it or a cell holds it,
    (?:(?:so|i[ ](?:think|get|got|believe)|i(?:'d|[ ]would)[ ]say)\b
       [ ,]* (?:it's[ ]|it[ ]is[ ])?)?                      # "I think it is",
    (?:(?:the[ ]|my[ ])?(?:final[ ])?(?:answer|ans)\b[ ]?   # "my answer",
       (?::?-[ ]|:(?!-)|=|\.[ ]|is\b:?)?[ ]?)?              # but ":-6" may not be a minus
    """,
    re.VERBOSE,
)
_SIGN_OFF = re.compile(r"(?:,? \(?i (?:think|guess|believe)\)?)?(?:(?<!\.)\.|!)?$")
_LINE_BREAK = re.compile(r"[,;]?\s*\n\s*")


def cleaned(given: str) -> str:
    """Tidied, and without the quotes, emphasis, preamble or full stop around it.

    >>> cleaned("My answer is “6½”.")
    '6 1/2'
    """
    if len(given) > limits.ANSWER_CHARACTERS:
        raise Unreadable(f"it is longer than {limits.ANSWER_CHARACTERS} characters")
    text = tidy(_LINE_BREAK.sub("; ", given.strip().strip("*")))
    if _SPREADSHEET_DAMAGE.fullmatch(text):
        raise Unreadable("it is a date, a time or an error, which a spreadsheet probably made")
    text = re.sub('["`]', "", text).strip("' ")
    return _SIGN_OFF.sub("", _PREAMBLE.sub("", text, count=1)).rstrip(",;").strip("' ")

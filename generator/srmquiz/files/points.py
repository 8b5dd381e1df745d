"""Reads points and labels that are typed as one line."""

import re

from srmquiz import limits
from srmquiz.errors import UserError, excerpt
from srmquiz.exact.grammar import read_rational
from srmquiz.exact.points import Labels, Point, Points
from srmquiz.exact.spelling import tidy

_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_WHOLE_LIST = re.compile(
    r"""
      (?P<square>(?! \[ [^(\[]* \] . ) [\[{] .* [\]}])   # [1, 2] or {(1,4)}, but not [1,4] [5,1]
    | (?P<round>\(\ ? [(\[] .* [)\]] \ ?\))              # ((1,4), (5,1))
    """,
    re.VERBOSE,
)
_NAME = re.compile(
    r"""
    (?<![^\ ,;)\]{\[])                          # at the start of an item
    (?P<letters>[a-z]) _? (?P<number>\d{0,4})   # A, P1 or x_1
    \ ? (?: [=:]\ ? | (?=[(\[]) )               # before a sign or the point's bracket
    """,
    re.VERBOSE,
)


def read_points(text: str, noun: str = "point") -> Points:
    """
    >>> [list(map(str, point)) for point in read_points("(1, 0.1) (2, 1/3)")]
    [['1', '1/10'], ['2', '1/3']]
    """
    most = limits.POINTS * limits.DIMENSIONS
    limits.at_most(len(re.findall(r"[^\s,;]+", text)), most, f"numbers among the {noun}s")
    text = _without_names(tidy(text), noun)
    if _WHOLE_LIST.fullmatch(text):
        text = text[1:-1]
    if not _BRACKETED.search(text):
        return tuple((x,) for x in _numbers(text, noun))
    if stray := re.sub(r"[,; ]|and", "", _BRACKETED.sub("", text)):
        raise UserError(
            f"Mixed dimensions or a stray sign: {excerpt(stray)} is outside the brackets. "
            f"Write each {noun} as in (1,4) (5,1), or none in brackets."
        )
    return tuple(_numbers(inside, noun, bracketed=True) for inside in _BRACKETED.findall(text))


def read_labels(text: str) -> Labels:
    words = re.findall(r"[^\s,;()\[\]]+", tidy(text))
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,6}", word):
            raise UserError(
                f"The label {excerpt(word)} is not a whole number. Write them as 1,2,1."
            )
    return tuple(map(int, words))


def _without_names(text: str, noun: str) -> str:
    names = list(_NAME.finditer(text))
    if [name["letters"] + name["number"] for name in names[:2]] == ["x", "y"]:
        raise UserError(f"x and y may be {noun}s or axes. Write each {noun} as in (1,4) (5,1).")
    numbers = [int(name["number"]) for name in names if name["number"]]
    if numbers != sorted(numbers):
        raise UserError(f"The {noun}s are numbered as they come. Write them in order.")
    return _NAME.sub(" ", text).replace("  ", " ").strip()


def _numbers(text: str, noun: str, bracketed: bool = False) -> Point:
    text = text.strip(",; ")
    if bracketed and ";" in text:
        items = text.replace(",", ".").split(";")
    elif re.search(r"\d,\d", text) and re.search("[; ]", text):
        raise UserError(
            f"{excerpt(text)} reads in more than one way. Use a point for decimals, the same "
            f"separator throughout, and brackets round a {noun} of several coordinates."
        )
    else:
        items = re.split("[,;]", text) if re.search("[,;]", text) else text.split()
    return tuple(read_rational(item.strip(), f"a number in the {noun}s") for item in items)

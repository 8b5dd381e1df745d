"""Answers made of words: stopping rules, statements' numerals, yes and no."""

import re
from collections.abc import Mapping, Sequence

from srmquiz.errors import excerpt
from srmquiz.exact.grammar import Unreadable
from srmquiz.kmeans.stopping import RULES
from srmquiz.quiz.values import NUMERALS, Quantity

NOTHING = (
    r"none(?: of them)?|nothing|neither|∅|\{ ?\}"
    r"|no (?:rules?|observations?|points?|statements?)"
)
_FILLER = r"and|only|both|the|by|alone|is|are|[,;&+/.(){}\[\] ]"
_RULES = {
    "cap": r"(?:iterations?[ -])?(?:cap|limit)"
    r"|max(?:imum)?[ _.-]*(?:number of )?iter(?:ations?|s)?",
    "assignments": r"(?:(?:stable|unchanged|repeated|same) )?(?:assignments?|labels)"
    r"(?: (?:repeat(?:ed)?|unchanged|stable))?|stability|no change",
    "movement": r"(?:(?:max(?:imum)?|total) )?movements?|tolerance|tol",
    "all": r"all(?: three| 3)?(?: of them)?",
    "none": NOTHING,
    "": rf"rules?|holds?|met|reached|{_FILLER}",
}
_STATEMENTS = {numeral: f"{numeral.lower()}|{n}" for n, numeral in enumerate(NUMERALS, 1)} | {
    "none": rf"all (?:are )?false|{NOTHING}",
    "all": _RULES["all"],
}
_RULE = r"(?:the )?(?:(?:max(?:imum)?|total|movement) )?(?:rule )?"
_MET = (
    rf"{_RULE}(?:holds|stops|(?:is )?met)",
    rf"{_RULE}(?:fails|does(?: not|n't) (?:hold|stop)|(?:is )?not met)",
)
# A pattern for what a field asks, and one for what students call it.
_FIELD_NAMES = {
    "max": r"\bmax",
    "total|logged": r"\btot(?:al)?\b",
    "squared": r"\bsq(?:uared)?\b",
    "wcss": r"\bwcss",
    "scaled_movement": r"\bmove|\bmax",
    "stop(?!ped)": r"\biter(?:ations?)?\b(?![ -](?:cap|limit))|\bt ?[=:]",
    "chosen_k": r"\bk\b",
    "share": r"\bproportion",
    "bad_starts": r"\bpairs?\b",
    "size": r"\bsize",
    "center|centroid": r"\bcent(?:er|re|roid)|\bc_?\d? ?[=:]",
    "stopped_by|rules_holding": r"\b(?:rules?|assignments?|cap|limit|tol|movement|max)",
    "logged|total_movement": r"\bmovement",
}
_VERDICTS = {
    "would_change": (
        r"unstable|not stable|(?:some (?:observation )?)?(?:would )?changes?(?: cluster)?",
        r"stable|none|no (?:observation )?(?:would )?changes?(?: cluster)?|would not change",
    ),
    "is_optimal": (
        r"(?:the )?(?:global )?optim(?:um|al)",
        r"not (?:the )?(?:global )?optim(?:um|al)",
    ),
    "max_met": _MET,
    "total_met": _MET,
    "tolerance_met": _MET,
}


def fields_named(text: str, fields: Sequence[Quantity]) -> list[int]:
    """Which fields a piece of a longer answer says that it may be.

    Of two of a kind the one named more fully wins: "total rule: iteration 2" is not `max_stop`.
    """
    called = [pattern for pattern, name in _FIELD_NAMES.items() if re.search(name, text)]
    scores = [sum(bool(re.search(each, field.asks)) for each in called) for field in fields]
    scored = list(zip(scores, fields, strict=True))
    return [
        index
        for index, (score, field) in enumerate(scored)
        if 0 < score == max(other for other, rival in scored if rival.kind == field.kind)
    ]


def rules_in(text: str) -> list[tuple[str, ...]]:
    return [_chosen(text, _RULES, RULES, "a stopping rule")]


def statements_in(text: str, sought: bool) -> list[tuple[str, ...]]:
    """`sought` is whether the question asks for the true statements, or for the false."""
    filler = {"": f"statements?|{'true' if sought else 'false'}|{_FILLER}"}
    return [_chosen(text, _STATEMENTS | filler, NUMERALS[:3], "a statement's numeral")]


def verdict_in(asks: str, text: str) -> list[bool]:
    yes, no = _VERDICTS.get(asks, ("yes", "no"))
    for value, word, phrase in ((False, "no|n|false", no), (True, "yes|y|true", yes)):
        if re.fullmatch(rf"(?:{word})(?:,? (?:it is |it's )?(?:{phrase}))?|{phrase}", text.strip()):
            return [value]
    raise Unreadable(f"{excerpt(text)} is neither yes nor no")


def _chosen(
    text: str, spellings: Mapping[str, str], everything: tuple[str, ...], what: str
) -> tuple[str, ...]:
    found, position = set(), 0
    while position < len(text):
        for name, pattern in spellings.items():
            if match := re.compile(rf"(?:{pattern})(?:(?<!\w)|(?!\w))").match(text, position):
                found.add(name)
                position = match.end()
                break
        else:
            raise Unreadable(f"{excerpt(text[position:].split()[0])} is not {what}")
    found.discard("")
    if not found or ("none" in found and len(found) > 1):
        raise Unreadable(f"it does not clearly name {what}")
    order = RULES if everything == RULES else NUMERALS
    return everything if "all" in found else tuple(name for name in order if name in found)

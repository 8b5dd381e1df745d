"""Answers made of words: stopping rules, statements' numerals, yes and no."""

import re
from collections.abc import Mapping

from srmquiz.errors import excerpt
from srmquiz.exact.grammar import Unreadable
from srmquiz.kmeans.stopping import RULES
from srmquiz.quiz.values import NUMERALS

NOTHING = (
    r"none(?: of them)?|nothing|neither|no (?:rules?|observations?|points?|statements?)|∅|\{ ?\}"
)
_FILLER = r"and|only|both|the|by|alone|is|are|[,;&+/.(){}\[\] ]"
_RULES = {
    "cap": r"(?:iterations?[ -])?(?:cap|limit)|max(?:imum)?[ _.-]*(?:number of )?iter(?:ations?|s)?",
    "assignments": r"(?:(?:stable|unchanged|repeated|same) )?(?:assignments?|labels)"
    r"(?: (?:repeat(?:ed)?|unchanged|stable))?|stability|no change",
    "movement": r"(?:(?:max(?:imum)?|total) )?movements?|tolerance|tol",
    "all": r"all(?: three| 3)?(?: of them)?",
    "none": NOTHING,
    "": rf"rules?|holds?|met|reached|{_FILLER}",
}
_STATEMENTS = {numeral: f"{numeral.lower()}|{n}" for n, numeral in enumerate(NUMERALS, 1)} | {
    "all": _RULES["all"],
    "none": NOTHING,
    "": rf"statements?|true|{_FILLER}",
}
_MET = (
    r"(?:the )?(?:\w+ )?(?:rule )?(?:holds|stops|(?:is )?met)",
    r"(?:the )?(?:\w+ )?(?:rule )?(?:fails|does(?: not|n't) (?:hold|stop)|(?:is )?not met)",
)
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


def rules_in(text: str) -> list[tuple[str, ...]]:
    return [_chosen(text, _RULES, RULES, "a stopping rule")]


def statements_in(text: str) -> list[tuple[str, ...]]:
    return [_chosen(text, _STATEMENTS, NUMERALS[:3], "a statement's numeral")]


def verdict_in(asks: str, text: str) -> list[bool]:
    yes, no = _VERDICTS.get(asks, ("yes", "no"))
    for value, word, phrase in ((False, "no|n|false", no), (True, "yes|y|true", yes)):
        if re.fullmatch(rf"(?:{word})(?:,? (?:{phrase}))?|{phrase}", text.strip()):
            # "no rule holds" would otherwise pass for a named rule that holds.
            return [value and not re.match(r"(?:the )?(?:no|not|never|neither)\b", text.strip())]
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

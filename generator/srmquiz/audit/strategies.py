"""Ways to pick an option from its printed text alone, without doing the question."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from srmquiz.quiz.model import LETTERS

_NUMBER = re.compile(r"−?[0-9]+(?:\.[0-9]+)?")
_ORDINALS = ("smallest", "second smallest", "middle", "second largest", "largest")
CHANCE = Fraction(1, len(LETTERS))


def credits(texts: Sequence[str], key: int) -> dict[str, Fraction]:
    """Each strategy's chance of the mark. One that ties, or does not apply, guesses."""

    def picking(scores: Sequence[Any], wanted: Any) -> Fraction:
        return Fraction(scores[key] == wanted, scores.count(wanted))

    def sharing(pieces: list[set[Any]]) -> Fraction:
        shared = [sum(len(mine & other) for other in pieces) - len(mine) for mine in pieces]
        return picking(shared, max(shared))

    lengths = list(map(len, texts))
    found = {f"always {letter}": Fraction(index == key) for index, letter in enumerate(LETTERS)}
    found["longest text"] = picking(lengths, max(lengths))
    found["shortest text"] = picking(lengths, min(lengths))
    found["most words shared"] = sharing(
        [set(re.findall(r"[\w.]+", text.lower())) for text in texts]
    )
    found["most parts shared"] = sharing(
        [set(enumerate(re.split("[;,] | and ", text))) for text in texts]
    )
    numbers = [[Fraction(n.replace("−", "-")) for n in _NUMBER.findall(text)] for text in texts]
    applies = all(numbers)
    for name, place in zip(_ORDINALS, sorted(numbers), strict=True):
        found[f"{name} value"] = picking(numbers, place) if applies else CHANCE
    firsts = [row[0] for row in numbers if applies]
    whole = sum(firsts, Fraction(0))
    gaps: list[Fraction] = [abs(len(firsts) * number - whole) for number in firsts]
    found["nearest the mean"] = picking(gaps, min(gaps)) if applies else CHANCE
    return found

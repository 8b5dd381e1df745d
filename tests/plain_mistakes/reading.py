"""What a diagnosis cites, and a student whose habits can be replaced one by one."""

import re
from fractions import Fraction
from math import isqrt
from types import MethodType

from plain_kmeans import numbers, square

DIGITS = 10**30


def root(value):
    """Exact if it is rational, and otherwise to 30 places."""
    value = Fraction(value)
    return Fraction(
        isqrt(value.numerator * value.denominator * DIGITS**2), value.denominator * DIGITS
    )


def length(a, b):
    return root(square(a, b))


def figures(text):
    """The numbers in a text, other than subscripts."""
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", re.sub(r"_\{?\d+", "", text))
    return re.findall(r"-?\d+(?:[./]\d+)?", text.replace("{,}", ""))


def observations(text):
    return [int(number) for number in re.findall(r"x_\{?(\d+)", text)]


def flat(value):
    return [x for each in value for x in flat(each)] if isinstance(value, list) else [value]


def printed_as(value, text):
    """Whether the text's figures are this value's numbers, to two places or to those printed."""
    values, shown = flat(value), figures(text)
    return len(values) == len(shown) and all(
        2 * abs(x - Fraction(figure)) * 10 ** max(len(figure.partition(".")[2]), 2) <= 1
        for x, figure in zip(values, shown, strict=True)
    )


class Diagnosis(str):
    def cites(self, pattern):
        found = re.search(pattern, self)
        assert found, f"{self!r} does not say {pattern!r}"
        return found[1]

    def whole(self, before):
        return int(self.cites(rf"{before} \$?(\d+)"))

    def figure(self, before):
        return Fraction(figures(self.cites(rf"{before} (\$.*?\$)"))[0])

    def labels(self):
        """Of the first clustering that it spells out."""
        sets = self.cites(r"((?:\$\\lbrace.*?\\rbrace\$(?:, | and )?)+)").split("rbrace")
        label = {i: j for j, members in enumerate(sets, 1) for i in observations(members)}
        return [label[i] for i in sorted(label)]


class Plain:
    """Works a part rightly. Each of `habits` replaces some of its attributes and methods."""

    def __init__(self, question, part, *habits):
        self.givens, self.stem, self.t = question["givens"], question["stem"], part.get("iteration")
        self.asks = [field["asks"] for field in part.get("fields", [part])]
        self.points = numbers(self.givens.get("points", []))
        for habit in habits:
            for name, value in habit.items():
                assert hasattr(self, name), name
                setattr(self, name, MethodType(value, self) if callable(value) else value)

    def given(self, name):
        return numbers(self.givens[name])

    def answers(self):
        return [self.answer(asks) for asks in self.asks]

    def answer(self, asks):
        return getattr(self, asks)()

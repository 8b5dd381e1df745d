"""Carries a diagnosis out on the stored givens, to see that it arrives at its wrong answer."""

from fractions import Fraction
from functools import cache
from math import floor

import sympy

from plain_mistakes import students
from plain_mistakes.claims import untrue_claims
from plain_mistakes.in_odds import LENGTHS
from plain_mistakes.reading import flat

ALIKE = Fraction(1, 10**6)
"""The product weights by distance to eight places, as a calculator would."""


@cache
def number(stored, length=0):
    if not set(stored) & set("sL"):
        return Fraction(stored)
    return Fraction(str(sympy.sympify(stored).subs("L", length).evalf(30)))


def rounded(value, places):
    # A root, squared again, falls just short of a half.
    return floor(value * 10**places + Fraction(1, 2) + ALIKE)


def is_value(field, result, stored, as_printed):
    kind = field["kind"]
    if kind == "clusters":
        return list(map(result.index, result)) == list(map(stored.index, stored))
    if kind == "formula":
        wanted = [number(stored, length) for length in LENGTHS]
    elif kind in ("number", "point", "centers"):
        wanted = list(map(number, flat(stored)))
    else:
        return result == stored
    pairs = list(zip(flat(result), wanted, strict=True))
    if as_printed and "places" in field:
        return all(rounded(a, field["places"]) == rounded(b, field["places"]) for a, b in pairs)
    return all(abs(a - b) < ALIKE for a, b in pairs)


def arrives(student, part, option):
    results = student.answers()
    if isinstance(results[0], set):
        return results[0].issuperset(option["value"])
    if "range" in option:
        low, high = map(number, option["range"])
        return low <= results[0] < high
    stored = option["value"] if "fields" in part else [option["value"]]
    fields = zip(part.get("fields", [part]), results, stored, strict=True)
    # Two results that differ only beyond the printed places are one option.
    return all(is_value(*each, as_printed="letter" in option) for each in fields)


def leads_to(question, part, option, *told):
    _, mistaken = students(question, part, told)
    return any(arrives(student, part, option) for student in mistaken)


def check_option(question, part, option):
    assert not option.get("also")
    # Only the first mistake is told in full. A rival's words are those that a typed answer gets.
    told = [(option["mistake"], option["diagnosis"])]
    assert leads_to(question, part, option, *told), (question["givens"], option)
    for rival in option.get("rivals", []):
        texts = [wrong["diagnosis"] for wrong in part["mistaken"] if wrong["mistake"] == rival]
        assert any(leads_to(question, part, option, (rival, text)) for text in texts), (
            rival,
            option,
        )


def check_typed(question, part, wrong):
    right, mistaken = students(question, part, [(wrong["mistake"], wrong["diagnosis"])])
    arriving = [student for student in mistaken if arrives(student, part, wrong)]
    assert arriving, (question["givens"], wrong)
    assert not untrue_claims(wrong["diagnosis"], right, arriving[0]), question["givens"]

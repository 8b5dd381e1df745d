"""Every k-means calculation, worked again from its stored key."""

import json

import msgspec
import pytest
import sympy

import plain_kmeans
from srmquiz.answers.clusters import groups
from srmquiz.kmeans.givens import Givens
from support import calculations_in, questions_on


def same(kind, stored, expected):
    if kind == "clusters":
        return groups(stored) == groups(expected)
    if kind in ("point", "centers"):
        return len(stored) == len(expected) and all(
            same("centers" if isinstance(a, list) else "number", a, b)
            for a, b in zip(stored, expected, strict=True)
        )
    if kind in ("number", "formula"):
        value = sympy.sympify(stored, {"L": sympy.Symbol("L", positive=True)})
        return sympy.simplify(value - expected) == 0
    return stored == expected


@pytest.mark.parametrize("topic", calculations_in("kmeans"))
def test_a_second_implementation_gets_the_same_keys(topic):
    for question in json.loads(msgspec.json.encode(questions_on(topic))):
        for part in question["parts"]:
            options = [choice["value"] for choice in part["choices"]]
            values = part["value"] if "fields" in part else [part["value"]]
            for field, value in zip(part.get("fields", [part]), values, strict=True):
                expected = plain_kmeans.answer(
                    question["givens"], field["asks"], part.get("iteration"), options
                )
                assert same(field["kind"], value, expected), question["givens"]


@pytest.mark.parametrize("topic", ["trace", "cap", "early-stop"])
def test_no_part_is_on_an_iteration_after_the_stop(topic):
    for question in questions_on(topic):
        last = Givens(question.givens).run.last.number
        assert all((part.iteration or 0) <= last for part in question.parts), question.givens

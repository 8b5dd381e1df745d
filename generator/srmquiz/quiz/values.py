"""Values of any kind, for the code that writes questions."""

from fractions import Fraction
from typing import Any, TypeAlias

from srmquiz.answers.clusters import groups as groups
from srmquiz.answers.kinds import AnswerSpec
from srmquiz.answers.number import Number
from srmquiz.answers.statements import NUMERALS as NUMERALS
from srmquiz.exact import storage
from srmquiz.exact.grammar import read_exact

Value: TypeAlias = Any
"""Its shape follows from its kind: see docs/file-formats.md."""
Stored: TypeAlias = Any
Quantity = AnswerSpec

NUMERIC_KINDS = ("number", "point", "centers")


def store(value: Value) -> Stored:
    return storage.store(value)


def restore(quantity: Quantity, stored: Stored) -> Value:
    return None if stored is None else quantity.answer_kind.restore(stored)


def restore_numbers(stored: Stored) -> Value:
    if isinstance(stored, list):
        return tuple(restore_numbers(item) for item in stored)
    return read_exact(stored)


def allowance(quantity: Quantity) -> Fraction:
    return Number(quantity.places).allowance


def close(quantity: Quantity, a: Value, b: Value, margin: int = 1) -> bool:
    return a is b if a is None or b is None else quantity.answer_kind.close(a, b, margin)


def as_typed(quantity: Quantity, value: Value) -> str:
    return quantity.answer_kind.typed(value)

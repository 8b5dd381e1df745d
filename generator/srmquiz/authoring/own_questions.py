"""Reads a question that the instructor wrote."""

from fractions import Fraction

from srmquiz.authoring.entries import Entry
from srmquiz.quiz.model import Question

KEYS = ("text", "options", "answer", "places", "solution")


def read_question(entry: Entry, marks: Fraction) -> Question:
    raise NotImplementedError

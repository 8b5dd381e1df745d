"""A three-part quiz and two students, for the tests of grading a class."""

from functools import cache
from pathlib import Path

import srmquiz
from srmquiz.quiz.keyfile import encode_key
from support import run, write_rows

HEADER = ["student", "1", "2", "3"]
OVERRIDES = ["student", "version", "part", "action", "value"]


@cache
def quiz(seed=2):
    return srmquiz.generate(3, "wcss", seed=seed, style="typed")


def right(seed=2):
    return [part.answer for part in quiz(seed).versions[0].parts]


def sheet(name, *rows):
    return write_rows(Path(name), [HEADER, *rows])


def hand_in():
    """Ann has one answer right, one for review and one wrong. Bo has all three right."""
    Path("key.json").write_bytes(encode_key(quiz()))
    sheet("r.csv", ["ann", right()[0], "about a dozen", "1/3"], ["bo", *right()])


def grade(*arguments, key="key.json"):
    return run("grade", key, "--json", "--no-feedback", *arguments)


def graded(*more):
    return grade("r.csv", *more)


def totals(outcome):
    return [(s["score"], s["out_of"], s["provisional"]) for s in outcome.json["students"]]


def scores(outcome):
    return {student["id"]: student["score"] for student in outcome.json["students"]}


def deciding(*rows):
    return "--overrides", write_rows(Path("o.csv"), [OVERRIDES, *rows])

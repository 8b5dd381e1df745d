"""Questions on an instructor's own data, and random data to try every topic with."""

import json
from fractions import Fraction
from pathlib import Path
from random import Random

import msgspec
import sympy

import plain_kmeans
from srmquiz.answers.clusters import groups
from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizfile import read_quiz_file
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.errors import UserError
from srmquiz.render.markdown import plain
from srmquiz.subjects import CATALOGUE
from support import MARKER, in_style


def ask(topic, seed=1, **keys):
    """The question that a quiz file with this one entry gives."""
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"topic": topic, **keys}.items()]
    Path("own.toml").write_text("\n".join(["[[questions]]", *lines]), encoding="utf-8")
    request = read_quiz_file(Path("own.toml"), QuestionRequest(), CATALOGUE)
    return QuizMaker(CATALOGUE).make(request, seed, 1).versions[0].questions[0]


def stored(question):
    return json.loads(msgspec.json.encode(question))


def random_data(rng, start=True, most_points=8, most_clusters=3, dim=None):
    """Unsorted, with duplicates, negatives and decimals, and at times a tie or an empty cluster."""
    dim, size = dim or rng.randint(1, 2), rng.randint(3, most_points)
    k, unit = rng.randint(2, min(most_clusters, size)), rng.choice((1, 1, 1, 10, 1000))

    def points(count):
        rows = [
            [str(Fraction(rng.randint(-4, 14), unit)) for _ in range(dim)] for _ in range(count)
        ]
        return ", ".join(row[0] if dim == 1 else f"({', '.join(row)})" for row in rows)

    keys = {"points": points(size)}
    if start and rng.random() < 0.7:
        keys["centers"] = points(k)
    elif start:
        keys["labels"] = rng.sample([1 + index % k for index in range(size)], size)
    if start and rng.random() < 0.6:
        keys |= {"ties": rng.choice(("lowest", "stay")), "empty": rng.choice(("keep", "farthest"))}
    return keys, unit


def is_same(kind, value, expected):
    if kind == "clusters":
        return groups(value) == groups(expected)
    if isinstance(value, list) and kind in ("point", "centers"):
        pairs = zip(value, expected, strict=True)
        return all(is_same("point" if isinstance(a, list) else "number", a, b) for a, b in pairs)
    if kind == "number":
        return sympy.expand(sympy.sympify(value) - expected) == 0
    return value == expected


def check(question):
    """A second implementation gets the key, and only the key earns the marks."""
    as_stored = stored(question)
    for part in as_stored["parts"]:
        options = [choice["value"] for choice in part["choices"]]
        values = part["value"] if "fields" in part else [part["value"]]
        for field, value in zip(part.get("fields", [part]), values, strict=True):
            givens, t = as_stored["givens"], part.get("iteration")
            expected = plain_kmeans.answer(givens, field["asks"], t, options)
            assert is_same(field["kind"], value, expected), (givens, field["asks"])
    for part, typed in zip(question.parts, in_style(question, "typed").parts, strict=True):
        assert MARKER.part(question, typed, typed.answer).status == "correct", question.givens
        assert len({plain(choice.text) for choice in part.choices}) == len(part.choices) > 1
        assert [choice.mistake for choice in part.choices].count(None) == 1
    assert plain(question.stem) and plain(question.solution)


def asked_or_refused(topic, entries):
    """The questions that these entries give, each checked. The others must be clearly refused."""
    questions = []
    for seed, keys in enumerate(entries):
        try:
            question = ask(topic, seed, **keys)
        except UserError as error:
            # A fault in a template is reported as a UserError too, and so is an empty refusal.
            assert ".j2" not in str(error), (keys, error)
            assert str(error).endswith((".", "?")), (keys, error)
        else:
            check(question)
            questions.append(question)
    return questions


def random_entries(name, count, more=lambda rng, unit: {}, **shape):
    """`more` gives the keys that a topic needs beside the data, which are in 1/`unit`ths."""
    rng = Random(name)
    for _ in range(count):
        keys, unit = random_data(rng, **shape)
        yield keys | more(rng, unit)

"""Keys against numpy, and each diagnosis carried out, from the stored givens alone."""

import re
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.exact.storage import restore_exact
from srmquiz.exact.surd import rounded
from srmquiz.pca.datasets import component_scores, dataset
from srmquiz.render.drawing import svg
from srmquiz.subjects import CATALOGUE
from support import MARKER, in_style

NUMERALS = ["I", "II", "III", "IV", "V"]


@cache
def questions(form):
    (topic,) = (t for t in ("pca-scores", "pca-variance") if form in CATALOGUE.topics[t].form_names)
    levels = CATALOGUE.topics[topic].form_named(form).difficulties
    requests = [QuestionRequest([topic], 20, level, form=form) for level in levels]
    return QuizMaker(CATALOGUE, workers=1).make(QuizRequest(requests), 16, 1).versions[0].questions


def array(stored):
    return np.vectorize(lambda text: float(Fraction(text)), otypes=[float])(stored)


def number(stored):
    return float(rounded(restore_exact(stored), 12))


def components(matrix):
    variances, vectors = np.linalg.eigh(matrix)
    return variances[::-1], vectors.T[::-1]


def correlations_led_by(loadings):
    """I + (ff' - VV') / 2, where V's rows have lengths |f| and f'V = 0: a triangle's sides."""
    sides, side_of = np.zeros(3), {}
    for j in np.argsort(-(loadings**2)):
        side_of[j] = sides.argmin()
        sides[side_of[j]] += loadings[j] ** 2
    a, b, c = sides
    turn = np.arccos((c * c - a * a - b * b) / (2 * a * b))
    second = np.array([np.cos(turn), np.sin(turn)])
    ways = [np.array([1, 0]), second, -(np.array([a, 0]) + b * second) / c]
    v = np.array([each * ways[side_of[j]] for j, each in enumerate(loadings)])
    return np.eye(len(loadings)) + (np.outer(loadings, loadings) - v @ v.T) / 2


def scoring(givens):
    shown, m = array(givens["loadings"]), givens["component"] - 1
    x, s = array(givens["observation"]), array(givens["deviations"] or ["1"])
    mean = array(givens["rows"]).mean(axis=0) if givens["rows"] else array(givens["means"])
    if givens["rows"]:
        matrix = np.cov(array(givens["rows"]).T)
    else:
        matrix = correlations_led_by(shown[0])
        assert np.diag(matrix) == pytest.approx(1)
    found = components(matrix)[1][m]
    f, z = found * np.sign(found @ shown[m]), (x - mean) / s
    assert f == pytest.approx(shown[m])
    is_blank = np.arange(len(x)) == givens["blank"]
    return z @ f, {
        "not-centered": x / s @ f,
        "not-scaled": (x - mean) @ f,
        "raw-values-scored": x @ f,
        "scaled-by-variance": z / s @ f,
        "scaled-unasked": z / (np.diag(matrix) ** 0.5).round(2) @ f,
        "mean-minus-value": (mean - x) / s @ f,
        "other-component": z @ shown[m - 1],
        "positive-root-assumed": z @ np.where(is_blank, abs(f), f),
    }


def completing(givens):
    f = array(givens["known"])
    return np.sqrt(1 - f @ f), {
        "root-not-taken": 1 - f @ f,
        "loadings-sum-to-one": 1 - f.sum(),
        "length-subtracted": 1 - np.linalg.norm(f),
        "known-length-given": np.linalg.norm(f),
        "loadings-not-squared": np.emath.sqrt(1 - f.sum()),
        "negative-squares": np.emath.sqrt(1 - f @ abs(f)),
    }


def sharing(givens):
    m, every = givens["component"], array(givens["of_variables"])
    scores = array(givens["scores"] or [["0", "0"]])
    v = scores.var(axis=1, ddof=1) if givens["scores"] else array(givens["deviations"]) ** 2

    def part(values, last=m):
        return values[0 if givens["cumulative"] else last - 1 : last].sum()

    def share(values):
        return part(values) / (values.sum() or 1)

    whole = every.sum()
    return part(v) / whole, {
        "deviations-for-variances": part(v**0.5)
        / ((every if givens["scores"] else v) ** 0.5).sum(),
        "share-for-cumulative": v[m - 1] / whole,
        "cumulative-for-share": v[:m].sum() / whole,
        "component-miscounted": lambda told: (
            part(v, int(re.search(r"component (\d)", told)[1])) / whole
        ),
        "unexplained-share": 1 - part(v) / whole,
        "only-total-squared": part(v**0.5) / whole,
        "total-as-if-standardized": part(v) / len(every),
        "total-of-those-shown": share(v),
        "variables-for-components": share(every),
        "squares-not-divided": part((scores**2).sum(axis=1)) / whole,
        "total-of-deviations": part(v) / (every**0.5).sum(),
        "divisors-mixed": part(scores.var(axis=1)) / whole,
    }


def shown_in(givens):
    (measure,) = {"variances", "deviations", "proportions"} & set(givens)
    return measure, array(givens[measure]), 2 if measure == "deviations" else 1


def keeping(givens):
    measure, shown, power = shown_in(givens)
    v, every = shown**power, array(givens["of_variables"] or ["1"])
    target, whole = float(Fraction(givens["target"])), every.sum()

    def reaching(values, whole):
        return (values.cumsum() / whole < target - 1e-9).sum() + 1

    assert abs(v.cumsum() / whole - target).min() > 0.005 - 1e-9
    grid = {"variances": 0.2, "deviations": 0.1, "proportions": 0.02}[measure]
    return reaching(v, whole), {
        "stops-short-of-target": reaching(v, whole) - 1,
        "total-of-those-shown": reaching(v, v.sum()),
        "total-as-if-standardized": reaching(v, len(every)),
        "variables-for-components": reaching(every, whole),
        "deviations-for-variances": reaching(shown, shown.sum()),
        "only-total-squared": reaching(shown, whole),
        "gridline-misread": reaching(np.array([(shown[0] - grid) ** power, *v[1:]]), whole),
    }


WORKINGS = {"score": scoring, "from-data": scoring, "missing": completing}
WORKINGS |= {"share": sharing, "from-scores": sharing, "needed": keeping, "scree": keeping}


@pytest.mark.parametrize("form", WORKINGS)
def test_keys_agree_with_numpy_and_each_diagnosis_gives_its_answer(form):
    for question in questions(form):
        (part,), (key, mistakes) = question.parts, WORKINGS[form](question.givens)
        assert number(part.value) == pytest.approx(key, abs=1e-7)
        for wrong in part.mistaken:
            made = mistakes[wrong.mistake]
            made = made(wrong.diagnosis) if callable(made) else made
            assert number(wrong.value) == pytest.approx(made, abs=1e-7), wrong.mistake


def test_one_vector_could_be_the_second_loadings_and_each_other_fails_as_told():
    for question in questions("possible"):
        first, vectors = array(question.givens["first"]), array(question.givens["vectors"])
        unit, across = np.isclose((vectors**2).sum(axis=1), 1), np.isclose(vectors @ first, 0)
        told = {
            None: unit & across,
            "length-unchecked": ~unit & across,
            "orthogonality-unchecked": unit & ~across,
            "sign-flip-as-new-component": np.isclose(vectors, -first).all(axis=1),
        }
        assert told[None].sum() == 1
        for choice in question.parts[0].choices:
            assert told[choice.mistake][NUMERALS.index(choice.value[0])]


def test_a_vector_may_be_typed_as_the_paper_names_it():
    question = in_style(questions("possible")[0], "typed")
    (part,) = question.parts
    marks = [MARKER.part(question, part, f"Vector {each}").status for each in NUMERALS]
    assert [n for n, mark in zip(NUMERALS, marks, strict=True) if mark == "correct"] == [
        part.answer
    ]


@pytest.mark.parametrize("seed", range(40))
def test_a_data_set_has_the_variances_that_it_states(seed):
    data = dataset(component_scores(rng := Random(seed)), rng)
    matrix = np.cov(array(data.centered).T)
    assert np.diag(matrix) == pytest.approx(array(data.variances))
    assert components(matrix)[0] == pytest.approx(array(data.scores).var(axis=1, ddof=1))


@pytest.mark.parametrize("form", ["share", "from-scores", "needed", "scree"])
def test_some_data_have_the_variances_stated_for_the_variables_and_the_components(form):
    for givens in (each.givens for each in questions(form) if each.givens["of_variables"]):
        every, scores = array(givens["of_variables"]), givens.get("scores")
        if scores:
            spectrum = array(scores).var(axis=1, ddof=1)
        else:
            _, shown, power = shown_in(givens)
            spectrum = shown**power
        while len(spectrum) < len(every):
            spectrum = np.append(spectrum, min(spectrum[-1], every.sum() - spectrum.sum()))
        # The conditions of the Schur-Horn theorem.
        assert (np.diff(spectrum) <= 1e-9).all() and spectrum[-1] >= -1e-9
        assert (spectrum.cumsum() >= np.sort(every)[::-1].cumsum() - 1e-9).all()


def test_each_point_of_a_scree_plot_lies_on_the_gridline_that_is_numbered_with_its_height():
    for question in questions("scree"):
        picture = ElementTree.fromstring(
            svg(question.stem_figures[0].figure, CATALOGUE.templates())
        )
        labels = {t.get("y"): t.text for t in picture.findall("{*}text[@text-anchor='end']")}
        read = [Fraction(labels[dot.get("cy")]) for dot in picture.findall("{*}circle")]
        stated = question.givens[shown_in(question.givens)[0]]
        assert read == list(map(Fraction, stated))
        assert min(abs(float(a) - float(b)) for a, b in product(labels, labels) if a != b) > 8.8

"""Keys against numpy, and each diagnosis carried out, from the stored givens alone."""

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


def variances_of(givens):
    """As numpy finds them, in data with the stated variances along random directions."""
    (measure,) = {"variances", "deviations", "proportions"} & set(givens)
    stated = array(givens[measure]) ** (2 if measure == "deviations" else 1)
    noise = np.random.default_rng(0).normal(size=(30, len(stated)))
    scores, _, turn = np.linalg.svd(noise - noise.mean(axis=0), full_matrices=False)
    return components(np.cov((scores * np.sqrt(29 * stated) @ turn).T))[0]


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
        "deviations-for-variances": part(v**0.5) / (every**0.5).sum(),
        "share-for-cumulative": v[m - 1] / whole,
        "cumulative-for-share": v[:m].sum() / whole,
        "component-miscounted": lambda told: part(v, int(told.split(",")[0][-1])) / whole,
        "unexplained-share": 1 - part(v) / whole,
        "only-total-squared": part(v**0.5) / whole,
        "total-as-if-standardized": part(v) / len(every),
        "total-of-those-shown": share(v),
        "variables-for-components": share(every),
        "squares-not-divided": part((scores**2).sum(axis=1)) / whole,
        "divisors-mixed": part(scores.var(axis=1)) / whole,
    }


def keeping(givens):
    v, target = variances_of(givens), float(Fraction(givens["target"]))
    shares = v / v.sum()

    def first(holds):
        return holds.argmax() + 1

    def reaching(values):
        return first(values.cumsum() / values.sum() > target - 1e-9)

    assert abs(shares.cumsum() - target).min() > 0.005
    power, is_share = 2 if "deviations" in givens else 1, "proportions" in givens
    low = np.array([(v[0] ** (1 / power) - (0.02 if is_share else 1)) ** power, *v[1:]])
    low_total = 1 if is_share else low.sum()
    drops = -np.diff(v**0.5 if "deviations" in givens else v)
    return reaching(v), {
        "stops-short-of-target": (shares.cumsum() < target).sum(),
        "deviations-for-variances": reaching(v**0.5),
        "variances-squared": reaching(v**2),
        "variances-as-percentages": first(v.cumsum() > 100 * target - 1e-9),
        "above-average-kept": (v > v.mean() + 1e-9).sum(),
        "gridline-misread": first(low.cumsum() > target * low_total - 1e-9),
        "elbow-for-target": first(drops > drops.max() - 1e-9) + 1,
    }


WORKINGS = {"score": scoring, "from-data": scoring, "missing": completing}
WORKINGS |= {"share": sharing, "from-scores": sharing, "needed": keeping, "scree": keeping}


@pytest.mark.parametrize("form", WORKINGS)
def test_keys_agree_with_numpy_and_each_diagnosis_gives_its_answer(form):
    for question in questions(form):
        (part,), (key, mistakes) = question.parts, WORKINGS[form](question.givens)
        assert number(part.value) == pytest.approx(key, abs=1e-7)
        assert part.mistaken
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


@pytest.mark.parametrize("form", ["share", "from-scores"])
def test_some_data_have_the_variances_stated_for_the_variables_and_the_components(form):
    for question in questions(form):
        every, scores = array(question.givens["of_variables"]), question.givens["scores"]
        v = (
            array(scores).var(axis=1, ddof=1)
            if scores
            else array(question.givens["deviations"]) ** 2
        )
        fourth = min(v[-1], every.sum() - v.sum())
        spectrum = np.array([*v, fourth, every.sum() - v.sum() - fourth])
        # The conditions of the Schur-Horn theorem.
        assert (np.diff(spectrum) <= 0).all() and spectrum[-1] >= -1e-9
        assert (spectrum.cumsum() >= np.sort(every)[::-1].cumsum() - 1e-9).all()


def test_each_point_of_a_scree_plot_lies_on_the_gridline_that_is_numbered_with_its_height():
    for question in questions("scree"):
        picture = ElementTree.fromstring(
            svg(question.stem_figures[0].figure, CATALOGUE.templates())
        )
        labels = {t.get("y"): t.text for t in picture.findall("{*}text[@text-anchor='end']")}
        read = [Fraction(labels[dot.get("cy")]) for dot in picture.findall("{*}circle")]
        (stated,) = (given for name, given in question.givens.items() if name != "target")
        assert read == list(map(Fraction, stated))
        assert min(abs(float(a) - float(b)) for a, b in product(labels, labels) if a != b) > 8.8

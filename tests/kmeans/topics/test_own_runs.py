"""The topics on stopping rules, asked about an instructor's own data."""

from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from own_data_support import ask, asked_or_refused, check, random_entries, stored
from plain_mistakes.checking import check_typed
from srmquiz.errors import UserError
from srmquiz.quiz.model import SLIP
from srmquiz.render.markdown import plain

SETTLED = {"points": "0, 2, 8, 10", "centers": "0, 8"}
SLOW = {"points": "0, 2, 3, 10", "centers": "0, 3"}
BY_MAX, BY_TOTAL = ({**SLOW, "tol": "3/2", "measure": each} for each in ("max", "total"))
BOTH = ["assignments", "movement"]


@pytest.mark.parametrize(
    ("topic", "keys", "values"),
    [
        ("assign-update", {**SETTLED, "form": "centers"}, [[["1"], ["9"]]]),
        ("movement", {**SETTLED, "tol": 0.5}, ["1"]),
        ("movement", {**SETTLED, "measure": "total"}, ["2"]),
        ("which-rule", {**SETTLED, "tol": 0.5}, [["2", BOTH]]),
        ("wcss", {**SETTLED, "tol": 0.5}, ["4"]),
        ("early-stop", {**SETTLED, "tol": 0.5}, [["4", False]]),
        ("tolerance", {**SETTLED, "tol": 0.5}, [["2", "2"]]),
        ("stability", SETTLED, [["2", ["1"]]]),
        ("trace", {**SETTLED, "tol": 0.5}, [[1, 1, 2, 2], [["1"], ["9"]], "1", "4", [False, []]]),
        ("assign-update", {**SLOW, "cap": 1}, [[1, 2, 2, 2]]),
        ("assign-update", {**SLOW, "cap": 1, "form": "centers"}, [[["0"], ["5"]]]),
        ("wcss", {**SLOW, "cap": 1}, ["38"]),
        ("cap", {**SLOW, "cap": 1}, [["38", True]]),
        ("cap", {**SLOW, "cap": 1, "cluster": 2}, [[["5"], True]]),
        ("which-rule", {**SLOW, "cap": 1}, [["1", ["cap"]]]),
        ("stability", {**SLOW, "iteration": 1}, [[2]]),
        ("assign-update", {**SLOW, "iteration": 2, "form": "centers"}, [[["1"], ["13/2"]]]),
        ("wcss", {**SLOW, "iteration": 2}, ["53/2"]),
        ("wcss", {**SLOW, "iteration": 3}, ["14/3"]),
        ("wcss", {**SLOW, "form": "fall"}, ["23/2"]),
        ("stability", SLOW, [["4", ["5/3"]]]),
        ("which-rule", SLOW, [["4", ["assignments"]]]),
        ("which-rule", BY_MAX, [["2", ["movement"]]]),
        ("which-rule", BY_TOTAL, [["4", BOTH]]),
        ("early-stop", BY_MAX, [["53/2", True]]),
        ("early-stop", {**BY_MAX, "form": "switch"}, [[3]]),
        ("cap", {**SLOW, "cap": 1, "form": "switch"}, [[2]]),
        ("early-stop", BY_TOTAL, [["14/3", False]]),
        ("early-stop", {**BY_MAX, "form": "gain"}, ["131/6"]),
        ("tolerance", {**SLOW, "tol": 1.5}, [["2", "4"]]),
        ("tolerance", {**SLOW, "tol": 1.5, "iteration": 2}, [["5/2", True, False]]),
        ("movement", {**BY_TOTAL, "iteration": 2}, ["5/2"]),
        (
            "which-rule",
            {"points": "0, 0.2, 10, 10.4", "centers": "0, 10", "tol": 0.3, "measure": "total"},
            [["1", ["movement"]]],
        ),
    ],
)
def test_the_lecture_runs_have_their_known_keys(topic, keys, values):
    question = ask(topic, **keys)
    assert [part["value"] for part in stored(question)["parts"]] == values
    check(question)


def tolerance(rng, unit):
    return {"tol": str(Fraction(rng.randint(1, 8), 2 * unit))}


def measured(rng, unit):
    return tolerance(rng, unit) | {"measure": rng.choice(("max", "total"))}


def iteration(rng, unit):
    return {"iteration": rng.randint(1, 2)}


def capped(rng, unit):
    return {"cap": rng.randint(1, 3)}


def any_rules(rng, unit):
    return rng.choice(({}, measured(rng, unit))) | rng.choice(({}, capped(rng, unit)))


FORMS = {
    "assign-update/clusters": any_rules,
    "assign-update/centers": iteration,
    "movement/max": iteration,
    "movement/total": iteration,
    "tolerance/when": tolerance,
    "tolerance/whether": tolerance,
    "stability/first-repeat": lambda rng, unit: {"cluster": rng.randint(1, 2)},
    "stability/switch": iteration,
    "cap/wcss": capped,
    "cap/center": capped,
    "cap/switch": capped,
    "early-stop/next": measured,
    "early-stop/center": measured,
    "early-stop/switch": measured,
    "early-stop/gain": lambda rng, unit: {"tol": str(Fraction(9, unit))},
    "which-rule/": any_rules,
    "wcss/level": any_rules,
    "wcss/fall": lambda rng, unit: {},
    "trace/": measured,
}


def on_random_data(name, count, **shape):
    topic, form = name.split("/")
    entries = random_entries(name, count, FORMS[name], **shape)
    return asked_or_refused(topic, ({"form": form, **keys} for keys in entries))


@pytest.mark.parametrize("name", FORMS)
def test_random_data_get_a_right_key_or_a_clear_refusal(name):
    assert len(on_random_data(name, 12)) >= 2


@pytest.mark.parametrize("name", FORMS)
def test_each_diagnosis_arrives_at_its_answer(name):
    """The second implementation reads exact figures, and tells observations by their values."""
    topic, form = name.split("/")
    entries = (
        {**keys, "form": form, "ties": "lowest", "empty": "keep"}
        for keys in random_entries(name, 24, FORMS[name])
        if "/" not in keys["points"]
    )
    questions = map(stored, asked_or_refused(topic, entries))
    distinct = [
        q for q in questions if max(Counter(map(tuple, q["givens"]["points"])).values()) == 1
    ]
    told = [(q, part, wrong) for q in distinct for part in q["parts"] for wrong in part["mistaken"]]
    assert told
    for each in told:
        check_typed(*each)


@pytest.mark.parametrize("name", ["assign-update/clusters", "cap/wcss", "which-rule/", "trace/"])
def test_so_do_many_points_in_many_clusters(name):
    assert on_random_data(name, 4, most_points=30, most_clusters=6)


@pytest.mark.parametrize(
    ("topic", "keys", "cause"),
    [
        ("wcss", {"points": "0, 2, 4", "centers": "0, 4"}, 'ties = "lowest"'),
        ("wcss", {"points": "0, 2, 4", "centers": "0, 40"}, 'empty = "keep"'),
        ("wcss", {**SETTLED, "iteration": 3}, "stops after iteration 2"),
        ("wcss", {**SLOW, "cluster": 1}, "no use of `cluster`"),
        ("wcss", {**SLOW, "measure": "total"}, "needs `tol`"),
        ("wcss", {**SLOW, "text": r"Take $\nosuch x$."}, "In `text`"),
        ("cap", {**SETTLED, "cap": 5}, "cap = 2 or less"),
        ("cap", {**SLOW, "cap": 1, "cluster": 3}, "from 1 to 2"),
        ("movement", {**SETTLED, "measure": "total", "iteration": 2}, "No center moves"),
        ("early-stop", {**SETTLED, "tol": 1, "form": "gain"}, "no further"),
        ("trace", SLOW, "needs `tol`"),
    ],
)
def test_data_that_cannot_serve_are_told_what_would(topic, keys, cause):
    with pytest.raises(UserError, match=cause):
        ask(topic, **keys)


def test_mistakes_are_offered_even_if_all_lie_on_one_side_of_the_key():
    keys = {"points": "12500, 1800, 3250, 47000, 9100, 22000, 15300", "centers": "9000, 24000"}
    for seed in range(8):
        choices = ask("wcss", seed, **keys, iteration=2).parts[0].choices
        assert sum(choice.mistake not in (None, SLIP) for choice in choices) >= 2


def test_as_many_clusters_as_observations():
    check(ask("assign-update", points="0, 4, 9", centers="0, 1, 2", empty="keep"))


def test_a_table_lends_its_names_as_text_and_gets_no_story():
    Path("d.csv").write_text("Firm,Loss | $\n*A*,1200.5\nB_b,1900\nC,2100\nD,9800\n")
    question = ask("wcss", data="d.csv", centers="1200.5, 2100", text="Four firms.", iteration=2)
    assert plain(question.stem).startswith("Four firms. Observation")
    assert all(name in plain(question.stem) for name in ("Loss | $", "*A*", "B_b", "1200.5"))
    assert "frac" not in question.solution


def test_a_key_that_is_always_the_least_favours_no_letter():
    letters = Counter(ask("which-rule", n, **SLOW, cap=1).parts[0].answer for n in range(40))
    assert len(letters) == 5 and max(letters.values()) < 16

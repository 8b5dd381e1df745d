"""The exam forms and the topics on bad fixed points, asked about an instructor's own data."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

from own_data_support import ask, asked_or_refused, check, random_data, stored
from plain_mistakes.checking import check_option, check_typed
from srmquiz.errors import UserError
from srmquiz.quiz.model import SLIP

SLOW = {"points": "0, 2, 3, 10", "centers": "0, 3"}
MIXED = {"points": "10, 0, 3, 2, 9", "labels": "1, 1, 2, 2, 1"}
TIED = {"points": "0, 1, 4, 7, 9", "centers": "1, 7"}
FAR = {"points": "0, 2, 3, 10", "centers": "0, 4, 40"}
CORNERS = {"points": "(0,0) (0,2) (3,0) (3,2)"}


@pytest.mark.parametrize(
    ("topic", "keys", "form", "value"),
    [
        ("random-start", MIXED, "centroids", [["19/3"], ["5/2"]]),
        ("random-start", {**MIXED, "form": "reassign"}, "reassign", [2]),
        ("random-start", {**MIXED, "observation": 3}, "distance", "4/3"),
        ("variation", {**SLOW, "iteration": 2}, "reassigned", "53"),
        ("variation", MIXED, "initial", "367/3"),
        ("threshold", SLOW, "tolerance", "3/2"),
        (
            "threshold",
            {"points": "9, 0, 2, 11", "labels": [2, 1, 1, 2], "cluster": 1},
            "switch",
            "32/5",
        ),
        ("scale", {**SLOW, "factor": 10}, "values", "3800"),
        ("scale", {**SLOW, "factor": 10, "tol": 1.5}, "stop", "1400/3"),
        ("measures", {**SLOW, "iteration": 2}, "squared", "13/4"),
        ("measures", {**SLOW, "measure": "relative"}, "relative", "23/76"),
        ("measures", {**SLOW, "measure": "total", "iteration": 2}, "beside", ["5/2", "13/4"]),
        ("ties", {**TIED, "ties": "stay"}, "centers", [["5/3"], ["8"]]),
        (
            "empty-cluster",
            {**FAR, "ties": "lowest", "empty": "farthest", "form": "wcss"},
            "wcss",
            "2",
        ),
        ("choose-k", {"points": "10, 0, 3, 2"}, "least", "25/6"),
        ("fixed-point", CORNERS, "which", [1, 2, 1, 2]),
        ("fixed-point", {**CORNERS, "form": "cost"}, "cost", "5"),
        ("basin", CORNERS, "pairs", "2"),
        ("basin", {**CORNERS, "cluster": 1, "moved_to": [-1, 1]}, "nudged", [[1, 1, 2, 2], True]),
        ("seeding", CORNERS, "miss", "2/13"),
        ("seeding", {**CORNERS, "drawn": [1, 3]}, "pick", "9/26"),
        ("seeding", {**CORNERS, "seeding": "random", "form": "expected"}, "expected", "5/3"),
        ("restarts", {**CORNERS, "runs": 2}, "chance", "4/169"),
        ("restarts", {**CORNERS, "seeding": "random", "target": 0.99}, "fewest", "5"),
    ],
)
def test_the_keys_choose_the_form_and_get_the_answer_worked_by_hand(topic, keys, form, value):
    question = ask(topic, **keys)
    assert (question.form, stored(question)["parts"][0]["value"]) == (form, value)
    assert len(question.parts[0].choices) == 5
    check(question)


@pytest.mark.parametrize(
    ("topic", "keys", "cause"),
    [
        ("random-start", SLOW, "Give `labels`"),
        ("random-start", {**MIXED, "observation": 9}, "from 1 to 5"),
        ("threshold", {**SLOW, "tol": 1}, "no use of `tol`"),
        ("scale", {**SLOW, "factor": 0}, "above 0"),
        ("measures", {**SLOW, "measure": "max"}, "topic movement"),
        ("ties", SLOW, "midway between two"),
        ("ties", TIED, 'ties = "lowest"'),
        ("empty-cluster", SLOW, "ever empty"),
        ("choose-k", SLOW, "no use of `centers`"),
        ("choose-k", {"points": list(range(11))}, "at most 10 points"),
        ("fixed-point", {**CORNERS, "labels": [1, 1, 1, 2]}, 'labels = "1, 2, 1, 2"'),
        ("fixed-point", {"points": "0, 1, 8, 10", "form": "cost"}, "no fixed point worse"),
        ("basin", {**CORNERS, "cluster": 1, "moved_to": 3}, "one point like"),
        ("seeding", {"points": "0, 1, 8, 10"}, "Every pair"),
        ("seeding", {**CORNERS, "drawn": [1, 1]}, "two observations"),
        ("seeding", {**CORNERS, "drawn": ["a", 1]}, "by their numbers"),
        ("restarts", {**CORNERS, "runs": 9}, "too small"),
        ("restarts", {**CORNERS, "target": 0.5}, "Raise it"),
    ],
)
def test_data_that_lack_the_point_are_told_what_would_work(topic, keys, cause):
    with pytest.raises(UserError, match=cause):
        ask(topic, **keys)


@pytest.mark.parametrize("form", ["centers", "wcss"])
def test_the_other_rule_is_always_on_offer(form):
    for seed in range(5):
        tie = ask("ties", seed, **TIED, ties="lowest", form=form)
        empty = ask("empty-cluster", seed, **FAR, ties="lowest", empty="keep", form=form)
        assert "tie-reversed" in [choice.mistake for choice in tie.parts[0].choices]
        assert "other-empty-policy" in [choice.mistake for choice in empty.parts[0].choices]


def started(rng, **more):
    return random_data(rng)[0] | more


def labelled(rng, **more):
    while "labels" not in (keys := started(rng, **more)):
        pass
    return keys


def loose(rng, **more):
    return random_data(rng, start=False, most_points=6)[0] | more


def with_a_gap(rng):
    values = rng.sample(range(-9, 0), 2) + rng.choices(range(5, 14), k=rng.randint(1, 3))
    values = rng.sample(values, len(values))
    return {"points": values, "labels": [1 + (x > 0) for x in values], "cluster": rng.randint(1, 2)}


def with_a_tie(rng):
    points = rng.sample([4, *rng.choices(range(-3, 4), k=2), *rng.choices(range(5, 12), k=3)], 6)
    return {"points": points, "centers": [7, 1], "ties": rng.choice(("lowest", "stay"))}


def with_a_far_center(rng):
    keys, _ = random_data(rng, start=False, dim=2)
    rules = {"ties": "lowest", "empty": rng.choice(("keep", "farthest"))}
    return keys | rules | {"centers": "(0, 0) (90, 90) (7, 6)"}


def with_a_tolerance(rng):
    keys, unit = random_data(rng)
    return keys | {
        "tol": str(Fraction(rng.randint(1, 8), 2 * unit)),
        "factor": rng.choice((0.1, 12)),
    }


def nudged(rng):
    to = [rng.randint(-4, 14), rng.randint(-4, 14)]
    return random_data(rng, start=False, dim=2)[0] | {"cluster": rng.randint(1, 2), "moved_to": to}


def any_seeding(rng, **more):
    return loose(rng, seeding=rng.choice(("random", "kmeans++")), **more)


FORMS = {
    "random-start/centroids": labelled,
    "random-start/reassign": labelled,
    "random-start/smallest": labelled,
    "random-start/distance": lambda rng: labelled(rng, observation=rng.randint(1, 3)),
    "variation/initial": labelled,
    "variation/reassigned": lambda rng: started(rng, iteration=rng.randint(1, 2)),
    "threshold/tolerance": lambda rng: started(rng, measure=rng.choice(("max", "total"))),
    "threshold/switch": with_a_gap,
    "scale/values": lambda rng: started(rng, factor=rng.choice((2.54, 12, "1/3"))),
    "scale/stop": with_a_tolerance,
    "measures/squared": started,
    "measures/relative": started,
    "measures/beside": started,
    "ties/centers": with_a_tie,
    "ties/wcss": with_a_tie,
    "empty-cluster/centers": with_a_far_center,
    "empty-cluster/wcss": with_a_far_center,
    "choose-k/least": loose,
    "fixed-point/which": loose,
    "fixed-point/cost": loose,
    "basin/nudged": nudged,
    "basin/pairs": loose,
    "seeding/pick": lambda rng: loose(
        rng, drawn=[3, 1], seeding=rng.choice(("greedy", "kmeans++"))
    ),
    "seeding/miss": any_seeding,
    "seeding/expected": any_seeding,
    "restarts/chance": lambda rng: any_seeding(rng, runs=2),
    "restarts/fewest": lambda rng: any_seeding(rng, target=0.999),
}


@cache
def on_random_data(name, count=10):
    (topic, form), rng = name.split("/"), Random(name)
    return asked_or_refused(topic, ({"form": form, **FORMS[name](rng)} for _ in range(count)))


@pytest.mark.parametrize("name", FORMS)
def test_random_data_get_a_right_key_or_a_clear_refusal(name):
    assert on_random_data(name)


@pytest.mark.parametrize("name", FORMS)
def test_each_diagnosis_arrives_at_its_answer(name):
    """The second implementation reads exact figures, and tells observations by their values."""
    for question in map(stored, on_random_data(name)):
        points, (part,) = question["givens"]["points"], question["parts"]
        is_plain = "/" not in str(points) and len(set(map(tuple, points))) == len(points)
        # It lets an empty cluster take another's only observation, which that topic alone refuses.
        if is_plain and (question["givens"].get("empty") != "farthest" or "empty" in name):
            for option in part["choices"]:
                if option["mistake"] not in (None, SLIP):
                    check_option(question, part, option)
            for wrong in part["mistaken"]:
                check_typed(question, part, wrong)

from dataclasses import replace
from types import SimpleNamespace

import pytest

from srmquiz.audit.guesser import Guesses
from srmquiz.audit.inspection import Variant
from srmquiz.audit.samples import CatalogueSample, TopicSample
from srmquiz.authoring.topic import Topic

COUNT = 400


def sample(change=lambda seed: {}, guessed=80, trials=COUNT, lessons=("trap",), **topic):
    """Of a faultless topic, but for a change to each variant."""
    variants = [
        Variant(
            seed=seed,
            outcome="",
            identity=str(seed),
            points=6,
            passes=1,
            work_seconds=300,
            parts=[SimpleNamespace(key=seed % 5)],
            parts_with_ranges=0,
            named_options=3,
            on_offer={"trap"},
            possible={"trap"},
            faults={},
        )
        for seed in range(COUNT)
    ]
    changed = [replace(variant, **change(variant.seed)) for variant in variants]
    guesses = Guesses([1] * guessed + [0] * (COUNT - guessed), trials)
    return TopicSample(Topic("topic", "", [], [], lessons=lessons, **topic), changed, guesses)


def messages(found):
    return [shortfall.message for shortfall in found.shortfalls]


def test_a_guesser_is_held_to_its_limit_beyond_sampling_error():
    assert messages(sample(guessed=180)) == []
    assert messages(sample(guessed=200)) == ["a guesser that skips the data scores 50%"]
    assert messages(sample(guessed=200, trials=40)) == []


@pytest.mark.parametrize(
    ("spoilt", "message"),
    [
        ({"guessed": 144}, "a guesser that skips the data scores 36%"),
        ({"change": lambda _: {"named_options": 2}}, "only 50% of wrong options have a named"),
        ({"change": lambda seed: {"parts_with_ranges": seed % 2}}, "50% of parts offer ranges"),
    ],
)
def test_the_catalogue_is_held_to_more_than_a_topic(spoilt, message):
    topic = sample(**spoilt)
    assert messages(topic) == messages(CatalogueSample([topic] * 5, is_whole=False)) == []
    (found,) = messages(CatalogueSample([topic] * 5, is_whole=True))
    assert message in found


def test_a_letter_that_is_never_the_key_is_caught():
    found = sample(lambda seed: {"parts": [SimpleNamespace(key=seed % 4)]})
    assert messages(found) == ["0% of keys are E"]


def test_one_sided_outcomes_are_caught():
    assert messages(sample(lambda _: {"outcome": "no"}, outcomes=("yes", "no"))) == [
        "the outcome 'no' is too common",
        "the outcome 'yes' never occurs",
    ]


def test_repeated_givens_are_caught_unless_variants_are_few_by_nature():
    def repeating(seed):
        return {"identity": str(seed % 80)}

    assert messages(sample(repeating)) == ["only 80 of 400 variants have different givens"]
    assert messages(sample(repeating, few_variants=True)) == []


def test_lessons_that_exclude_each_other_pass():
    def one_or_other(seed):
        lesson = "ab"[seed % 2]
        return {"on_offer": {lesson}, "possible": {lesson}}

    assert messages(sample(one_or_other, lessons=("a", "b"))) == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda _: {"possible": {"trap", "other"}}, "'other' is on offer in only 0% of"),
        (lambda _: {}, "no variant is open to 'other'"),
        (lambda seed: {"on_offer": set()} if seed % 4 else {}, "only 25% of variants offer one"),
    ],
)
def test_a_lesson_that_is_seldom_offered_is_caught(change, message):
    assert message in messages(sample(change, lessons=("trap", "other")))[0]

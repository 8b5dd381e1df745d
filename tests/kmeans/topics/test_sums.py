"""The topics on sums of squares: wcss, variation and scale."""

from fractions import Fraction
from itertools import islice
from random import Random
from types import SimpleNamespace

import pytest

from own_data_support import ask as ask_on_own_data
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import Draw
from srmquiz.exact.surd import rounded
from srmquiz.kmeans.mistakes.in_runs import MISPLACING
from srmquiz.kmeans.parts.wcss import InRanges
from srmquiz.kmeans.sampling import sums
from srmquiz.kmeans.sampling.runs import screened, settling_after
from srmquiz.kmeans.topics import scale, variation, wcss
from srmquiz.quiz.model import SLIP
from support import questions_on

THIRD = Fraction(1, 3)


def drawn(size=7, k=3, dim=1, difficulty="medium", seed=1):
    slot = SimpleNamespace(size=size, k=k, dim=dim, difficulty=difficulty)
    return Draw(slot, Random(seed), (seed % 5,))


def varying(t):
    return lambda run: variation.ask(variation.Clustering(run, t, Ranges()), Random(0))


@pytest.mark.parametrize("dim", [1, 2])
@pytest.mark.parametrize(
    ("estimate", "ask", "from_labels"),
    [
        (variation.sieve(0, 2).mistakes, varying(0), True),
        (variation.sieve(1, 2).mistakes, varying(1), True),
        (
            lambda batch: sums.fall_mistakes(batch, 2),
            lambda run: wcss.ask_fall(InRanges(run, 2), Random(0)),
            False,
        ),
        (
            scale.sieve(2, THIRD).mistakes,
            lambda run: scale.ask_values(scale.Rescaling(run, 2, factor=THIRD), Random(0)),
            False,
        ),
    ],
    ids=["initial variation", "later variation", "wcss fall", "scale"],
)
def test_mistakes_are_estimated_as_they_are_worked(estimate, ask, from_labels, dim):
    batches = screened(drawn(dim=dim), "repeat", settling_after(2), from_labels)
    batch = next(each for each in batches if len(each.points) > 6)
    estimates, compared = estimate(batch), set()
    for row, run in enumerate(islice(batch.runs(), 6)):
        for wrong in ask(run).parts[0].wrongs:
            if wrong.mistake in estimates.keys() - {each.name for each in MISPLACING}:
                figures = estimates[wrong.mistake][..., row].ravel().tolist()
                assert pytest.approx(float(rounded(wrong.value, 9))) in figures, wrong.mistake
                compared.add(wrong.mistake)
    assert len(compared) >= 8


@pytest.mark.parametrize("topic", ["wcss", "variation", "scale"])
def test_nearly_every_wrong_range_comes_of_a_likely_mistake(topic):
    wrong = [c.mistake for q in questions_on(topic) for c in q.parts[0].choices if c.mistake]
    assert wrong.count(SLIP) <= len(wrong) / 20
    assert not {"grand-mean", "level-for-fall", "doubled-again", "converted-twice"} & set(wrong)


def test_a_variation_offers_a_misassignment_only_above_a_key_that_comes_first():
    parts = [question.parts[0] for question in questions_on("variation")]
    offered = {c.mistake for part in parts if part.answer != "A" for c in part.choices}
    assert {"factor-two", "unsquared-wcss", "size-not-divided", "pairs-added"} <= offered
    assert not offered & {"stale-centers", "iteration-late", *(each.name for each in MISPLACING)}


@pytest.mark.parametrize("unit", [1, 1000])
@pytest.mark.parametrize(
    ("topic", "keys"), [("wcss", {}), ("variation", {}), ("scale", {"factor": 2})]
)
def test_an_instructors_data_of_any_size_get_named_options(topic, keys, unit):
    points = ", ".join(str(unit * x) for x in (2, 3, 9, 12, 15, 22, 47))
    given = {"points": points, "centers": f"{9 * unit}, {24 * unit}", "iteration": 2, **keys}
    for seed in range(5):
        choices = ask_on_own_data(topic, seed, **given).parts[0].choices
        assert sum(choice.mistake not in (None, SLIP) for choice in choices) >= 2


@pytest.mark.parametrize("difficulty", ["medium", "hard"])
@pytest.mark.parametrize("seed", range(5))
def test_the_change_of_scale_moves_the_stop(difficulty, seed):
    data = next(scale.sample_stop(drawn(difficulty=difficulty, seed=seed)))
    assert data.converted.last.number == data.t != data.run.last.number
    assert data.converted.stopped_by == ("movement",)

from itertools import islice
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from srmquiz.authoring.topic import Draw
from srmquiz.exact.surd import rounded
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.kmeans.sampling import sums
from srmquiz.kmeans.sampling.in_ranges import ranges_reached, shortfall
from srmquiz.kmeans.sampling.runs import screened, settling_after

ENDS = [10, 15, 25, 40, 60, 100]


def drawn(size=7, k=2, dim=1, place=0):
    return Draw(SimpleNamespace(size=size, k=k, dim=dim), Random(1), (place,))


@pytest.mark.parametrize(
    ("figures", "reached"),
    [
        ([10, 20, 40, 99], 4),
        ([9, 20, 21, 100], 1),
        ([12, 30, np.nan, 70], 2),
        ([12, 20, 31, 70], -1),
    ],
)
def test_wrong_ranges_are_counted_once_and_the_keys_must_stay_clear(figures, reached):
    mistaken = {"some": np.array(figures)[:, None]}
    assert ranges_reached(ENDS, 2, np.array([30.0]), mistaken).tolist() == [reached]


def test_a_mistake_for_typed_answers_fills_no_range_but_can_spoil_the_keys():
    mistaken = {"usual": np.array([12.0, 12.0]), "rare": np.array([50.0, 35.0])}
    assert ranges_reached(ENDS, 2, np.full(2, 30.0), mistaken, ["rare"]).tolist() == [1, -1]


@pytest.mark.parametrize(("size", "k", "dim"), [(8, 3, 1), (5, 2, 2)])
@pytest.mark.parametrize(("t", "from_labels"), [(1, False), (2, False), (1, True)])
def test_mistakes_in_a_sum_are_estimated_as_they_are_worked(size, k, dim, t, from_labels):
    batches = screened(drawn(size, k, dim), "repeat", settling_after(t), from_labels)
    batch = next(each for each in batches if len(each.points) > 8)
    estimates = sums.wcss_mistakes(batch, t)
    del estimates[in_runs.BorderlineMisassigned.name], estimates[sums.LOOSE_CALL]
    for row, run in enumerate(islice(batch.runs(), 8)):
        worked = [wrong for wrong in wcss_after(run, t).wrongs if wrong.mistake in estimates]
        assert worked
        for wrong in worked:
            assert estimates[wrong.mistake][row] == pytest.approx(float(rounded(wrong.value, 9)))


@pytest.mark.parametrize("place", range(5))
def test_there_is_no_shortfall_just_where_every_range_is_reached(place):
    rng = np.random.default_rng(place)
    low, high = ENDS[place : place + 2]
    keys = np.full(400, (low + high) / 2)
    mistaken = {"usual": np.exp(rng.uniform(2, 5, (7, 400))), "rare": rng.uniform(5, 120, 400)}
    mistaken["usual"][0, ::2] = np.nan
    is_full = ranges_reached(ENDS, place, keys, mistaken, ["rare"]) == 4
    assert is_full.any()
    assert ((shortfall(ENDS, place, keys, mistaken, ["rare"]) == 0) == is_full).all()
    assert shortfall(ENDS, place, np.full(400, low), mistaken, ["rare"]).all()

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
from srmquiz.kmeans.sampling.in_ranges import shortfall
from srmquiz.kmeans.sampling.runs import screened, settling_after

ENDS = [10, 15, 25, 40, 60, 100]


def drawn(size=7, k=2, dim=1, place=0):
    return Draw(SimpleNamespace(size=size, k=k, dim=dim), Random(1), (place,))


def is_full(key, typed_only=(), **mistaken):
    tables = {name: np.array(figures, dtype=float)[:, None] for name, figures in mistaken.items()}
    return shortfall(ENDS, 2, np.array([key]), tables, typed_only).item() == 0


@pytest.mark.parametrize(
    ("key", "figures", "will_do"),
    [
        (30, [10, 20, 40, 99], True),
        (30, [10, 20, 40, 99, 30, np.nan], True),
        (30, [9, 20, 40, 99], False),
        (30, [10, 20, 40, 100], False),
        (30, [10, 20, np.nan, 70], False),
        (30, [10, 20, 40, 99, 31], False),
        (26, [10, 20, 40, 99], False),
    ],
)
def test_every_wrong_range_must_be_reached_and_the_keys_stay_clear(key, figures, will_do):
    assert is_full(key, some=figures) == will_do


def test_a_mistake_for_typed_answers_fills_no_range_but_can_spoil_the_keys():
    assert is_full(30, usual=[12, 20, 70], rare=[50])
    assert not is_full(30, ["rare"], usual=[12, 20, 70], rare=[50])
    assert not is_full(30, ["rare"], usual=[12, 20, 50, 70], rare=[35])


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

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.mistakes.in_runs import MISPLACING
from srmquiz.kmeans.sampling.estimates import misplaced
from srmquiz.kmeans.sampling.runs import screened, settling_after


@pytest.mark.parametrize(("size", "k", "dim"), [(8, 3, 1), (5, 2, 2)])
@pytest.mark.parametrize(("t", "from_labels"), [(1, False), (2, False), (1, True)])
def test_a_misplacement_is_estimated_as_it_is_worked(size, k, dim, t, from_labels):
    draw = Draw(SimpleNamespace(size=size, k=k, dim=dim), Random(1), (0,))
    batches = screened(draw, "repeat", settling_after(t), from_labels)
    batch = next(each for each in batches if len(each.points) > 12)
    estimates = misplaced(batch, t, lambda wrong: wrong.wcss[-1])
    # On a line, whole initial centers leave no close call.
    assert np.isfinite(estimates).any() != (dim == t == 1 and not from_labels)
    for run, column in zip(batch.runs(), estimates.T, strict=True):
        for mistake in MISPLACING:
            for observation, cluster in mistake.close_calls(run, t):
                wcss = mistake(run, t, observation, cluster).wcss(t)
                assert column[observation - 1] == pytest.approx(float(wcss))

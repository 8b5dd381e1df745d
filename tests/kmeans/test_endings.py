"""Options on where a run ends are found before the key, and are what the exact engine gives."""

from random import Random

import numpy as np
import pytest

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.sampling.endings import carried_on
from srmquiz.kmeans.sampling.last_steps import last_steps
from srmquiz.kmeans.sampling.rival_ends import between_rival_ends
from srmquiz.kmeans.sampling.runs import screened, settling_at
from srmquiz.subjects import CATALOGUE


def draw(topic, form, dim, seed):
    request = QuestionRequest(difficulty="medium", dim=dim, form=form)
    return Draw(slot_for(CATALOGUE.topics[topic], request, Random(seed)), Random(seed), (0,))


@pytest.mark.parametrize("dim", [1, 2])
def test_a_batch_that_is_carried_on_goes_where_its_runs_do(dim):
    batches = screened(draw("cap", "wcss", dim, 1), "repeat", settling_at(3))
    batch = next(each for each in batches if len(each.points) > 20)
    exact = np.array([run[4].centers for run in batch.runs()], dtype=float)
    assert np.allclose(carried_on(batch.until(1), 4).centers[4], exact)


@pytest.mark.parametrize(("dim", "t"), [(1, 2), (2, 1)])
def test_each_of_the_last_three_steps_can_be_the_key_and_only_the_last_is_stable(dim, t):
    reached = set()
    for seed in range(12):
        found = next(last_steps(draw("cap", "wcss", dim, seed), t, 1))
        step = [each.labels for each in found.steps].index(found.run[t].labels)
        assert bool(found.run.switching(t)) == (step < 2)
        reached.add(step)
    assert reached == {0, 1, 2}


@pytest.mark.parametrize("dim", [1, 2])
def test_the_key_is_among_options_that_give_two_centers_at_both_iterations(dim):
    for seed in range(4):
        run, options = next(between_rival_ends(draw("stability", "first-repeat", dim, seed), 1))
        assert (run.last.number, run.last.centers[0]) in options
        paired = {center for t, center in options if t == 2 and (3, center) in options}
        assert len(paired) == 2
        assert run.last.centers[0] in paired

"""The screen in numpy keeps just the runs that the exact engine would."""

import numpy as np
import pytest

from srmquiz.kmeans.sampling.batches import COORDINATES, LARGEST_CLUSTER, as_run, screen

WHEN = range(2, 5)


def meets(run, event):
    for t in range(1, WHEN.stop):
        step = run[t]
        events = {"repeat": step.repeated, "tie": step.tied, "empty": step.emptied}
        is_found = events.pop(event)
        if any(events.values()) or max(map(step.labels.count, step.labels)) > LARGEST_CLUSTER:
            return False
        if is_found:
            return t in WHEN
    return False


@pytest.mark.parametrize("event", ["repeat", "tie"])
@pytest.mark.parametrize(("dim", "k"), [(1, 3), (2, 2)])
def test_the_screen_agrees_with_the_engine(event, dim, k):
    rng, axis = np.random.default_rng(1), COORDINATES[dim]
    points, starts = (rng.integers(axis.start, axis.stop, (900, n, dim)) for n in (7, k))
    wanted = [run for run in map(as_run, points, starts) if meets(run, event)]
    kept = screen(points, starts, k, event, WHEN, {})
    assert [run.problem for run in kept.runs()] == [run.problem for run in wanted] != []
    centers = np.array([[run.state(t).centers for run in wanted] for t in (0, 1, 2)], dtype=float)
    assert kept.centers[:3] == pytest.approx(centers)
    assert (kept.labels(1) + 1).tolist() == [list(run[1].labels) for run in wanted]

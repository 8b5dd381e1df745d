"""A misassignment is offered only where a student could make it, and as its diagnosis tells it."""

from dataclasses import replace

import pytest

from srmquiz.kmeans.examples import example
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.at_boundaries import NeverRechecked, TwoMisassigned
from srmquiz.kmeans.mistakes.in_runs import BorderlineMisassigned
from srmquiz.kmeans.topics.stability import possible_on_a_line


def test_an_observation_that_an_empty_cluster_takes_is_no_close_call():
    kept = example([(0, 5), (1, 6), (2, 1), (7, 7), (8, 2), (8, 4)], [(5, 8), (6, 8), (8, 9)])
    run = Run(replace(kept.problem, empty="farthest"))
    assert run[1].relocated == (3,)
    assert (3, 2) in BorderlineMisassigned.close_calls(kept, 1)
    calls = BorderlineMisassigned.close_calls(run, 1)
    assert calls
    assert all(observation != 3 and cluster != 3 for observation, cluster in calls)


@pytest.mark.parametrize(
    ("middle", "calls"), [((3, 4), [(2, 2)]), ((3, 0), [(2, 2)]), ((2, 4), [])]
)
def test_in_the_plane_the_two_distances_must_be_alike(middle, calls):
    run = example([(0, 0), middle, (7, 0)], [(0, 0), (7, 0)])
    assert BorderlineMisassigned.close_calls(run, 1) == calls


def test_the_end_of_an_unsorted_line_is_no_close_call():
    run = example([11, 9, 20, 8], [0, 20])
    assert BorderlineMisassigned.close_calls(run, 1) == [(2, 2), (1, 1)]


def test_two_close_calls_go_wrong_together():
    run = example([0, 8, 9, 20], [0, 20])
    (both,) = TwoMisassigned.ways_to_make(run, 1)
    assert both.labels(1) == (1, 2, 2, 2)


def test_an_observation_that_is_never_rechecked_stays_misassigned():
    run = example([0, 1, 9, 20, 30], [0, 20])
    assert BorderlineMisassigned(run, 1, 3, 2).labels(2) == (1, 1, 1, 2, 2)
    pinned = NeverRechecked(run, 1, 3, 2)
    assert (pinned.labels(2), pinned.last()) == ((1, 1, 2, 2, 2), 2)


def test_on_a_line_only_those_beside_a_boundary_can_switch():
    run = example([20, 0, 9, 12, 3], [0, 20])
    assert possible_on_a_line(run[1]) == {(), (3,), (3, 5), (4,)}

"""A misassignment is offered only where a student could make it, and as its diagnosis tells it."""

from dataclasses import replace

import pytest

from srmquiz.kmeans.examples import example
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.in_runs import BorderlineMisassigned, SwitchMissed


def test_an_observation_that_an_empty_cluster_takes_is_no_close_call():
    kept = example([(0, 5), (1, 6), (2, 1), (7, 7), (8, 2), (8, 4)], [(5, 8), (6, 8), (8, 9)])
    run = Run(replace(kept.problem, empty="farthest"))
    assert run[1].relocated == (3,)
    assert (3, 2) in BorderlineMisassigned.close_calls(kept, 1)
    calls = BorderlineMisassigned.close_calls(run, 1)
    assert calls
    assert all(observation != 3 and cluster != 3 for observation, cluster in calls)


@pytest.mark.parametrize(("middle", "calls"), [((3, 5), [(2, 2)]), ((3, 0), []), ((2, 4), [])])
def test_in_the_plane_the_two_distances_must_be_alike(middle, calls):
    run = example([(0, 0), middle, (7, 0)], [(0, 0), (7, 0)])
    assert BorderlineMisassigned.close_calls(run, 1) == calls


def test_on_a_line_no_observation_is_taken_past_its_neighbour():
    run = example([42, 39, 80, 38, 0], [0, "80.5"])
    assert BorderlineMisassigned.close_calls(run, 1) == [(2, 2), (1, 1)]


def test_a_missed_switch_is_not_also_a_misassignment():
    run = example([2, 6, 8, 11, 20], [2, 9])
    assert run.switching(1) == (2,)
    assert SwitchMissed.close_calls(run, 2) == [(2, 2)]
    assert (2, 2) not in BorderlineMisassigned.close_calls(run, 2)


def test_nobody_misjudges_two_whole_distances():
    assert BorderlineMisassigned.close_calls(example([0, 39, 80], [0, 80]), 1) == []


def test_a_switch_can_be_missed_though_a_third_center_is_nearer_than_the_old_one():
    run = example([2, 3, 8, 10, 13, 14, 18, 22], [2, 3, 10])
    assert SwitchMissed.close_calls(run, 2) == [(3, 3)]

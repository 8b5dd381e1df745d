"""The sieve for wrong clusterings, held against the named mistakes and the questions it serves."""

import re
from random import Random
from types import SimpleNamespace

import pytest

import srmquiz
from srmquiz.kmeans.parts.clusters import clusters_after
from srmquiz.kmeans.parts.data import RunAmong
from srmquiz.kmeans.sampling.fives import first_batch
from srmquiz.kmeans.sampling.misgroupings import misgroupings
from srmquiz.quiz.model import SLIP


@pytest.mark.parametrize(("dim", "k", "t"), [(1, 3, 1), (1, 3, 2), (1, 3, 3), (2, 2, 1), (2, 2, 2)])
def test_each_proposed_clustering_is_a_named_mistakes(dim, k, t):
    draw = SimpleNamespace(slot=SimpleNamespace(dim=dim, size=7, k=k), rng=Random(1))
    batch = first_batch(draw, t, 40)
    wrong, _ = misgroupings(batch, t)
    assert len(wrong.rows) > 10
    for row, run in enumerate(batch.runs()):
        named = {each.value for each in clusters_after(RunAmong(run, t), Random(1)).wrongs}
        assert set(map(tuple, (wrong.labels[wrong.rows == row] + 1).tolist())) <= named


def test_in_the_plane_no_clustering_on_offer_is_a_slip():
    parts = srmquiz.generate(12, "assign-update", dim=2, seed=1).versions[0].parts
    assert SLIP not in {choice.mistake for part in parts for choice in part.choices}


def test_in_the_plane_a_misplaced_observation_is_seldom_far_from_a_tie():
    parts = srmquiz.generate(8, "trace", dim=2, seed=1).versions[0].parts
    calls = [
        re.findall(r"\d+\.?\d*", choice.diagnosis.split("squared distance")[1])[:2]
        for part in parts
        for choice in part.choices
        if choice.mistake == "borderline-misassigned"
    ]
    near_ties = [near for near, far in calls if float(near) >= 0.88 * float(far)]
    assert len(near_ties) > 0.75 * len(calls) > 10


def test_the_tolerance_gives_away_neither_the_movement_nor_the_verdict():
    for question in srmquiz.generate(6, "trace", seed=1).versions[0].questions:
        *_, movement, _, verdict = question.parts
        tol = movement.answer_kind.restore(question.givens["tol"])
        moves = [movement.answer_kind.restore(choice.value) for choice in movement.choices]
        assert sum(move <= tol for move in moves) in (2, 3)
        assert sum(choice.value[0] for choice in verdict.choices) in (2, 3)

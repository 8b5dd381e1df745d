"""The estimates behind random starts, ties and empty clusters, and the options that they give."""

from dataclasses import replace
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np
import pytest

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.topic import Draw
from srmquiz.authoring.work import BANDS, READING
from srmquiz.kmeans.emptyings import sample_taking
from srmquiz.kmeans.examples import example
from srmquiz.kmeans.geometry import switched
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.from_labels import OneAtATime
from srmquiz.kmeans.mistakes.in_runs import ManhattanAssignment
from srmquiz.kmeans.sampling.balancing import balanced
from srmquiz.kmeans.sampling.batches import screen
from srmquiz.kmeans.sampling.close_starts import close_starts
from srmquiz.kmeans.sampling.passes import Pass
from srmquiz.kmeans.topics import empty_cluster
from srmquiz.kmeans.topics.ties import TOPIC, TieReversed
from srmquiz.quiz.model import SLIP
from support import questions_on


def from_labels(event):
    rng = np.random.default_rng(1)
    starts = rng.permuted(np.tile(np.arange(6) % 2, (600, 1)), axis=1)
    when = range(1, 2) if event == "tie" else range(2, 6)
    return screen(rng.integers(10, size=(600, 6, 2)), starts, 2, event, when, {})


@pytest.mark.parametrize("rule", ["lowest", "stay"])
def test_a_pass_settles_ties_as_the_engine_does(rule):
    batch = from_labels("tie")
    tied = Pass(batch, 1, rule)
    steps = [Run(replace(run.problem, ties=rule))[1] for run in batch.runs()]
    assert len(steps) > 10
    assert (tied.labels.T + 1).tolist() == [list(step.labels) for step in steps]
    assert tied.wcss(tied.labels) == pytest.approx([float(step.wcss) for step in steps])


@pytest.mark.parametrize(
    ("estimate", "mistake"),
    [(Pass.by_city_blocks, ManhattanAssignment), (Pass.one_at_a_time, OneAtATime)],
)
def test_an_estimated_mistake_gives_the_labels_of_the_exact_one(estimate, mistake):
    batch = from_labels("repeat")
    labels = estimate(Pass(batch, 1)).T + 1
    is_open = labels[:, 0] > 0
    runs = list(batch.runs(is_open))
    exact = [mistake(run).labels(1) for run in runs]
    assert list(map(tuple, labels[is_open].tolist())) == exact
    assert sum(wrong != run[1].labels for wrong, run in zip(exact, runs, strict=True)) > 10


def test_the_weights_take_away_the_lead_of_the_key():
    holder = np.random.default_rng(1).choice(5, size=500, p=[0.6, 0.1, 0.1, 0.1, 0.1])
    trait = (np.arange(5)[:, None] == holder).astype(float)
    weights = balanced(trait[None], np.ones(500))
    assert weights[holder == 0].sum() == pytest.approx(0.2, abs=0.02)


def test_two_ties_can_be_reversed_in_three_ways():
    run = example([0, 3, 6, 9, 14], [1, 5, 13])
    assert {way.centers(1) for way in TieReversed.ways_to_make(run, 1)} == {
        tuple((Fraction(center),) for center in centers)
        for centers in ((0, 6, 14), (1.5, 6, 11.5), (0, 4.5, 11.5))
    }


@pytest.mark.parametrize("with_a_tie", [False, True])
@pytest.mark.parametrize("any_moves", [False, True])
def test_a_close_start_has_four_near_ties_and_at_most_one_switch(with_a_tie, any_moves):
    draw = draw_for(TOPIC, 1, form="centers", dim=2)
    runs = list(islice(close_starts(draw, with_a_tie=with_a_tie, any_moves=any_moves), 5))
    assert len(runs) == 5
    for run in runs:
        step = Run(replace(run.problem, ties="lowest" if any_moves else "stay"))[1]
        moved = set(switched(run.start.labels, step.labels))
        rows = enumerate(step.squared_distances, 1)
        close = {number for number, row in rows if min(row) / max(row) >= Fraction(22, 25)}
        assert len(close) >= 4
        assert moved <= close
        assert bool(moved) == any_moves
        assert len(moved - set(step.tied)) <= 1
        assert [run.start.labels[number - 1] for number in step.tied] == [2] * with_a_tie


def draw_for(topic, seed, **request):
    rng = Random(seed)
    return Draw(slot_for(topic, QuestionRequest(**request), rng), rng, (0,))


def test_a_late_mover_follows_two_near_ties():
    draw = draw_for(TOPIC, 1, form="centers", dim=2)
    for run in islice(close_starts(draw, with_a_tie=False, any_moves=True, moves_late=True), 16):
        (mover,) = switched(run.start.labels, run[1].labels)
        assert sum(max(row) - min(row) < 2 for row in run[1].squared_distances[: mover - 1]) >= 2


@pytest.mark.parametrize("seed", range(5))
def test_an_observation_taken_by_mistake_is_far_from_its_center_too(seed):
    data = next(sample_taking(draw_for(empty_cluster.TOPIC, seed, form="taken")))
    squares = [
        data.squares[data.run.problem.points[n - 1]] for n in {n for _, n in data.candidates}
    ]
    assert len(squares) >= 4
    assert 2 * min(squares) >= max(squares) == max(data.squares.values())


def test_an_empty_cluster_on_a_line_can_be_hard():
    draw = draw_for(empty_cluster.TOPIC, 1, form="wcss", dim=1, difficulty="hard")
    _, draft = next(empty_cluster.TOPIC.form_named("wcss").drafts(draw))
    assert READING + draft.seconds in BANDS["hard"]


@pytest.mark.parametrize("topic", ["random-start", "ties", "empty-cluster"])
def test_nearly_every_wrong_option_comes_of_a_named_mistake(topic):
    wrong = [c.mistake for q in questions_on(topic) for c in q.parts[0].choices if c.mistake]
    assert wrong.count(SLIP) <= len(wrong) / 10

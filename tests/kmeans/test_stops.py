"""The estimates of mistaken movements, and the logs and options that are built on them."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.authoring.work import BANDS
from srmquiz.kmeans.mistakes import in_rules, in_runs
from srmquiz.kmeans.mistakes.working import Working
from srmquiz.kmeans.sampling.batches import screen
from srmquiz.kmeans.sampling.logs import RowPool, replay, unit
from srmquiz.kmeans.sampling.movements import Shifts, seems_to_repeat
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import SLIP
from srmquiz.subjects import CATALOGUE


def test_a_batch_is_carried_on_as_the_engine_would():
    points, starts = np.array([[[0], [2], [3], [10]]]), np.array([[[0], [3]]])
    batch = screen(points, starts, 2, "repeat", range(2, 7), {}).until(1)
    shifts = Shifts.in_iterations(batch, 4)
    assert shifts.measured("total")[:, 0] == pytest.approx([2, 1 + 1.5, 2 / 3 + 3.5, 0])
    assert shifts.repeated[:, 0].tolist() == [False, False, False, True]


@pytest.mark.parametrize("measure", ["max", "total"])
@pytest.mark.parametrize("dim", [1, 2])
def test_a_pool_judges_its_rows_as_each_working_does(dim, measure):
    pool = RowPool.drawn(np.random.default_rng(1), 3, dim, 60, measure)
    run = replay(pool.rows[:150].tolist(), Random(1)).under(Rules(60 * unit(dim), measure))
    is_max = measure == "max"
    for mistake in (
        Working,
        in_runs.TotalForMax if is_max else in_runs.MaxForTotal,
        in_runs.StrictTolerance,
        in_rules.RoundedToTolerance,
        *((in_rules.LargestCoordinate,) if dim > 1 and is_max else ()),
        *((in_rules.RootForgotten, in_runs.Manhattan) if dim > 1 else ()),
        *((in_rules.SignsKept,) if dim == 1 else ()),
    ):
        exact = [mistake(run).tolerance_met(t) for t in range(1, 151)]
        assert exact == pool.passes[mistake][:150].tolist(), mistake


def test_a_log_stops_each_working_in_the_row_wanted():
    rng = np.random.default_rng(2)
    stops = {in_runs.MaxForTotal: 2, in_rules.RoundedToTolerance: 3, Working: 4}
    stops[in_runs.StrictTolerance] = 5
    rows = RowPool.drawn(rng, 3, 1, 80, "total").log(stops, 6, rng)
    run = replay(rows.tolist(), Random(2)).under(Rules(Fraction(8, 100), "total"))
    assert {working: working(run).last() for working in stops} == stops


@pytest.mark.parametrize(
    ("topic", "form", "most_slips"),
    [("tolerance", "when", 14), ("run-log", None, 7), ("which-rule", None, 7)],
)
def test_a_named_mistake_gives_nearly_every_wrong_option(topic, form, most_slips):
    request = QuizRequest([QuestionRequest([topic], 20, form=form)])
    parts = QuizMaker(CATALOGUE).make(request, 7, 1).versions[0].parts
    mistakes = [choice.mistake for part in parts for choice in part.choices]
    assert mistakes.count(SLIP) <= most_slips


@pytest.mark.parametrize("dim", [1, 2])
def test_the_tolerance_divides_five_totals_that_mistakes_give(dim):
    request = QuizRequest([QuestionRequest(["tolerance"], 8, form="whether", dim=dim)])
    for part in QuizMaker(CATALOGUE).make(request, 7, 1).versions[0].parts:
        assert SLIP not in [choice.mistake for choice in part.choices]
        assert "total rule holds" in part.choices[0].text
        assert "total rule fails" in part.choices[-1].text


@pytest.mark.parametrize("measure", ["max", "total"])
def test_few_options_need_a_belief_that_the_working_has_just_refuted(measure):
    request = QuizRequest([QuestionRequest(["which-rule"], 20, form=measure)])
    parts = QuizMaker(CATALOGUE).make(request, 7, 1).versions[0].parts
    mistakes = [choice.mistake for part in parts for choice in part.choices]
    assert mistakes.count("repeat-overlooked") + mistakes.count("cap-means-converged") <= 3


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_all_three_rules_in_the_plane_are_as_much_work_as_on_a_line(difficulty):
    request = QuizRequest([QuestionRequest(["which-rule"], 6, difficulty=difficulty, dim=2)])
    for question in QuizMaker(CATALOGUE).make(request, 7, 1).versions[0].questions:
        assert question.work_seconds in BANDS[difficulty]


@pytest.mark.parametrize(("last", "is_missed"), [(11, True), (18, False)])
def test_an_only_switch_is_missed_if_it_is_close(last, is_missed):
    """In iteration 2 the point 4 is at 3 from one center, and at 3.5 or 7 from the other."""
    points, starts = np.array([[[0], [2], [4], [last]]]), np.array([[[1], [4]]])
    batch = screen(points, starts, 2, "repeat", range(2, 7), {})
    assert seems_to_repeat(batch, 2).tolist() == [is_missed]

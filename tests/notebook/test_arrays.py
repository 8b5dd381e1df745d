from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from srmquiz import UserError, hclust, landscape, solve

FRAME = pd.DataFrame({"Town": list("PQR"), "y": [0.1, 0.7, 9.3], "x": [5, 2, 30]})
TENTHS = [Fraction(n, 10) for n in (1, 7, 93)]
SINGLE = FRAME.y.astype("float32")


@pytest.mark.parametrize(
    "points",
    [SINGLE, SINGLE.to_numpy(), SINGLE.to_frame(), SINGLE.astype("Float32"), list(FRAME.y)],
)
def test_a_float_is_the_decimal_that_it_prints_as(points):
    run = solve(points, SINGLE[:2])
    assert [x for (x,) in run.problem.points] == TENTHS
    assert [x for (x,) in run.problem.centers] == TENTHS[:2]


@pytest.mark.parametrize("frame", [FRAME, FRAME.set_index("Town"), FRAME.set_axis([7, 3, 9])])
def test_a_frame_keeps_its_names_and_the_order_of_its_columns(frame):
    given = hclust(frame).given
    assert (given.row_names, given.columns) == (("P", "Q", "R"), ("y", "x"))
    assert given.points[0] == (TENTHS[0], 5)


def test_centers_are_matched_to_the_chosen_columns_by_name():
    problem = solve(FRAME, FRAME.iloc[[0, 2]], columns=["x", "y"]).problem
    assert problem.centers == ((5, TENTHS[0]), (30, TENTHS[2])) == problem.points[::2]


def test_rows_given_one_by_one_are_matched_by_name_too():
    problem = solve(FRAME, [FRAME.iloc[0], FRAME.iloc[2]], columns=["x", "y"]).problem
    assert problem.centers == problem.points[::2]


def test_numbers_as_headings_are_names_first():
    assert hclust(pd.DataFrame([[1, 5], [2, 9]]), columns=[1]).given.points == ((5,), (9,))


def test_a_column_of_labels_starts_the_run():
    assert solve(FRAME.assign(cluster=[1, 2, 2])).start.labels == (1, 2, 2)


def test_a_gap_in_an_unused_column_is_no_fault():
    assert hclust(FRAME.assign(z=[1, None, 2]), columns="x").size == 3


def test_a_matrix_keeps_its_names():
    frame = pd.DataFrame([[0, 2, 7], [2, 0, 4], [7, 4, 0]], list("PQR"), list("PQR"))
    for each in (frame, frame[["R", "P", "Q"]], frame.reset_index(), frame.reset_index(drop=True)):
        tree = hclust(dissimilarities=each)
        assert (tree.given.row_names, tree.heights) == (("P", "Q", "R"), (2, 7))
    assert hclust(dissimilarities=pd.DataFrame(frame.to_numpy())).heights == (2, 7)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (FRAME.assign(y=[1, None, 2]), r"'y' has a missing value \(nan\) at index '1'.*columns="),
        (FRAME.assign(y=np.nan), "'y' has a missing value"),
        (pd.Series([1, None, 2], dtype="Int64"), "missing value"),
        (np.array([[1, 2], [np.nan, 3]]), "Row 2 of the points has a missing value"),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), "masked"),
        (FRAME.assign(y=["1", "n/a", "2"]), "n/a"),
        (FRAME.assign(y=[1, np.inf, 2]), "inf"),
        (np.zeros((2, 2, 2)), "more than two axes"),
        (FRAME[:0], "empty"),
        (FRAME[["Town"]], "only names"),
        (3, "not as one value"),
    ],
)
def test_bad_data_are_refused(points, message):
    with pytest.raises(UserError, match=message):
        hclust(points)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"restarts": 0}, "1 or more"), ({"restarts": 101}, "limit"), ({"k": 2.5}, "whole number")],
)
def test_a_landscape_refuses_bad_counts(arguments, message):
    with pytest.raises(UserError, match=message):
        landscape(FRAME, **arguments)

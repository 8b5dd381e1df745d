from pathlib import Path

import pytest

from support import pages_of, refusal, run

LINE = ("hclust", "--points", "13, 40, 60, 71")
MATRIX = ("hclust", "--dissimilarities", "m.csv")


@pytest.fixture(autouse=True)
def files(in_a_scratch_folder):
    Path("m.csv").write_text(",A,B,C\nA,0,2,7\nB,2,0,4\nC,7,4,0\n")
    Path("d.csv").write_text("Town,x,y,z\n<b>*Ayr*,0,0,9\nBath | $1,1,1,2\nCork,5,3,4\n")


def words(*arguments):
    return " ".join(run(*arguments).out.split())


def test_json():
    report = run(*LINE, "--linkage", "complete", "--cut", 2, "--json").json
    assert report["merges"] == [
        {"a": [3], "b": [4], "height": "11"},
        {"a": [1], "b": [2], "height": "27"},
        {"a": [1, 2], "b": [3, 4], "height": "58"},
    ]
    assert report["labels"] == [1, 1, 2, 2]
    assert "labels" not in run(*LINE, "--json").json


def test_json_is_exact_where_the_working_has_decimals():
    arguments = ("hclust", "--points", "(0,0) (1,1) (5,3)", "--linkage", "average")
    assert run(*arguments, "--json").json["merges"][1]["height"] == "sqrt(34)/2 + sqrt(5)"
    assert "the mean of 5.83 and 4.47" in words(*arguments)


def test_unequal_heights_do_not_look_tied():
    assert "at d = 1.00001." in words("hclust", "--points", "0, 1, 10, 11.00001")


def test_ties_and_inversions_are_reported():
    tied = ("hclust", "--points", "0, 1, 5, 6", "--cut", 3)
    assert run(*tied, "--json").json["ties"] == [{"merge": 1, "with": [[[3], [4]]]}]
    assert "a tie with 3 and 4" in words(*tied)
    assert "no height gives these clusters" in words(*tied)
    inverted = ("hclust", "--points", "(0,0) (2,0) (1,1.8)", "--linkage", "centroid")
    assert run(*inverted, "--json").json["inversions"] == [2]
    assert "an inversion" in words(*inverted)


def test_a_matrix_is_worked_by_name():
    text = words(*MATRIX, "--linkage", "average", "--cut", 2)
    assert "To C: the mean of 7 and 4, so d = 5.5." in text
    assert "Cluster 1: A, B" in text


def test_a_large_tree_refers_to_earlier_steps():
    text = words("hclust", "--points", ",".join(str(2**n) for n in range(12)))
    assert "11 the 11 from step 10 12 2047" in text


def test_names_stay_text_in_every_format():
    arguments = ("hclust", "--data", "d.csv", "--columns", "x,y", "--cut", 2)
    assert "Cluster 1: <b>*Ayr*, Bath | $1" in words(*arguments)
    for suffix in ("pdf", "md", "html"):
        run(*arguments, "--out", f"tree.{suffix}")
    assert "<b>*Ayr*, Bath | $1" in " ".join(pages_of("tree.pdf"))
    assert "<b>" not in Path("tree.html").read_text(encoding="utf-8")
    assert "(tree-dendrogram.svg)" in Path("tree.md").read_text(encoding="utf-8")
    assert "&lt;b&gt;*Ayr*" in Path("tree-dendrogram.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "arguments, message",
    [
        ((*MATRIX, "--linkage", "centroid"), "needs coordinates"),
        ((*MATRIX, "--columns", "A"), "--columns chooses from --data"),
        ((*MATRIX, "--points", "1, 2"), "Give the data once"),
        (("hclust",), "Give the data once"),
        ((*LINE, "--cut", 0), "from 1 to 4"),
        ((*LINE, "--cut", 5, "--json"), "from 1 to 4"),
        ((*LINE, "--cut", 2.5), "whole number of clusters"),
        ((*LINE, "--out", "tree.png"), ".pdf, .md or .html"),
        (("hclust", "--points", "3"), "at least two"),
        (("hclust", "--points", "(1,2) (3)"), "Mixed dimensions"),
        (("hclust", "--points", "1," * 101), "limit is 100"),
    ],
)
def test_bad_input(arguments, message):
    assert message in refusal(*arguments)


def test_a_wide_table_comes_in_blocks_that_fit_a_terminal():
    first_step = run("hclust", "--points", ",".join(f"{3**n}00000" for n in range(10))).out
    assert first_step.partition("Step 2")[0].count("\n Cluster ") == 2


def test_very_long_names_are_worked_by_number():
    Path("d.csv").write_text(f"Name,x\n{'a' * 30},1\nb,2\nc,9\n")
    text = words("hclust", "--data", "d.csv", "--cut", 2)
    assert f"(1) {'a' * 30}, (2) b" in text
    assert "Merge 1 and 2" in text
    assert f"Cluster 1: {'a' * 30}, b" in text

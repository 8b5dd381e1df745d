import json
from fractions import Fraction
from pathlib import Path

import pytest

import srmquiz
from srmquiz.exact.printing import decimal
from srmquiz.kmeans.stopping import Rules, combine
from support import DATA, pages_of, refusal, run

PUBLISHED = {case["name"]: case for case in json.loads((DATA / "published-runs.json").read_text())}
CREEPING = ("--points", "0, 2, 3, 10", "--centers", "0, 3")


def solved(*arguments):
    return run("solve", *arguments, "--json").json


def test_separated_pairs_stop_by_two_rules():
    result = solved("--points", "0, 2, 8, 10", "--centers", "0, 8", "--tol", "0.5")
    first, second = result["iterations"]
    assert (first["centers"], first["movements"]) == ([["1"], ["9"]], ["1", "1"])
    assert (result["stopped_by"], second["wcss"]) == (["assignments", "movement"], "4")


def test_a_capped_run_reassigns_nothing():
    result = solved(*CREEPING, "--cap", "1")
    assert (
        result["start"].items()
        >= {"centers": [["0"], ["3"]], "wcss": "50", "variation": "76"}.items()
    )
    (only,) = result["iterations"]
    assert (only["labels"], only["centers"], only["wcss"]) == ([1, 2, 2, 2], [["0"], ["5"]], "38")
    assert (only["next_labels"], result["stopped_by"]) == ([1, 1, 2, 2], ["cap"])


def test_the_same_run_with_no_rules():
    steps = solved(*CREEPING)["iterations"]
    assert [(s["centers"], s["wcss"]) for s in steps[1:3]] == [
        ([["1"], ["13/2"]], "53/2"),
        ([["5/3"], ["10"]], "14/3"),
    ]
    assert len(steps) == 4


def test_max_stops_exactly_on_the_tolerance_and_total_goes_on():
    last = solved(*CREEPING, "--tol", "3/2")["iterations"][-1]
    assert (last["max_movement"], last["total_movement"]) == ("3/2", "5/2")
    assert last["labels"] != last["next_labels"]
    assert solved(*CREEPING, "--tol", "3/2", "--measure", "total")["stop_iteration"] == 4


def test_tenths_add_exactly():
    result = solved(
        "--points", "0, 0.2, 10, 10.4", "--centers", "0, 10", "--tol", "0.3", "--measure", "total"
    )
    assert (result["stop_iteration"], result["stopped_by"]) == (1, ["movement"])


def test_a_total_of_roots_is_kept():
    first = solved("--points", "(0,0) (2,1) (8,8) (10,10)", "--centers", "(0,0) (8,8)")[
        "iterations"
    ][0]
    assert (first["max_movement"], first["total_movement"]) == ("sqrt(2)", "sqrt(5)/2 + sqrt(2)")


@pytest.mark.parametrize(
    ("movements", "t", "tol", "cap", "largest", "whole", "held"),
    [
        ("0.03 0.08", 6, "0.05", 20, "0.08", "0.11", ()),
        ("0.012 0.009 0.004", 1, "0.010", None, "0.012", "0.025", ()),
        ("0.02 0.07", 4, "0.08", 10, "0.07", "0.09", ("movement",)),
    ],
)
def test_reported_movements(movements, t, tol, cap, largest, whole, held):
    moved = list(map(Fraction, movements.split()))
    assert (combine(moved, "max"), combine(moved, "total")) == (Fraction(largest), Fraction(whole))
    assert Rules(Fraction(tol), "max", cap).holding(t, False, combine(moved, "max")) == held
    assert Rules(Fraction(tol), "total", cap).holding(t, False, combine(moved, "total")) == ()


def published_run(name):
    case = PUBLISHED[name]
    return srmquiz.solve(case["points"], case.get("centers"), labels=case.get("labels"))


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_runs(name):
    ours, expected, printed = (
        published_run(name),
        PUBLISHED[name]["recomputed"],
        PUBLISHED[name]["published"],
    )
    last = ours.last
    assert (last.number, list(last.labels), str(last.wcss)) == (
        expected["iterations"],
        expected["labels"],
        expected["wcss"],
    )
    assert [list(map(str, center)) for center in last.centers] == expected["centers"]
    assert printed.get("labels_after_reassignment_1", list(ours[1].labels)) == list(ours[1].labels)
    # From labels, the sources' first update is our start.
    first = ours.start if ours.problem.labels else ours[1]
    for theirs, center in zip(
        printed.get("centers_after_update_1", []), first.centers, strict=False
    ):
        assert [decimal(Fraction(x), 2) for x in theirs] == [decimal(x, 2) for x in center]


def test_the_two_exam_keys():
    labels = published_run("soa_12_points_smallest_cluster")[1].labels
    assert min(map(labels.count, set(labels))) == 3
    assert published_run("soa_5_points_within_cluster_variation").start.variation == Fraction(
        232, 3
    )


@pytest.mark.parametrize(("ties", "labels"), [("lowest", [1, 1, 2]), ("stay", [1, 2, 2])])
def test_tie_policies(ties, labels):
    assert (
        solved("--points", "0, 2, 6", "--labels", "1,2,2", "--ties", ties)["iterations"][0][
            "labels"
        ]
        == labels
    )


@pytest.mark.parametrize(
    ("empty", "labels", "centers"),
    [("keep", [1, 1, 1], [["2"], ["50"]]), ("farthest", [1, 1, 2], [["1/2"], ["5"]])],
)
def test_empty_cluster_policies(empty, labels, centers):
    first = solved("--points", "0, 1, 5", "--centers", "0, 50", "--empty", empty)["iterations"][0]
    assert (first["labels"], first["centers"]) == (labels, centers)


@pytest.mark.parametrize(
    ("measure", "tol", "stop"),
    [("squared", "13/4", 2), ("squared", "3", 4), ("relative", "0.24", 1), ("relative", "0.23", 4)],
)
def test_the_other_measures(measure, tol, stop):
    assert solved(*CREEPING, "--measure", measure, "--tol", tol)["stop_iteration"] == stop


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--points", "(1,2) (3)", "--labels", "1,2"), "Mixed dimensions"),
        (("--points", "(1,2) (3,4)", "--centers", "0, 3"), "Mixed dimensions"),
        (("--points", "", "--centers", "0"), "no points"),
        (("--points", "1, 2, 3", "--labels", "1,2"), "3 points but 2 labels"),
        (("--points", "1, 2", "--labels", "0,1"), "count from 1"),
        (("--points", "1,5; 2,5", "--labels", "1,2"), "more than one way"),
        (("--points", "1, 2"), "one start"),
        ((*CREEPING, "--tol", "-1"), "negative"),
        ((*CREEPING, "--cap", "0"), "cap of 0"),
        ((*CREEPING, "--tol", "1e999999999"), "exponent"),
        ((*CREEPING, "--out", "x.docx"), ".pdf, .md or .html"),
        (("--data", "nowhere.csv", "--centers", "0"), "nowhere.csv"),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in refusal("solve", *arguments)
    assert not list(Path().iterdir())


def test_the_worked_run_says_what_its_stop_establishes():
    text = " ".join(run("solve", *CREEPING, "--tol", "3/2").out.split())
    assert "stops after iteration 2, by the movement rule" in text
    assert "would move x₃, so the clustering is not stable" in text
    assert "\\" not in text


def test_documents():
    for name in ("run.pdf", "run.md", "run.html"):
        run("solve", *CREEPING, "--out", name)
    assert "A worked run" in pages_of("run.pdf")[0]
    assert "](run-run.svg)" in Path("run.md").read_text()
    assert Path("run-run.svg").read_text().lstrip().startswith("<svg")
    assert Path("run.html").read_text().count('class="frame"') == 5


@pytest.mark.parametrize(
    "points", ["(1,2,3) (4,5,7) (0,0,0)", "5, 5, 5", "(1,1) (1,1) (1,1)", "1e25, 1e25+1, 1e25+3"]
)
def test_awkward_data_still_prints(points):
    run("solve", "--points", points, "--labels", "1,2,2", "--out", "run.pdf")
    assert "Summary" in "".join(pages_of("run.pdf"))


def test_the_report_never_replaces_the_data():
    Path("d.md").write_text("1\n2\n9\n")
    assert "holds the data" in refusal("solve", "--data", "d.md", "--centers", "1", "--out", "d.md")


@pytest.mark.parametrize("columns", [80, 40])
def test_a_narrow_terminal_never_cuts_a_number_in_two(columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    arguments = ("--points", "0.001,0.002,0.004,0.011", "--centers", "0.001,0.002")
    summary = run("solve", *arguments).out.split("Summary")[1]
    words = set(summary.replace(";", " ").split())
    assert {"0.00367", "0.00183"} <= words

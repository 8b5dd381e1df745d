"""A data set gives the same points however it was saved, or a message that says why not."""

from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import srmquiz
from srmquiz.files.datasets import read_data
from support import DATA, pages_of, plane, refusal, run

CASES = DATA / "cases"
START = ("--centers", "(2,3) (9,8)")
SIX = [(2, 3), (9, 8), (2, 4), (8, 8), (3, 3), (9, 9)]


def solved(*arguments):
    return run("solve", *arguments, "--json").json


def saved(text):
    Path("d.csv").write_text(text, encoding="utf-8")
    return Path("d.csv")


def table(header, row, footer=""):
    lines = [row.format(n=n, i=n - 1, x=x, y=y) for n, (x, y) in enumerate(SIX, 1)]
    return saved("\n".join([header, *lines, footer]))


@pytest.mark.parametrize(
    "text",
    [
        "1.5,4\n5,1\n",
        "\ufeffx,y\r\n1.5,4\r\n\r\n5,1",
        "My data\nx;y\n1,5;4\n5;1\n",
        "id\tx\ty\n1\t1.5\t4\n2\t5\t1\n",
        "name,x,y\na,1.5,4\nb,5,1\n",
        "1.5 4\n5  1\n",
        "y,x\n4,1.5\n1,5\n",
        "```csv\n1.5,4\n5,1\n```\n",
        "(1,5; 4)\n(5; 1)\n",
        "sep=,\n1.5,4\n5,1\n",
        "(1.5, 4)\n(5, 1)\n",
    ],
)
def test_ways_to_save_points(text):
    Path("d.csv").write_text(text, encoding="utf-8")
    assert solved("--data", "d.csv", "--labels", "1,2")["start"]["centers"] == [
        ["3/2", "4"],
        ["5", "1"],
    ]


def test_a_workbook_with_labels_keeps_its_decimals():
    book = openpyxl.Workbook()
    for row in (["x", "Cluster"], [0.1, 1], [0.2, 1], [7, 2]):
        book.active.append(row)
    book.save("d.xlsx")
    assert solved("--data", "d.xlsx")["start"]["centers"] == [["3/20"], ["7"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,4\n5\n", "Mixed dimensions"),
        ("x\n1,5\n2,5\n", "decimal commas"),
        ("1,4\n2,x\n", "row 2"),
        ("name,a,b\np,NA,NA\nq,1,2\nr,3,5\n", "row 2"),
        ("-,-\n3,5\n6,1\n", "row 1"),
        ('a,b\n"1,500.25",2\n3,5\n', "thousands"),
        ("x,y\n", "no points"),
        ("x,y\n,4\n1,3\n", "row 2 of d.csv has no value in column 1"),
        ("x,y\n1,4\n5,(2)\n", "positive or negative"),
        ("x\n(2)\n5\n", "positive or negative"),
        ("x;y\n1,5;4\n1.200;2\n", "1.200 in row 3"),
        ("x;y\n1,200;4\n1;2\n", "decimal or thousands"),
    ],
)
def test_bad_data_files(text, cause):
    Path("d.csv").write_text(text)
    assert cause in refusal("solve", "--data", "d.csv", "--labels", "1,2")


@pytest.mark.parametrize(
    "case", ["customer-id.csv", "rownames.csv", "write-table.txt", "doubled-tab.txt"]
)
def test_ids_and_row_names_are_not_coordinates(case):
    assert solved("--data", CASES / f"data-{case}", *START)["iterations"][-1]["wcss"] == "8/3"


@pytest.mark.parametrize(
    ("header", "row", "footer"),
    [
        ('"","a","b"', '"{n}",{x},{y}', ""),
        ('"a" "b" "Species"', '"{n}" {x} {y} "setosa"', ""),
        ('"a"\t"b"', '"New State {n}"\t{x}\t{y}', ""),
        ('"a","b"', '"{n}",{x},{y}', ""),
        ("a b", "State{n} {x} {y}", ""),
        ("a b", "{n} {x} {y}", ""),
        (",Unnamed: 0,a,b", "{i},{i},{x},{y}", ""),
        (",0,1", "{i},{x},{y}", ""),
        ("0,1", "{x}.0,{y}.0", ""),
        ("country,2019,2020", "C{n},{x},{y}", ""),
        ("a,b,customer_id", "{x},{y},{n}07", ""),
        ("Customer,a,b", "{n},{x},{y}", ""),
        ("Week 3 data\na b", "{x} {y}", ""),
        ("name,a,b", "p{n},{x},{y}", "Total,33,35\nMean,5.5,5.83\nMax,9,9"),
        ("id;a;b", "{n};{x};{y}", "Grand total:;33;35\nSource: week 3"),
        ("id,a,b", "{n},{x},{y}", ",33,35"),
        ("a,b", "{x},{y}", "Total,35"),
        ("a,b", "{x},{y}", "Total,33,35"),
        ("quality,a,b", "Average,{x},{y}", ""),
    ],
)
def test_tables_as_programs_and_people_save_them(header, row, footer):
    assert read_data(table(header, row, footer)).points == plane(*SIX)


@pytest.mark.parametrize(
    ("header", "row", "footer"),
    [
        ("", "{n},{x},{y}", ""),
        ("Day,a,b", "{n},{x},{y}", ""),
        ("X,a,b", "{n},{x},{y}", ""),
        ("Zip code,a,b", "9{x}210,{x},{y}", ""),
        ("NO,a,b", "0.{n},{x},{y}", ""),
        ("Price,a,b", "{x} kg,{x},{y}", ""),
        ("g,a,b", "u,{x},{y}", "u,33,35"),
    ],
)
def test_a_doubt_is_settled_by_columns(header, row, footer):
    path = table(header, row, footer)
    assert "--columns" in refusal("solve", "--data", path, *START)
    assert read_data(path, "2,3").points[:6] == plane(*SIX)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("x,y\n1,5\n2,7\n3,1\n4,4\n", (1, 5)),
        ("Paid,Number of kids\n7,5\n2,7\n", (7, 5)),
        ("name,a,b\nAnn,7,5\nMax,2,7\n", (7, 5)),
        ("0,1\n2,3\n", (0, 1)),
        ("1950,2000\n1200,1500\n", (1950, 2000)),
        ("EU,NA\n7,5\n2,7\n", (7, 5)),
    ],
)
def test_data_that_only_resembles_ids_or_totals_is_kept(text, first):
    given = read_data(saved(text))
    assert (given.points[0], given.unused_rows) == (first, ())


def test_a_long_file_is_refused_before_it_is_split():
    assert "limit is 2,100" in refusal("solve", "--data", saved("1,2\n" * 2101), *START)


def test_a_total_among_the_points_is_refused():
    path = saved("name,a\np,1\nq,2\nSubtotal,3\nr,9\n")
    assert "row 4" in refusal("solve", "--data", path, "--centers", "1")


def test_columns_are_chosen_in_order_by_heading_or_its_words():
    path = table("CustomerID,Age,Annual Income (k$),Spending Score (1-100)", "{n},4{x},{x},{y}")
    assert len(read_data(path).columns) == 3
    given = read_data(path, "spend, Annual Income (k$)")
    assert given.points == plane(*((y, x) for x, y in SIX))
    assert given.columns == ("Spending Score (1-100)", "Annual Income (k$)")
    assert given.row_names == tuple("123456")
    assert srmquiz.solve(path, SIX[:2], columns=["Income", "Spend"]).last.wcss == Fraction(8, 3)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [("Incmoe", "Did you mean 'Income'"), ("3,Income", "once"), ("Gender", "'Male'"), ("", "once")],
)
def test_bad_columns(columns, cause):
    data = CASES / "data-customer-id.csv"
    assert cause in refusal("solve", "--data", data, "--columns", columns, *START)


@pytest.mark.parametrize("command", [("solve", *START), ("landscape",)])
def test_the_columns_used_are_said_everywhere(command):
    path = table("CustomerID,*Income* ($),Spend ($)", "{n},{x},{y}", "Total,33,35")
    outcome = run(*command, "--data", path, "--json", "--out", "r.pdf")
    said = (
        "Columns used: *Income* ($), Spend ($) (6 observations). Columns left out: CustomerID. "
        "Rows left out as totals or notes: 8."
    )
    assert said in outcome.err
    assert said in " ".join(pages_of("r.pdf")[0].split())
    assert outcome.json["columns"] == ["*Income* ($)", "Spend ($)"]
    assert (outcome.json["unused_columns"], outcome.json["unused_rows"]) == (["CustomerID"], [8])

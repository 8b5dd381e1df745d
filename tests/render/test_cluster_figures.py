import re
from fractions import Fraction
from random import Random

import pytest
from msgspec import structs

import srmquiz
from chromium import assert_text_is_inside_and_apart, browser, page  # noqa: F401
from srmquiz.files.datasets import DataSet
from srmquiz.kmeans.figures import curve_figure, run_figure
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.reports.solving import WorkedRun
from srmquiz.quiz.figures import Basins, ClusterPlot, Moment
from srmquiz.render.documents import web_figure
from srmquiz.render.drawing import svg
from srmquiz.subjects import CATALOGUE
from support import run as command

TEMPLATES = CATALOGUE.templates()


def scattered(count, *ranges, unit=1):
    rng = Random(count)
    return [[rng.randint(*each) * Fraction(unit) for each in ranges] for _ in range(count)]


DATA = {
    "claims": (scattered(12, (500, 15000), (900, 22000)), 3),
    "incomes": (scattered(40, (18, 80), (20000, 250000)), 3),
    "rates": (scattered(10, (90, 130), (80, 120), unit="0.0001"), 2),
    "losses": (scattered(9, (-9000000, -100), (-5000000, 900000)), 2),
    "outlier": ([*scattered(11, (0, 9), (0, 9)), [10**6, 10**6]], 4),
    "identical": ([[Fraction("0.01"), 15000]] * 5, 2),
    "crowd": (scattered(150, (43, 79), (20, 44), unit="0.1"), 3),
    "many": (scattered(60, (0, 99), (0, 99)), 20),
    "vast": (scattered(6, (10**8, 10**8 + 9), (0, 9), unit="1e17"), 2),
}


def run_on(rows, k):
    points = tuple(tuple(map(Fraction, row)) for row in rows)
    return Run(Problem(points, points[:k]))


def solved(rows, k, columns=(), name=""):
    run = run_on(rows, k)
    names = tuple(f"{name}{n}" for n in range(len(rows))) if name else ()
    given = DataSet(run.problem.points, columns, names)
    return WorkedRun(given, run).document(TEMPLATES).figures["run.svg"]


def texts_of(picture):
    return re.findall(r"<text[^>]*>([^<]*)", picture)


@pytest.mark.parametrize("dim", [1, 2])
@pytest.mark.parametrize("data", DATA)
def test_text_stays_inside_and_apart(page, data, dim):  # noqa: F811
    rows, k = DATA[data]
    rows = [row[-dim:] for row in rows]
    for columns, name in [((), ""), (("Age", "Income"), "Ohio "), (("W" * 99,) * 2, "東京W" * 9)]:
        figure = solved(rows, k, columns[-dim:], name)
        pictures = [svg(figure, TEMPLATES), svg(figure, TEMPLATES, len(figure.frames) - 1)]
        if k <= 6:
            small = structs.replace(figure, small=True, frames=figure.frames[:2])
            pair = structs.replace(small, paths=False, boundaries=True)
            pictures += [svg(small, TEMPLATES), svg(pair, TEMPLATES)]
        for picture in pictures:
            texts = assert_text_is_inside_and_apart(page, picture)
            assert name != "Ohio " or set(columns[-dim:]) <= set(texts)
        assert f"Cluster {k}" in texts_of(pictures[0])


@pytest.mark.parametrize("scale", ["1e-4", "1", "15000", "1e9"])
def test_text_of_charts_and_basins_stays_inside_and_apart(page, scale):  # noqa: F811
    unit = Fraction(scale)
    curve = curve_figure([1, 2, 3], [9 * unit, 3 * unit, unit], ("K", "WCSS"), "")
    low, high = [str(-9 * unit), str(-unit)], [str(9 * unit), str(unit)]
    basins = Basins("", [low], high, [low, high], [[0, 1]] * 2, ["Fixed point 1"] * 2, ("A", "B"))
    assert "WCSS" in assert_text_is_inside_and_apart(page, svg(curve, TEMPLATES))
    texts = assert_text_is_inside_and_apart(page, svg(basins, TEMPLATES))
    assert {"A", "B", "The axes differ in scale."} <= set(texts)


@pytest.mark.parametrize(("data", "differ"), [("incomes", True), ("claims", False)])
def test_axes_differ_in_scale_only_for_a_strip_and_say_so(data, differ):
    assert ("The axes differ in scale." in svg(solved(*DATA[data]), TEMPLATES)) == differ


def test_a_boundary_is_true_on_axes_that_differ_in_scale():
    """Midway between (0, 0) and (1, 1000) it is all but level, and not the panel's diagonal."""
    points = [["0", "0"], ["1", "1000"]]
    figure = ClusterPlot("", points, [Moment("", points, (1, 2))], boundaries=True)
    edge = re.search(r'd="M(\S+) (\S+)L(\S+) (\S+)"', svg(figure, TEMPLATES))
    assert sorted(map(float, edge.groups())) == [0, 125, 125, 250]


def test_no_point_covers_a_center(page):  # noqa: F811
    page.set_content(svg(solved(*DATA["crowd"]), TEMPLATES, 0))
    on_top = page.evaluate(
        """() => [...document.querySelectorAll("g path[stroke='#b00']")].map(cross => {
          cross.scrollIntoView({inline: "center"});
          const box = cross.getBoundingClientRect();
          const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
          return top === cross;
        })"""
    )
    assert on_top == [True] * 3


@pytest.mark.parametrize("dim", [1, 2])
def test_points_carry_their_names_as_text(dim):
    rows = [row[:dim] for row in ([0, 0], [4, 9], [9, 3])]
    texts = texts_of(svg(solved(rows, 2, name="<b>"), TEMPLATES, 1))
    assert {f"&lt;b&gt;{n}" for n in range(3)} <= set(texts)


def test_the_legend_lists_the_clusters_of_every_panel():
    figure = next(
        figure
        for question in srmquiz.generate(8, "choose-k", dim=1, seed=1).versions[0].questions
        for figure in question.figures
        if isinstance(figure, ClusterPlot)
    )
    assert texts_of(svg(figure, TEMPLATES))[-5:] == ["Cluster", "1", "2", "3", "Center"]


@pytest.mark.parametrize("dim", [1, 2])
def test_no_iteration_is_left_out_in_silence(dim):
    rows = [[n] * dim for n in range(90)]
    run, figure = run_on(rows, 6), solved(rows, 6)
    last = run.last.number
    assert last > 13
    assert f"Iterations 11 to {last - 1} are left out." in svg(figure, TEMPLATES)
    stepper = web_figure(figure, TEMPLATES)
    assert all(f"Iteration {n} (step {n + 1} " in stepper for n in range(1, last + 1))
    assert "left out" not in stepper
    jumping = web_figure(run_figure(run, ["a", "b", "c"], "", [1, 5]), TEMPLATES)
    assert "Iterations 2 to 4 are left out." in jumping
    assert "jumps over 3 iterations" in jumping


def test_a_question_on_own_data_draws_their_names(tmp_path):
    (tmp_path / "d.csv").write_text("Town,Age,Income\nAyr,20,9000\nEly,25,15000\nRye,70,61000\n")
    (tmp_path / "quiz.toml").write_text(
        '[[questions]]\ntopic = "wcss"\ndata = "d.csv"\ncenters = "(20,9000) (70,61000)"\n'
    )
    command("generate", "quiz.toml", "--format", "md")
    (picture,) = tmp_path.rglob("*.svg")
    assert {"Age", "Income", "Rye"} <= set(texts_of(picture.read_text(encoding="utf-8")))


def test_a_landscape_draws_the_names(tmp_path):
    (tmp_path / "d.csv").write_text("Town,Age,Income\nAyr,20,9000\nEly,25,15000\nRye,70,61000\n")
    command("landscape", "--data", "d.csv", "-k", 2, "--fix", "(20,9000)", "--out", "r.md")
    for name, shown in (("fixed-points", {"Age", "Income", "Rye"}), ("basins", {"Age", "Income"})):
        assert shown <= set(texts_of((tmp_path / f"r-{name}.svg").read_text(encoding="utf-8")))

from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
import sympy
from sklearn.cluster import KMeans, kmeans_plusplus

import plain_kmeans
import srmquiz
from srmquiz.answers.clusters import by_first_appearance
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Problem
from support import pages_of, plane, refusal, run

L = sympy.Symbol("L")
NO_TIES = plane((0, 0), (1.3, 0.4), (4.1, 3.7), (5.2, 0.3), (9.4, 1.1), (8.3, 5.9), (2.2, 7.1))


def rectangle(length, *more):
    return run(
        "landscape", "--points", f"(0,0) (0,1) ({length},0) ({length},1)", "--json", *more
    ).json


def test_the_fixed_points_of_a_long_rectangle():
    result = rectangle(3)
    assert result["optimum"] == "1"
    assert [(f["labels"], f["wcss"]) for f in result["fixed_points"]] == [
        ([1, 1, 2, 2], "1"),
        ([1, 2, 1, 2], "9"),
    ]
    assert sorted(map(sorted, result["fixed_points"][1]["starts"])) == [
        [1, 2],
        [1, 2],
        [3, 4],
        [3, 4],
    ]


@pytest.mark.parametrize(("length", "count"), [("1.41", 6), ("1.42", 2)])
def test_lone_corners_are_fixed_below_root_two(length, count):
    assert len(rectangle(length)["fixed_points"]) == count


@pytest.mark.parametrize(
    ("length", "seeding", "miss", "expected"),
    [
        (3, "random", "1/3", "11/3"),
        (3, "kmeans++", "1/20", "7/5"),
        (3, "greedy", "1/400", "51/50"),
        ("5/4", "kmeans++", "8/41", "91/82"),
    ],
)
def test_seeding_odds(length, seeding, miss, expected):
    odds = rectangle(length)["seedings"][seeding]
    assert (odds["miss"], odds["expected_wcss"]) == (miss, expected)


def test_restarts():
    best = rectangle(3, "--restarts", 3)["seedings"]["random"]["restarts"]
    assert (best["miss"], best["expected_wcss"]) == ("1/27", "35/27")


@pytest.mark.parametrize(
    ("fix", "counts"), [("(1.5,0)", (14420, 435, 4626)), ("(0,0)", (17327, 414, 1740))]
)
def test_basins(fix, counts):
    basins = rectangle(3, "--fix", fix)["basins"]
    assert (basins["optimum"], basins["bad"], basins["empty"]) == counts
    assert (basins["low"], basins["high"]) == (["-3/2", "-2"], ["9/2", "3"])


def test_the_bad_start_does_not_move_and_survives_nudges():
    corners = "(0,0) (0,1) (3,0) (3,1)"
    bad = srmquiz.solve(corners, "(1.5,0) (1.5,1)")
    assert (bad[1].movements, bad.last.number, bad.stopped_by) == ((0, 0), 2, ("assignments",))
    for a, b, c, d in product([Fraction(-1, 10), 0, Fraction(1, 10)], repeat=4):
        assert (
            srmquiz.solve(corners, [(Fraction(3, 2) + a, b), (Fraction(3, 2) + c, 1 + d)]).last.wcss
            == 9
        )
    assert srmquiz.solve(corners, "(0,0) (99,99)").last.wcss == 10


def test_the_rectangle_in_terms_of_l():
    result = run("landscape", "--rectangle", "--restarts", 3, "--json").json
    odds = result["seedings"]
    for text, formula in [
        (result["fixed_points"][1]["wcss"], L**2),
        (result["one_cluster_wcss"], L**2 + 1),
        (odds["random"]["expected_wcss"], (2 + L**2) / 3),
        (odds["random"]["restarts"]["miss"], sympy.Rational(1, 27)),
        (odds["kmeans++"]["miss"], 1 / (2 * L**2 + 2)),
        (odds["kmeans++"]["expected_wcss"], 1 + (L**2 - 1) / (2 * L**2 + 2)),
        (odds["greedy"]["miss"], 1 / (2 * L**2 + 2) ** 2),
    ]:
        assert sympy.simplify(sympy.sympify(text) - formula) == 0
    assert sympy.limit(sympy.sympify(odds["kmeans++"]["expected_wcss"]), L, sympy.oo) == Fraction(
        3, 2
    )
    assert [f["for_L_below"] for f in result["fixed_points"]] == [None, None, *["sqrt(2)"] * 4]
    assert result["bad_starts"] == [[1, 2], [3, 4]]


@pytest.mark.parametrize("seeding", ["random", "kmeans++", "greedy"])
def test_the_odds_agree_with_listing_every_draw(seeding):
    points = NO_TIES[:5]
    odds = Landscape(points, 2).odds(seeding)
    assert (odds.miss, odds.expected_wcss) == plain_kmeans.odds(points, seeding)


def test_every_fixed_point_is_found():
    found = [list(state.labels) for state in Landscape(NO_TIES[:6], 3).fixed_points]
    labellings = [
        list(labels)
        for labels in product((1, 2, 3), repeat=6)
        if list(dict.fromkeys(labels)) == [1, 2, 3]
    ]
    assert sorted(found) == [
        x for x in labellings if plain_kmeans.trace(NO_TIES[:6], labels=x)[1].same
    ]


@pytest.mark.parametrize("seeding", ["random", "kmeans++", "greedy"])
def test_the_odds_agree_with_scikit_learn(seeding):
    draws, data, rng = 2000, np.array(NO_TIES, dtype=float), np.random.RandomState(0)
    landscape = Landscape(NO_TIES, 3)
    assert not any(
        step.tied or step.emptied
        for s in landscape.starts
        for step in landscape.run_from(s).iterations
    )

    def start():
        if seeding == "random":
            return rng.choice(len(data), 3, replace=False)
        trials = 1 if seeding == "kmeans++" else None
        return kmeans_plusplus(data, 3, random_state=rng, n_local_trials=trials)[1]

    starts = Counter(tuple(sorted(start())) for _ in range(draws))
    ends = [KMeans(3, init=data[list(each)], n_init=1, tol=0).fit(data).inertia_ for each in starts]
    ends = np.repeat(ends, list(starts.values()))
    odds = landscape.odds(seeding)
    missed = ends > float(odds.optimum) + 1e-6
    assert abs(missed.mean() - float(odds.miss)) < 3.5 * missed.std() / draws**0.5
    assert abs(ends.mean() - float(odds.expected_wcss)) < 3.5 * ends.std() / draws**0.5


def test_starts_that_end_with_an_empty_cluster_count_in_the_odds():
    result = run("landscape", "--points", "0, 0, 0, 1, -1", "--json").json
    assert result["empty_endings"][0]["wcss"] == "2"
    assert result["seedings"]["random"]["miss"] == "3/10"


def test_huge_coordinates_do_not_overflow():
    result = run("landscape", "--points", "(0,0) (0,1e20) (3e20,0) (3e20,1e20)", "--json").json
    assert [f["wcss"] for f in result["fixed_points"]] == [str(10**40), str(9 * 10**40)]


@pytest.mark.parametrize(
    "arguments",
    [
        ("--points", "(0,0) (0,1) (3,0) (3,1)", "--fix", "(1.5,0)"),
        ("--points", "0, 4, 7, 12", "--fix", "1"),
        ("--rectangle",),
    ],
)
def test_reports(arguments):
    for name in ("r.pdf", "r.md", "r.html"):
        run("landscape", *arguments, "--restarts", 2, "--out", name)
    assert "Seeding" in "".join(pages_of("r.pdf"))
    assert Path("r.html").read_text().count("<svg") == len(list(Path().glob("r-*.svg"))) > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--points", " ".join(map(str, range(18))), "-k", 3), "The limit is 1,000,000"),
        (("--points", "1, 1, 2", "-k", 3), "different points"),
        (("--points", "1, 2, 3", "-k", 3, "--fix", "1"), "--fix needs"),
        (("--points", "1, 2, 3", "--restarts", 0), "restarts"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal("landscape", *arguments)


def test_restarts_are_refused_where_the_exact_odds_would_be_enormous():
    rng = Random(1)
    points = " ".join(f"({rng.getrandbits(180)},{rng.getrandbits(180)})" for _ in range(9))
    arguments = ("landscape", "--points", points, "-k", 3, "--restarts")
    assert "Too many restarts for exact odds" in refusal(*arguments, 100)
    odds = run(*arguments, 2, "--json").json["seedings"]["random"]
    assert Fraction(odds["restarts"]["miss"]) == Fraction(odds["miss"]) ** 2 > 0


def awkward(seed):
    """Ties and duplicates, which an offset in the last of many digits may break."""
    rng = Random(seed)
    scale, dim = rng.choice((1, 10**30)), rng.randint(1, 4)
    return tuple(
        tuple(Fraction(rng.randrange(3) * scale + rng.randrange(2), 10) for _ in range(dim))
        for _ in range(6)
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_search_agrees_with_whole_runs(seed):
    points = awkward(seed)
    k = min(2 + seed % 2, len(set(points)))
    landscape = Landscape(points, k)
    for start in landscape.starts:
        last, end = landscape.run_from(start).last, landscape.end(start)
        assert (end.labels, end.wcss) == (by_first_appearance(last.labels), last.wcss)
    fixed = {
        (step.wcss, by_first_appearance(labels))
        for labels in product(range(1, k + 1), repeat=len(points))
        if len(set(labels)) == k and (step := Run(Problem(points, labels=labels))[1]).repeated
    }
    assert [(split.wcss, split.labels) for split in landscape.splits] == sorted(fixed)


def test_many_fixed_points_are_summed_up():
    # Every split of a simplex's corners is fixed, with a WCSS of 5.
    corners = " ".join(str(tuple(int(i == j) for j in range(7))) for i in range(7))
    result = run("landscape", "--points", corners, "--json", "--out", "r.md").json
    assert len(result["fixed_points"]) == 63
    starts = sum(len(each["starts"]) for each in result["fixed_points"][20:])
    report = " ".join(Path("r.md").read_text().split())
    assert "There are 63, and these are the best 20." in report
    assert f"43 more, with a WCSS from $5$ to $5$. Of the starts, {starts} end there." in report
    assert "| 20 |" in report and "| 21 |" not in report


def test_real_data_keep_their_names_and_get_decimals():
    rows = "State,Murder,Assault\nAlabama,13.2,236\nAlaska,10,263\nArizona,8.1,294\nIowa,2.2,56\n"
    Path("d.csv").write_text(rows + "Maine,2.1,83\n*Ohio*,7.3,120\n")
    run("landscape", "--data", "d.csv", "--restarts", 100, "--out", "r.md")
    report = Path("r.md").read_text()
    assert "| Murder | Assault |" in report
    assert "- Alabama, Alaska, Arizona\n- Iowa, Maine, \\*Ohio\\*" in report
    assert "WCSS of $3780.31$" in report


def test_a_tiny_chance_is_printed_as_a_power_of_ten():
    run("landscape", "--points", "(0,0) (0,1) (3,0) (3,1)", "--restarts", 100, "--out", "r.md")
    assert r"| random | $\approx 1.94 \times 10^{-48}$ |" in Path("r.md").read_text()

import ast
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from srmquiz import UserError, generate, grade, hclust, landscape, solve
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.keyfile import read_key

EXAMPLE = Path(__file__).parents[2] / "examples/lecture.ipynb"
MARKUP = "<b>$1*$"
FRAME = pd.DataFrame({MARKUP: [0, 2, 3, 10]}, [MARKUP, "Q", "R", "S"])
MAKERS = {
    "run": lambda: solve(FRAME, [0, 3]).under(Rules(cap=1)),
    "tree": lambda: hclust(FRAME, cut=2),
    "landscape": lambda: landscape(FRAME, fix=1),
    "quiz": lambda: generate(1, "dendrogram", seed=1, title=MARKUP),
    "results": lambda: grade(generate(1, "cap", seed=1, title=MARKUP), {"1": MARKUP}),
}


@pytest.mark.parametrize("name", MAKERS)
def test_a_result_displays_by_itself_and_keeps_text_as_text(name):
    result = MAKERS[name]()
    html = result._repr_html_()
    assert "&lt;b&gt;$1*$" in html
    assert ("<table" if name == "results" else '<img src="data:image/svg') in html
    assert not re.search(r"<(b|script|style|link|svg)\b| id=", html)
    assert re.fullmatch(rf"<{name.title()}.{{10,75}}>", repr(result))
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_a_quiz_shows_its_answers_only_when_asked():
    quiz = generate(1, "wcss", seed=424242, style="typed", versions=2)
    assert "solutions" in quiz.show("B", answers=True)._repr_html_().partition("</h3>")[0]
    key = f"<strong>{quiz.versions[0].parts[0].answer}</strong>"
    assert key in quiz.show(answers=True)._repr_html_()
    assert not re.search(f"{re.escape(key)}|424242", quiz._repr_html_() + repr(quiz))
    with pytest.raises(UserError, match="Unknown version"):
        quiz.show("C")


def test_a_quiz_equals_its_key(tmp_path):
    quiz = generate(1, "cap", seed=1, out=tmp_path, formats=["json"])
    assert read_key(next(tmp_path.rglob("key.json"))) == quiz != generate(1, "cap", seed=2)


def test_a_long_quiz_shows_its_first_questions():
    html = generate(21, "wcss", seed=1, difficulty="easy")._repr_html_()
    assert ("Question 20" in html, "Question 21" in html, "first 20" in html) == (True, False, True)


def test_a_large_run_is_abridged_and_saved_whole(tmp_path):
    points = np.random.default_rng(1).integers(0, 1000, (600, 2))
    run = solve(points, points[:8], cap=12)
    html = run._repr_html_()
    assert len(html) < 1_000_000
    assert all(each in html for each in ("abridged", "Summary", "<img"))
    run.save(tmp_path / "run.md")
    assert (tmp_path / "run.md").read_text("utf-8").count("**Iteration ") == run.last.number


def test_a_large_class_is_abridged(tmp_path):
    rows = [f"s{n},{'ABCDE'[n % 5]}" for n in range(200)]
    (tmp_path / "class.csv").write_text("\n".join(["student,1", *rows]))
    html = grade(generate(1, "cap", seed=1), tmp_path / "class.csv")._repr_html_()
    assert html.count("<tr>") < 50
    assert all(each in html for each in ("200 students", "abridged", "<img", "Commonest"))


def test_the_example_runs_cell_by_cell():
    cells = [c for c in json.loads(EXAMPLE.read_text("utf-8"))["cells"] if c["cell_type"] == "code"]
    names = {}
    for cell in cells:
        assert cell["outputs"] == []
        *statements, last = ast.parse("".join(cell["source"])).body
        exec(compile(ast.Module(statements, []), EXAMPLE.name, "exec"), names)
        assert "<table" in eval(ast.unparse(last), names)._repr_html_()
    assert names["run"].last.labels == (1, 1, 1, 2, 2, 2)


def test_a_landscape_has_the_documented_attributes():
    found = landscape([(0, 0), (0, 2), (3, 0), (3, 2)], restarts=2)
    best, other = found.fixed_points
    assert (best.labels, best.centers, best.wcss) == ((1, 1, 2, 2), ((0, 1), (3, 1)), 4)
    assert (found.optimum.centers, other.wcss) == (best.centers, 9)
    assert found.restarted["random"].miss == found.odds["random"].miss ** 2 > 0

"""The class report, feedback and what the terminal shows."""

import json
from collections import Counter
from pathlib import Path

import numpy
import pytest

import srmquiz
from small_class import deciding, graded, hand_in, quiz
from srmquiz.course.outputs.analysis import Analysis
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.render.markdown import plain
from srmquiz.subjects import load_marker
from support import pages_of, read_rows, run, snapshot, write_rows


def typed(part, stored):
    return part.answer_kind.typed(part.answer_kind.restore(stored))


@pytest.fixture(autouse=True)
def two_students(in_a_scratch_folder):
    hand_in()


def test_a_small_class_is_told_why_statistics_are_missing():
    graded("--out", "out")
    text = " ".join(" ".join(pages_of("out/report.pdf")).split())
    assert "histogram is left out: it needs 5" in text
    assert "strong students from weak is left out: it needs 20" in text


def test_the_terminal_explains_a_wrong_answer():
    part = quiz().versions[0].parts[0]
    wrong = part.mistaken[0]
    Path("cy.txt").write_text(f"1. {typed(part, wrong.value)}")
    text = " ".join(run("grade", "key.json", "cy.txt").out.split())
    assert plain(wrong.diagnosis) in text


HOSTILE = ["=1+1", '#import "x"', "<script>", "../x", "$x$ *y* | z", "@a\x1b[31m", "李\U00013080"]


def test_users_text_stays_text_in_every_output():
    title = '#import "x" <script> $1 *'
    write_rows(Path("class.csv"), [["student", "name"], *([text, text] for text in HOSTILE)])
    run(
        "generate",
        "-n",
        1,
        "--name",
        "q",
        "--title",
        title,
        "--roster",
        "class.csv",
        "--format",
        "pdf,md,html,selftest",
    )
    write_rows(Path("r.csv"), [["student", "1"], *([text, text] for text in HOSTILE)])
    before = set(snapshot(Path()))
    outcome = run("grade", "answer_keys/q", "r.csv", "--out", "out")
    assert "\x1b" not in outcome.out + outcome.err
    assert all(path.parts[0] == "out" for path in set(snapshot(Path())) - before)
    assert len(list(Path("out/feedback").iterdir())) == len(HOSTILE)
    for path in Path().rglob("*.csv"):
        if path.parent.name:
            assert not any(
                cell.startswith(tuple("=+-@")) for row in read_rows(path) for cell in row
            )
    for version, name in zip("ABCDE", HOSTILE, strict=False):
        assert name in pages_of(f"quizzes/q/quiz-{version}.pdf")[0]
        assert f"{title} Code" in plain(
            markdown := Path(f"quizzes/q/quiz-{version}.md").read_text()
        )
        assert f"Name: {name} ID" in plain(markdown)
        assert Path(f"quizzes/q/quiz-{version}.html").read_text().count("<script>") == 1
    assert '#import "x"' in pages_of("out/feedback/import_x.pdf")[0]
    # The guard on a cell comes off again when the file is read back.
    decided = [[*row[:4], "1"] for row in read_rows(Path("out/review.csv"))[1:]]
    result = run("grade", "answer_keys/q", "r.csv", "--json", *deciding(*decided)).json
    assert [(s["id"], s["score"]) for s in result["students"]] == [(text, 1) for text in HOSTILE]


@pytest.mark.parametrize("style", ["choice", "typed"])
def test_the_report_recovers_a_simulated_classs_mistakes(style):
    habits = ["total-for-max"] * 60 + ["term-left-out"] * 40 + ["factor-two"] * 20
    made = srmquiz.generate(12, ["movement", "wcss"], seed=3, versions=4, style=style)

    def is_only(choice, habit):
        return choice.mistakes == (habit,) and not choice.rivals

    def answer(part, habit):
        if style == "choice":
            return next((c.letter for c in part.choices if is_only(c, habit)), part.answer)
        givers = Counter(typed(part, wrong.value) for wrong in part.mistaken)
        own = (typed(part, wrong.value) for wrong in part.mistaken if wrong.mistake == habit)
        return next((text for text in own if givers[text] == 1), part.answer)

    rows = [["student", "version", *(part.id for part in made.versions[0].parts)]]
    for number, habit in enumerate(habits):
        version = made.versions[number % 4]
        rows.append([number, version.id, *(answer(part, habit) for part in version.parts)])
    Path("key.json").write_bytes(encode_key(made))
    analysis = Analysis(srmquiz.grade(made, write_rows(Path("r.csv"), rows)), load_marker())
    keys = {version.id: [part.answer for part in version.parts] for version in made.versions}
    erring = [habits[number] for number, version, *given in rows[1:] if given != keys[version]]
    assert {habit.mistake: habit.students for habit in analysis.habits} == Counter(erring)
    assert len(set(erring)) > 1
    assert sum(map(int, analysis.histogram.series[0].values)) == 120
    assert [row.students for row in analysis.by_version.means] == [30] * 4
    result = json.loads(graded("--out", "out").out)
    first = [student["parts"][0]["marks"] for student in result["students"]]
    assert analysis.items[0].difficulty * 120 == sum(first)
    text = " ".join(pages_of("out/report.pdf"))
    assert all(word in text for word in (*erring, "Tells apart", "Give or take"))


def test_discrimination_is_the_correlation_with_the_rest():
    made = srmquiz.generate(3, "wcss", seed=2)
    right = numpy.random.default_rng(1).integers(2, size=(30, 3))
    parts = made.versions[0].parts
    rows = [
        [n, *(p.answer if ok else "AB"[p.answer == "A"] for p, ok in zip(parts, row, strict=True))]
        for n, row in enumerate(right)
    ]
    analysis = Analysis(
        srmquiz.grade(made, write_rows(Path("r.csv"), [["student", 1, 2, 3], *rows])), load_marker()
    )
    expected = numpy.corrcoef(right[:, 0], right[:, 1:].sum(axis=1))[0, 1]
    assert (analysis.items[0].discrimination * 10**9).__floor__() / 10**9 == pytest.approx(expected)


def test_a_question_counts_under_the_topic_that_each_student_had():
    run("generate", "-n1", "--seed=1", "--topic=cap", "--versions=2", "--name=q", "--format=json")
    run("replace", "answer_keys/q", 1, "--version=B", "--topic=wcss")
    made = read_key(Path("answer_keys/q"))
    right, other = (version.parts[0].answer for version in made.versions)
    rows = [["student", "version", 1], ["a", "A", right], ["b", "B", "AB"[other == "A"]]]
    analysis = Analysis(srmquiz.grade(made, write_rows(Path("r.csv"), rows)), load_marker())
    assert [(each.topic, each.earned) for each in analysis.topics] == [("wcss", 0), ("cap", 1)]
    assert analysis.items[0].topics == ["cap", "wcss"]

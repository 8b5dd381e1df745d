"""Reviews, overrides, gradebooks and reports."""

import json
from functools import cache
from pathlib import Path

import numpy
import pytest

import srmquiz
from srmquiz.classes.analysis import Analysis
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.quiz.values import as_typed, restore
from srmquiz.render.markdown import plain
from support import pages_of, read_rows, refusal, run, snapshot, write_rows

OVERRIDES = ["student", "version", "part", "action", "value"]


@cache
def quiz():
    return srmquiz.generate(3, "wcss", seed=2, style="typed")


@pytest.fixture
def two_students():
    Path("key.json").write_bytes(encode_key(quiz()))
    one, two, three = (part.answer for part in quiz().versions[0].parts)
    write_rows(
        Path("r.csv"),
        [["student", "1", "2", "3"], ["ann", one, "about a dozen", "1/3"], ["bo", one, two, three]],
    )


def graded(*more):
    return run("grade", "key.json", "r.csv", "--json", "--no-feedback", *more)


def totals(outcome):
    return [(s["score"], s["out_of"], s["provisional"]) for s in outcome.json["students"]]


def deciding(*rows):
    return "--overrides", write_rows(Path("o.csv"), [OVERRIDES, *rows])


def test_a_review_is_settled_and_its_edits_survive(two_students):
    review = Path("out/review.csv")
    assert totals(graded("--out", "out")) == [(1, 3, True), (3, 3, False)]
    assert [row[-1] for row in read_rows(Path("out/moodle.csv"))[1:]] == ["", "3"]
    header, row = read_rows(review)
    assert row[:7] == ["ann", "A", "2", "marks", "", "1", "about a dozen"]
    assert totals(graded("--overrides", review))[0] == (1, 3, True)
    edited = write_rows(review, [header, [*row[:4], "0,5", *row[5:]]], delimiter=";").read_bytes()
    assert "decisions that were not used" in graded("--out", "out").err
    assert totals(graded("--out", "out", "--overrides", review))[0] == (1.5, 3, False)
    assert review.read_bytes() == edited
    assert read_rows(Path("out/scores.csv"))[1] == [
        "ann",
        "",
        "A",
        "1.5",
        "3",
        "final",
        "1",
        "0.5",
        "0",
    ]


def test_accepting_an_answer_and_dropping_a_question(two_students):
    outcome = graded(*deciding(["", "", "3", "accept", "0.333"], ["", "", "Q2", "drop", ""]))
    assert totals(outcome) == [(2, 2, False), (2, 2, False)]
    assert [part["status"] for part in outcome.json["students"][0]["parts"]] == [
        "correct",
        "overridden",
        "overridden",
    ]


def test_an_accepted_answer_that_nobody_gave_is_reported(two_students):
    rows = ["", "", "3", "accept", "0.333"], ["", "", "3", "accept", "33 3"]
    warnings = graded(*deciding(*rows)).json["warnings"]
    assert len(warnings) == 1
    assert "row 3: nobody answered '33 3' to part 3" in warnings[0]


def test_thirds_of_a_mark_add_up_exactly(two_students):
    assert totals(graded(*deciding(*(["ann", "", part, "marks", "1/3"] for part in "123"))))[0] == (
        1,
        3,
        False,
    )


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["ann", "", "2", "marks", "2"]], "from 0 to 1"),
        ([["cy", "", "2", "marks", "1"]], "'cy'"),
        ([["", "", "9", "drop", ""]], "no part '9'"),
        ([["", "B", "1", "accept", "1"]], "no version 'B'"),
        ([["", "", "1", "acept", "1"]], "Did you mean 'accept'"),
        ([["ann", "", "2", "marks", "1"], ["ann", "", "2", "marks", "0"]], "other marks"),
    ],
)
def test_bad_overrides(two_students, rows, cause):
    assert cause in refusal("grade", "key.json", "r.csv", *deciding(*rows))


def test_an_input_file_is_never_written_over(two_students):
    before = Path("r.csv").rename("scores.csv").read_bytes()
    assert "input files" in refusal(
        "grade", "key.json", "scores.csv", "--out", ".", "--no-feedback"
    )
    assert Path("scores.csv").read_bytes() == before


def test_a_small_class_is_told_why_statistics_are_missing(two_students):
    graded("--out", "out")
    text = " ".join(" ".join(pages_of("out/report.pdf")).split())
    assert "histogram is left out: it needs 5" in text
    assert "Discrimination is left out: it needs 20" in text


def test_the_terminal_explains_a_wrong_answer(two_students):
    part = quiz().versions[0].parts[0]
    wrong = part.mistaken[0]
    Path("cy.txt").write_text(f"1. {as_typed(part, restore(part, wrong.value))}")
    text = " ".join(run("grade", "key.json", "cy.txt").out.split())
    assert plain(wrong.diagnosis) in text


def test_gradebooks_from_a_canvas_roster():
    roster = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (77)"],
        ["    Points Possible", "", "", "", "", "10"],
        ["Lee, Ann", "5501", "00731", "ann@example.org", "S1", ""],
        ["Li, Bo", "5502", "00842", "bo@example.org", "S1", ""],
        ["Student, Test", "5599", "", "abc123", "S1", ""],
    ]
    run(
        "generate",
        "-n",
        1,
        "--name",
        "q",
        "--format",
        "json",
        "--title",
        "Final Score quiz",
        "--roster",
        write_rows(Path("class.csv"), roster),
    )
    answer = read_key(Path("answer_keys/q")).versions[0].parts[0].answer
    write_rows(
        Path("r.csv"),
        [
            ["Email Address", "version", "1"],
            ["ANN@example.org", "", answer],
            ["x@example.org", "A", answer],
        ],
    )
    run("grade", "answer_keys/q", "r.csv", "--out", "out")
    assert read_rows(Path("out/canvas.csv")) == [
        [*roster[0][:5], "Fin. Score quiz"],
        ["Points Possible", "", "", "", "", "1"],
        [*roster[2][:5], "1"],
        [*roster[3][:5], ""],
    ]
    assert [row[0] for row in read_rows(Path("out/moodle.csv"))[1:]] == ["00731", "00842"]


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
        assert f"{title} Quiz" in plain(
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
    habits = ["total-for-max"] * 60 + ["unsquared-wcss"] * 40 + ["factor-two"] * 20
    made = srmquiz.generate(8, ["movement", "wcss"], seed=3, versions=4, style=style)

    def answer(part, habit):
        if style == "choice":
            return next((c.letter for c in part.choices if habit in c.mistakes), part.answer)
        values = (wrong.value for wrong in part.mistaken if wrong.mistake == habit)
        return as_typed(part, restore(part, next(values, part.value)))

    rows = [["student", "version", *(part.id for part in made.versions[0].parts)]]
    for number, habit in enumerate(habits):
        version = made.versions[number % 4]
        rows.append([number, version.id, *(answer(part, habit) for part in version.parts)])
    Path("key.json").write_bytes(encode_key(made))
    analysis = Analysis(srmquiz.grade(made, write_rows(Path("r.csv"), rows)))
    assert {habit.mistake for habit in analysis.habits[:3]} == set(habits)
    assert all(0.7 * habits.count(h.mistake) <= h.students <= 120 for h in analysis.habits[:3])
    assert sum(map(int, analysis.histogram.series[0].values)) == 120
    assert [row[1] for row in analysis.comparison] == [30] * 4
    result = json.loads(graded("--out", "out").out)
    first = [student["parts"][0]["marks"] for student in result["students"]]
    assert analysis.items[0].difficulty * 120 == sum(first)
    text = " ".join(pages_of("out/report.pdf"))
    assert all(word in text for word in (*habits, "Discrimination", "Standard error"))


def test_discrimination_is_the_correlation_with_the_rest():
    made = srmquiz.generate(3, "wcss", seed=2)
    right = numpy.random.default_rng(1).integers(2, size=(30, 3))
    parts = made.versions[0].parts
    rows = [
        [n, *(p.answer if ok else "AB"[p.answer == "A"] for p, ok in zip(parts, row, strict=True))]
        for n, row in enumerate(right)
    ]
    analysis = Analysis(
        srmquiz.grade(made, write_rows(Path("r.csv"), [["student", 1, 2, 3], *rows]))
    )
    expected = numpy.corrcoef(right[:, 0], right[:, 1:].sum(axis=1))[0, 1]
    assert (analysis.items[0].discrimination * 10**9).__floor__() / 10**9 == pytest.approx(expected)


def test_marks_for_an_absent_student_are_not_dropped_in_silence(two_students):
    roster = write_rows(Path("class.csv"), [["id"], ["ann"], ["bo"], ["cy"]])
    outcome = graded("--roster", roster, *deciding(["cy", "", "1", "marks", "1"]))
    assert outcome.json["warnings"] == ["o.csv, row 2 was not used: 'cy' is absent."]


def test_grading_again_leaves_no_outdated_feedback_to_hand_out(two_students):
    run("grade", "key.json", "r.csv", "--out", "res")
    Path("r.csv").write_text(Path("r.csv").read_text().replace("bo,", "bob,"))
    run("grade", "key.json", "r.csv", "--out", "res")
    assert sorted(path.as_posix() for path in Path("res").glob("*/*.pdf")) == [
        "res/feedback/ann.pdf",
        "res/feedback/bob.pdf",
        "res/old-feedback/bo.pdf",
    ]

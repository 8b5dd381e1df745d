"""What the terminal and the report lead with, and that both account for what they leave out."""

import shlex
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import srmquiz
from small_class import deciding, graded, hand_in
from srmquiz.course.inputs.evidence import Submission
from srmquiz.course.inputs.response_files import Responses
from srmquiz.course.marking.grader import grade_class
from srmquiz.course.outputs.analysis import Analysis
from srmquiz.course.outputs.reports import class_report
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.quiz.model import Student
from srmquiz.render.pdf import pdf
from srmquiz.subjects import load_marker
from support import pages_of, read_rows, run, write_rows

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def sit(made, versions, answer=lambda number, part: part.answer):
    """Student s0 sits the first of `versions`, and so on."""
    Path("key.json").write_bytes(encode_key(made))
    rows = [["student", "version", "quiz", *(part.id for part in made.versions[0].parts)]]
    for number, index in enumerate(versions):
        version = made.versions[index]
        given = (answer(number, part) for part in version.parts)
        rows.append([f"s{number}", version.id, made.quiz, *given])
    return srmquiz.grade(made, write_rows(Path("r.csv"), rows))


def report_of(results):
    Path("report.pdf").write_bytes(pdf(class_report(results, load_marker())))
    return " ".join(" ".join(pages_of("report.pdf")).split())


def any_letter(number, part):
    return part.letters[number % len(part.letters)]


def test_the_terminal_is_brief_for_a_large_class_and_the_report_is_whole():
    made = srmquiz.generate(2, "wcss", seed=2)
    sit(made, [0] * 90, lambda number, part: "dunno" if part.id == "2" else part.answer)
    write_rows(Path("class.csv"), [["student"], *([f"s{number}"] for number in range(120))])
    outcome = run(
        "grade", "key.json", "r.csv", "--roster", "class.csv", "--out", "out", "--no-feedback"
    )
    assert outcome.err.startswith("Needs your attention")
    assert len(outcome.err.splitlines()) < 25
    for words in ("review: 90 (90 in part 2)", "and 85 more", "Absent: 30", "and 10 more"):
        assert words in outcome.err
    assert outcome.out.startswith("Student")
    assert "120 students: 0 with a final score, 90 provisional, 30 absent." in outcome.out
    pages = pages_of("out/report.pdf")
    assert f"Class report · Quiz {made.quiz}" in pages[0]
    assert pages[0].index("Needs your attention") < pages[0].index("What to teach again")
    assert " ".join(pages).count("dunno") == 90
    assert "s119" in pages[-1]


def test_the_next_command_runs_as_printed():
    hand_in()
    command = graded("--out", "my results").err.split("and run: ")[1].splitlines()[0]
    header, row = read_rows(Path("my results/review.csv"))
    row[header.index("value")] = "1"
    write_rows(Path("my results/review.csv"), [header, row])
    assert "Needs your attention" not in run(*shlex.split(command)[1:]).err
    assert "provisional" not in Path("my results/scores.csv").read_text()


def test_every_mistake_is_listed_in_words():
    made = srmquiz.generate(10, seed=3)
    results = sit(made, [0] * 15, any_letter)
    habits, text = Analysis(results, load_marker()).habits, report_of(results)
    assert len(habits) > 12
    assert all(made.mistakes[habit.mistake] in text.replace("’", "'") for habit in habits)
    assert "Assigning and updating" in text
    assert "assign-update" not in text
    printed = run("grade", "key.json", "r.csv").out
    assert f"{made.mistakes[habits[0].mistake]} ({habits[0].mistake})" in printed
    assert f"and {len(habits) - 5} more" in printed


def test_a_version_with_one_student_is_shown():
    results = sit(srmquiz.generate(1, "wcss", seed=2, versions=2), [0] * 6 + [1])
    versions = Analysis(results, load_marker()).by_version
    assert [(each.students, each.error) for each in versions.means] == [(6, 0), (1, None)]
    assert [row.chosen[row.key] for row in versions.options] == [6, 1]


def test_of_many_versions_the_small_ones_are_counted():
    results = sit(srmquiz.generate(2, "wcss", seed=2, versions=14), [0] * 4 + [*range(14)])
    text = report_of(results)
    assert "Left out: 13 final scores on 13 versions" in text
    assert "Left out: 26 answers" in text


def test_a_penalty_says_nothing_about_questions_or_versions():
    results = sit(srmquiz.generate(3, "wcss", seed=2, versions=2), [0, 1] * 11, any_letter)
    best = max(results.scripts, key=lambda script: script.score)
    scripts = [replace(s, adjustment=Fraction(-1)) if s is best else s for s in results.scripts]
    before = Analysis(results, load_marker())
    after = Analysis(replace(results, scripts=scripts), load_marker())
    assert sum(after.scores) == sum(before.scores) - 1
    assert (after.items, after.by_version.means) == (before.items, before.by_version.means)


def test_own_questions_have_their_own_letters_and_no_mistakes():
    Path("q.toml").write_text(
        '[[questions]]\ntext = "Which?"\noptions = ["a", "b", "c", "d", "e", "f"]\nanswer = "F"\n'
        '[[questions]]\ntext = "True?"\noptions = ["yes", "no"]\nanswer = "A"\n'
    )
    run("generate", "q.toml", "--name", "q", "--format", "md")
    results = sit(read_key(Path("answer_keys/q/key.json")), [0] * 6, any_letter)
    options = Analysis(results, load_marker()).by_version.options
    assert [row.chosen for row in options] == [dict.fromkeys("ABCDEF", 1), {"A": 3, "B": 3}]
    text = report_of(results)
    assert "8 wrong answers" in text
    assert "Your own questions have no usual mistakes" in text


def test_options_go_by_each_parts_own_version():
    made = srmquiz.generate(2, "wcss", seed=2, versions=2)

    def online(who, answers, versions):
        return Submission("m.csv", Student(who), "", "", answers, versions=versions)

    handed_in = [
        online("ann", {"1": "A", "2": "B"}, {"1": "A", "2": "B"}),
        online("bo", {"1": "C", "2": "B"}, {"1": "B", "2": "B"}),
        online("not shown 2", {"1": "A"}, {"1": "A"}),
        online("unknown 2", {"1": "D", "2": ""}, {"1": "A"}),
    ]
    results = grade_class(made, load_marker(), Responses(handed_in))
    versions = Analysis(results, load_marker()).by_version
    chosen = {
        (row.part, row.version): "".join(letter * count for letter, count in row.chosen.items())
        for row in versions.options
    }
    assert chosen == {("1", "A"): "AAD", ("1", "B"): "C", ("2", "B"): "BB"}
    assert [(each.version, each.students) for each in versions.means] == [("B", 1)]
    text = report_of(results)
    assert "Left out: 3 students whose questions" in text
    assert "Left out: 1 answer to questions whose version is unknown" in text


def test_the_excused_need_no_attention_and_are_in_no_statistic():
    hand_in()
    write_rows(Path("class.csv"), [["student"], ["ann"], ["bo"], ["cy"]])
    excusals = deciding(["ann", "", "", "excuse", ""], ["cy", "", "", "excuse", ""])
    outcome = run("grade", "key.json", "r.csv", "--roster", "class.csv", "--out", "out", *excusals)
    assert "attention" not in outcome.err
    assert outcome.out.count("excused") == 2
    text = " ".join(pages_of("out/report.pdf")[0].split())
    assert "3 students: 1 with a final score, 2 excused. Final scores out of 3: mean 3," in text


def test_a_few_students_mistakes_are_listed_one_by_one():
    made = srmquiz.generate(1, "movement", seed=2)
    choice = next(
        c for c in made.versions[0].parts[0].choices if c.mistake in made.mistakes.keys() - {"slip"}
    )
    sit(made, [0] * 6, lambda number, part: choice.letter)
    lines = run("grade", "key.json", "r.csv").out.splitlines()
    assert made.mistakes[choice.mistake] in next(x for x in lines if x.startswith("s5, part 1"))

"""Papers that aim at a mistake, by name or from results."""

import csv
from collections import Counter
from pathlib import Path

import pytest

from srmquiz.quiz.keyfile import read_key
from support import refusal, run

PLANTED = {"1": "max-for-total", "2": "max-for-total", "3": "tie-reversed", "4": None}


def made(*arguments, name="q", formats="json"):
    outcome = run("generate", *arguments, "--name", name, "--format", formats)
    return read_key(Path("answer_keys", name)), " ".join(outcome.out.split())


def inviting(version, mistake):
    """How many parts would be marked as showing it."""
    return sum(
        mistake in [each.mistake for each in (p.choices if p.style == "choice" else p.mistaken)]
        for p in version.parts
    )


def graded(quiz, name, habits):
    def answer(part, mistake):
        return next((c.letter for c in part.choices if c.mistake == mistake), part.answer)

    with Path("answers.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["student", *(part.id for part in quiz.versions[0].parts)])
        for version in (each for each in quiz.versions if each.student in habits):
            rows.writerow(
                [version.student, *(answer(p, habits[version.student]) for p in version.parts)]
            )
    return run("grade", f"answer_keys/{name}", "answers.csv", "--out", f"results-{name}", "--json")


@pytest.fixture
def results():
    """Student 5 is absent. The later roster knows them all by email alone."""
    people = [(n, f"Name{'abcde'[n - 1]}", f"s{n}@example.edu") for n in range(1, 6)]
    Path("ids.csv").write_text("id,name,email\n" + "".join(f"{a},{b},{c}\n" for a, b, c in people))
    Path("emails.csv").write_text("email\n" + "".join(f"{c}\n" for *_, c in people))
    aims = ("--mistake", "max-for-total", "--mistake", "tie-reversed")
    graded(made(*aims, "-n", 6, "--roster", "ids.csv", name="first")[0], "first", PLANTED)
    return "results-first"


@pytest.mark.parametrize("style", ["choice", "typed"])
@pytest.mark.parametrize("mistake", ["stale-centers", "tie-reversed", "can-cycle", "hit-for-miss"])
def test_every_question_invites_the_mistake(mistake, style):
    quiz, _ = made("--mistake", mistake, "-n", 3, "--versions", 2, "--style", style)
    assert [inviting(version, mistake) for version in quiz.versions] == [3, 3]


def test_the_key_is_spread_over_the_places_that_a_smaller_option_leaves():
    quiz, _ = made("--mistake", "max-for-total", "--topic", "movement", "-n", 4, "--versions", 30)
    letters = Counter(part.answer for version in quiz.versions for part in version.parts)
    assert all(18 <= letters[letter] <= 42 for letter in "BCDE")


def test_a_mistake_that_would_point_to_the_key_is_typed():
    quiz, said = made("--mistake", "squared-move", "--topic", "movement", "-n", 2)
    assert inviting(quiz.versions[0], "squared-move") == 2
    assert {part.style for part in quiz.versions[0].parts} == {"typed"}
    assert "are typed" in said


def test_only_the_instructor_is_told():
    quiz, said = made("--mistake", "Tie_Reversed", "-n", 1, formats="md")
    paper = Path("quizzes/q/quiz.md").read_text()
    assert quiz.mistakes["tie-reversed"] in said
    assert quiz.mistakes["tie-reversed"] not in paper and "tie-reversed" not in paper


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--mistake", "max-for-totl"), "Did you mean 'max-for-total'"),
        (("--mistake", "mean-move"), "retired"),
        (("--mistake", "slip"), "Unknown mistake"),
        (("--mistake", "tie-reversed", "--topic", "cap"), "No question"),
        (("--mistake", "tie-reversed", "--mistake", "manhattan", "-n", 1), "Raise -n"),
        (("--mistake", "tie-reversed", "--weak"), "one way"),
        (("--weak-from", "."), "grade --out"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal("generate", *arguments)


def test_the_names_are_listed_without_the_retired():
    listed = {each["name"]: each for each in run("topics", "--mistakes", "--json").json}
    assert listed["tie-reversed"]["topic"] == "ties" and "mean-move" not in listed
    assert "max-for-total" in run("topics", "--mistakes").out


def test_a_quiz_file_names_a_mistake():
    Path("q.toml").write_text('[[questions]]\ntopic = "all"\nmistake = "tie-reversed"\ncount = 2')
    assert inviting(made("q.toml")[0].versions[0], "tie-reversed") == 2


def test_shared_versions_aim_at_the_class(results):
    quiz, _ = made("--weak-from", results, "-n", 3, "--roster", "ids.csv", "--versions", 2)
    for version in quiz.versions:
        assert (inviting(version, "max-for-total"), inviting(version, "tie-reversed")) == (2, 1)


def test_each_student_has_their_own_aim_through_replace_extend_export_and_grade(results):
    def aims():
        versions = read_key(Path("answer_keys/q")).versions
        return [(inviting(v, "max-for-total"), inviting(v, "tie-reversed")) for v in versions]

    first, said = made("--weak-from", results, "-n", 2, "--roster", "emails.csv")
    expected = [(2, 0), (2, 0), (0, 2), (1, 1), (1, 1)]
    assert aims() == expected and "on 3 papers" in said
    run("replace", "answer_keys/q", 1)
    run("replace", "answer_keys/q", 2, "--version", "C")
    run("generate", "--extend", "answer_keys/q/key.json", "--versions", 1)
    quiz = read_key(Path("answer_keys/q"))
    assert aims() == [*expected, (1, 1)]
    assert {q.stem for q in quiz.versions[2].questions}.isdisjoint(
        q.stem for q in first.versions[2].questions
    )
    run("export", "answer_keys/q", "--format", "sheet,moodle,qti,html")
    graded(quiz, "q", {"s3@example.edu": "tie-reversed"})
    again, _ = made(
        "--weak-from", "results-q", "--weak-from", results, "-n", 1, "--roster", "ids.csv", name="r"
    )
    assert inviting(again.versions[2], "tie-reversed") == 1

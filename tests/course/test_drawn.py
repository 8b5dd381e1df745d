"""Scripts for which a platform drew each question on its own."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from msgspec import structs

import srmquiz
from small_class import grade
from srmquiz.course.inputs.evidence import Evidence, Override, Submission
from srmquiz.course.inputs.response_files import Responses
from srmquiz.course.marking.grader import grade_class
from srmquiz.course.outputs.gradebooks import scores
from srmquiz.course.outputs.results_file import encode_record, read_record, record_of
from srmquiz.course.outputs.reviews import open_reviews
from srmquiz.quiz.keyfile import encode_key
from srmquiz.quiz.model import Student
from srmquiz.subjects import load_marker


@cache
def quiz(count=3, topic="wcss"):
    return srmquiz.generate(count, topic, seed=2, versions=3, style="typed")


def keys(letters, made=None):
    """A dash is a question that was not shown."""
    made = made or quiz()
    shown = (made.version_named(v).questions[i] for i, v in enumerate(letters) if v != "-")
    return {part.id: part.answer for question in shown for part in question.parts}


def online(who, letters, answers=(), made=None, file="m.csv", score=""):
    versions = {str(number): v for number, v in enumerate(letters, 1) if v != "-"}
    given = keys(letters, made) | dict(answers)
    return Submission(file, Student(who), "", "", given, versions=versions, platform_score=score)


def marked(*submissions, rows=(), made=None, after=None):
    overrides = [Override("o.csv", *row) for row in rows]
    earlier = after.evidence if after else Evidence()
    responses = Responses(list(submissions))
    return grade_class(made or quiz(), load_marker(), responses, (), overrides, earlier)


def totals(results):
    return [(script.score, script.out_of) for script in results.scripts]


def said(results):
    return " ".join([*(notice.message for notice in results.problems), *results.warnings])


def test_each_part_is_marked_on_its_own_version():
    results = marked(online("ann", "BAC"), online("bo", "CCC", {"2": keys("AAA")["2"]}))
    assert (totals(results), said(results)) == ([(3, 3), (2, 3)], "")
    students = results.as_json()["students"]
    assert [each["version"] for each in students] == ["mixed", "C"]
    assert [part["version"] for part in students[0]["parts"]] == list("BAC")
    assert [part.version for part in record_of(results, {}).students[0].parts] == list("BAC")
    assert b"ann,,mixed,3,3,final" in scores(results)


def test_a_folder_marks_stored_draws_again():
    Path("out").mkdir()
    Path("key.json").write_bytes(encode_key(quiz()))
    record = record_of(marked(online("ann", "BAC"), online("bo", "A-B")), {})
    Path("out/results.json").write_bytes(encode_record(record))
    assert [each["score"] for each in grade("--out", "out").json["students"]] == [3, 2]
    assert read_record(Path("out/results.json")).students == record.students


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (("", "A", "2", "accept", "999"), [(3, 3), (2, 3)]),
        (("", "A", "2", "drop", ""), [(2, 2), (2, 3)]),
        (("", "B", "2", "marks", "0.5"), [(2, 3), (Fraction(5, 2), 3)]),
        (("ann", "A", "2", "marks", "1"), [(3, 3), (2, 3)]),
    ],
)
def test_an_override_reaches_one_version_of_one_question(row, expected):
    both = online("ann", "BAB", {"2": "999"}), online("bo", "ABA", {"2": "999"})
    results = marked(*both, rows=[row])
    assert (totals(results), said(results)) == (expected, "")
    assert totals(marked(after=results)) == expected


def test_a_review_names_its_parts_version_and_lapses_with_another_draw():
    vague = {"2": "about a dozen"}
    first = marked(online("ann", "BCA", vague))
    (review,) = open_reviews(first)
    assert (review.version, review.key) == ("C", keys("CCC")["2"])
    settled = marked(rows=[("ann", "", "2", "marks", "1")], after=first)
    assert totals(marked(online("ann", "ACB", vague), after=settled)) == [(3, 3)]
    assert marked(online("ann", "BAA", vague), after=settled).scripts[0].provisional


def test_the_same_answers_on_another_draw_are_another_attempt():
    first = marked(online("ann", "ABC"))
    again = marked(online("ann", "BCA", keys("ABC"), file="later.csv"), after=first)
    assert totals(again) == [(0, 3)]
    assert totals(marked(online("ann", "ABC"), after=again)) == [(0, 3)]


def test_a_blank_in_a_later_attempt_is_a_blank():
    first = marked(online("ann", "ABC"))
    again = marked(online("ann", "BCA", {"1": ""}, file="later.csv"), after=first)
    assert again.scripts[0].final_score == 2


def test_the_platforms_word_on_versions_is_not_doubted():
    made = quiz(10)
    copied = [online(str(n), "AAAAAAAAAA", keys("B" * 10, made), made) for n in range(5)]
    results = marked(*copied, made=made)
    assert ({script.status for script in results.scripts}, said(results)) == ({"final"}, "")


def test_a_student_who_was_dealt_a_paper_may_sit_online():
    made = structs.replace(quiz(), roster=(Student("ann"),), deal={"A": ("ann",)})
    results = marked(online("ann", "BCB"), made=made)
    assert (totals(results), said(results)) == ([(3, 3)], "")
    ruled = marked(rows=[("ann", "", "", "version", "A")], made=made, after=results)
    assert totals(ruled) == [(3, 3)]
    assert "was not used: 'ann' sat the quiz on a platform" in said(ruled)


def test_paper_and_online_at_once_wait_until_one_is_graded_alone():
    paper = Submission("r.csv", Student("ann"), "A", "", keys("AAA"))
    both = marked(paper, online("ann", "BCB"))
    assert (both.scripts[0].score, both.scripts[0].status) == (None, "provisional")
    assert "only the submission that should count" in said(both)
    for alone in (paper, online("ann", "BCB")):
        assert marked(alone, after=both).scripts[0].final_score == 3


def test_a_version_that_the_key_lacks_is_not_marked():
    results = marked(structs.replace(online("ann", "ABC"), versions={"1": "A", "2": "Z"}))
    assert results.scripts[0].score is None
    assert "a version that this key lacks" in said(results)


def test_a_question_that_was_not_shown_does_not_count():
    results = marked(online("ann", "B-C", score="1"), rows=[("", "", "2", "marks", "1")])
    assert (totals(results), results.problems) == ([(2, 2)], [])
    assert "did not show question 2 to 'ann'" in said(results)
    assert [part["version"] for part in results.as_json()["students"][0]["parts"]] == [
        "B",
        None,
        "C",
    ]


def test_a_question_of_no_known_version_counts_but_is_not_marked_on_a_guess():
    likely = keys("BBB")["2"]
    results = marked(online("ann", "B-B", {"2": likely}), online("bo", "B-B", {"2": ""}))
    assert [(s.final_score, s.out_of) for s in results.scripts] == [(None, 3), (2, 3)]
    assert [(each.version, each.key) for each in open_reviews(results)] == [("", "")]
    entered = marked(rows=[("ann", "", "2", "answer", likely)], after=results)
    assert entered.scripts[0].provisional
    settled = marked(rows=[("ann", "", "2", "marks", "1")], after=entered)
    assert (marked(after=settled).scripts[0].final_score, said(settled)) == (3, "")


@pytest.mark.parametrize("score", ["2/3", "6667/10000", "667/1000", "67/100"])
def test_rounding_and_overrides_are_no_difference_in_score(score):
    rows = [("ann", "", "2", "marks", "1"), ("", "", "1", "drop", "")]
    assert said(marked(online("ann", "BAC", {"2": "999"}, score=score), rows=rows)) == ""


def test_another_score_is_reported_with_both():
    results = marked(online("ann", "BAC", score="667/1000"), rows=[("", "", "1", "drop", "")])
    assert [(notice.kind, notice.student) for notice in results.problems] == [
        ("platform-score", "ann")
    ]
    assert "3 out of 3 here before your overrides, but 2.00 on the platform" in said(results)


def test_a_platform_that_weighs_questions_alike_is_named_as_the_cause():
    def heavier_first(version):
        first, *rest = version.questions
        parts = (structs.replace(first.parts[0], marks=4),)
        return structs.replace(version, questions=(structs.replace(first, parts=parts), *rest))

    made = structs.replace(quiz(), versions=tuple(map(heavier_first, quiz().versions)))
    results = marked(online("ann", "BAC", {"1": "999"}, score="2/3"), made=made)
    assert "2 out of 6 here, but 4 on the platform" in said(results)
    assert "weigh every question alike" in said(results)

from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import openpyxl
import pytest
from msgspec import structs

import srmquiz
from platform_downloads import (
    MOODLE_HEADINGS,
    Sitting,
    canvas_rows,
    moodle_rows,
    pools_of,
    right_answers,
    without_codes,
)
from srmquiz.course.inputs.downloads.responses import CANVAS_SITE
from srmquiz.course.inputs.response_files import read_responses
from srmquiz.quiz.keyfile import read_key
from srmquiz.quiz.model import restyled
from srmquiz.render.markdown import plain
from support import DATA, MARKER, as_typed, one_of_each, quiz_in_style, refusal, run, write_rows

ROWS = {"moodle": moodle_rows, "qti": canvas_rows}
both = pytest.mark.parametrize("platform", ROWS)


@cache
def small(versions=2, topics=("trace", "wcss", "concepts"), style="choice"):
    return quiz_in_style(srmquiz.generate(len(topics), topics, seed=3, versions=versions), style)


def saved(rows):
    return write_rows(Path("download.csv"), rows, encoding="utf-8-sig")


def graded(rows, *more):
    return run("grade", "key.json", saved(rows), "--json", *more).json


def read(rows, quiz):
    return read_responses([saved(rows)], quiz)


def perfect(name, items):
    return Sitting(name, [(item, right_answers(item)) for item in items])


def statuses(student):
    return {part["id"]: part["status"] for part in student["parts"]}


def an_answer(part, field, turn):
    if field.options:
        return turn % len(field.options)
    values = [part.value, *(wrong.value for wrong in part.mistaken)]
    return as_typed(part, values[turn % len(values)])


def check_round_trip(quiz, platform, has_codes=True, students=8):
    """Between them the students choose every letter, and one leaves every first field blank."""
    pools, rng = pools_of(quiz, platform), Random(1)
    pools = pools if has_codes else [list(map(without_codes, pool)) for pool in pools]
    order = rng.sample(range(len(pools)), len(pools))
    sittings, planted = [], []
    for turn in range(students):
        drawn, expected = [], {}
        for n in order:
            index = rng.randrange(len(quiz.versions))
            question, item = quiz.versions[index].questions[n], pools[n][index]
            pairs = list(zip(question.parts, item.fields, strict=True))
            given = [an_answer(part, field, turn + at) for at, (part, field) in enumerate(pairs)]
            if has_codes and turn == 0:
                given[0] = None
            drawn.append((item, given))
            for part, each in zip(question.parts, given, strict=True):
                expected[part.id] = quiz.versions[index].id, question, part, each
        sittings.append(Sitting(f"s{turn}", drawn))
        planted.append(expected)
    checked, marker = 0, replace(MARKER, descriptions=quiz.mistakes)
    for student, expected in zip(
        graded(ROWS[platform](sittings))["students"], planted, strict=True
    ):
        assert {part["id"] for part in student["parts"]} == set(expected)
        for got in student["parts"]:
            version, question, part, given = expected[got["id"]]
            if not has_codes and not got["version"]:
                assert (platform, got["status"]) == ("qti", "review")
                continue
            text = given or ""
            if isinstance(given, int):
                choice = part.choices[given]
                text = choice.letter if part.style == "choice" else plain(choice.text)
                mark = marker.part(question, restyled(part, "choice"), choice.letter)
            else:
                mark = marker.part(question, part, text)
            assert got["given"] == text
            assert got["version"] == version or (part.is_own and not has_codes)
            if got["status"] == "follow_through":
                assert isinstance(given, str)
                continue
            assert (got["status"], got["mistakes"]) == (mark.status, list(mark.mistakes))
            assert got["diagnosis"] == plain(mark.diagnosis)
            checked += 1
    assert checked > 0.9 * students * len(quiz.versions[0].parts)


@both
@pytest.mark.parametrize("style", ["choice", "typed"])
@pytest.mark.parametrize("has_codes", [True, False])
def test_every_topic_comes_back(platform, style, has_codes):
    check_round_trip(one_of_each(style), platform, has_codes)


@both
@pytest.mark.parametrize("has_codes", [True, False])
def test_own_questions_come_back(platform, has_codes):
    (source,) = (DATA / "own-questions").glob("*.toml")
    run("generate", source, "--versions", 2, "--format", "moodle")
    check_round_trip(read_key(next(Path().rglob("key.json"))), platform, has_codes)


def test_options_that_moodle_respells():
    Path("own.toml").write_text(
        '[[questions]]\ntext = "Which?"\nanswer = "A"\n'
        """options = ['**a $\\mu$** b', '*a*; b', 'a; c', 'a < b, c & d', '-']"""
    )
    run("generate", "own.toml", "--format", "moodle")
    quiz = read_key(next(Path().rglob("key.json")))
    [[item]] = pools_of(quiz, "moodle")
    found = read(moodle_rows([Sitting(f"s{n}", [(item, [n])]) for n in range(5)]), quiz)
    assert [each.answers["1"] for each in found.submissions] == [*"ABCD", "-"]
    assert [bool(each.doubts) for each in found.submissions] == [False] * 4 + [True]


@pytest.mark.parametrize("site", MOODLE_HEADINGS)
def test_old_and_translated_headings_in_a_workbook(site):
    quiz = small()
    items = [pool[1] for pool in pools_of(quiz, "moodle")]
    book = openpyxl.Workbook()
    for row in moodle_rows(
        [perfect("Ann", items), replace(perfect("Bo", items), finished=False)], site
    ):
        book.active.append(row)
    book.save("download.xlsx")
    found = read_responses([Path("download.xlsx")], quiz)
    (only,) = found.submissions
    assert (only.who.name, only.who.email) == ("Ann Lee", "Ann@example.edu")
    assert only.answers == {part.id: part.answer for part in quiz.versions[1].parts}
    assert (only.versions, only.platform_score) == (dict.fromkeys("123", "B"), "1")
    assert found.unread == [
        "The attempt of 'Bo Lee' in row 3 was never submitted, and was not marked."
    ]


@both
def test_the_best_attempt_counts(platform):
    pools = pools_of(small(), platform)
    poor = Sitting("Ann", [(pool[0], [None] * len(pool[0].fields)) for pool in pools])
    rows = ROWS[platform]([poor, perfect("Ann", [pool[1] for pool in pools]), poor])
    found = read([*rows, ["Average", "", "", *rows[2][3:]]], small())
    assert [(each.row, each.platform_score) for each in found.submissions] == [(3, "1")]
    assert len(found.unread) == 2
    assert "row 4 was not marked: their best on the site, in row 3, counts" in found.unread[1]


@both
def test_items_that_are_not_ours_are_reported(platform):
    quiz = small()
    items = [pool[0] for pool in pools_of(quiz, platform)]
    strays = [
        replace(items[1], text="<p>Name a colour.</p>"),
        replace(items[1], text=items[1].text.replace(quiz.quiz, "Z9Z9Z")),
    ]
    found = read(ROWS[platform]([perfect("Ann", [*strays, *items])]), quiz)
    assert ["Name a colour" in found.unread[0], "Z9Z9Z-2-A" in found.unread[1]] == [True, True]
    (only,) = found.submissions
    assert only.answers == {part.id: part.answer for part in quiz.versions[0].parts}
    assert only.platform_score == {"moodle": "", "qti": "1"}[platform]
    rows = ROWS[platform]([perfect("Ann", strays[1:])])
    assert "Z9Z9Z-2-A" in refusal("grade", "key.json", saved(rows))


@both
def test_a_question_drawn_twice_or_an_edited_option_is_for_review(platform):
    pools = pools_of(small(), platform)
    first = pools[0][0]
    field = replace(first.fields[1], options=[("reworded", True, "")])
    edited = replace(first, fields=[first.fields[0], field, *first.fields[2:]])
    (student,) = graded(ROWS[platform]([perfect("Ann", [edited, *pools[1], pools[2][0]])]))[
        "students"
    ]
    doubted = {part.id for part in small().versions[0].questions[1].parts} | {"1b"}
    assert statuses(student) == {
        part.id: "review" if part.id in doubted else "correct" for part in small().versions[0].parts
    }


def test_dropdowns_are_placed_only_where_they_can_be():
    question = small(1).versions[0].questions[0]
    a, b, c, *_ = question.parts
    question = structs.replace(question, parts=(a, structs.replace(b, choices=a.choices), c))
    either, last = (plain(part.choices[0].text).replace(",", "\\,") for part in (a, c))

    def placed(response):
        answers = CANVAS_SITE.answers(question, response)
        return "".join("?" if x.doubt else x.choice.letter if x.choice else "-" for x in answers)

    assert placed(f"(b) A: {either},(c) A: {last}") == "-AA"
    assert placed(f"{either},{last}") == "??A"
    assert placed(f"{either},{either}") == "AA-"
    assert placed(f"{either},other,{last}") == "A?A"
    assert placed(f"{either},{either},{last},{last}") == "???"


@pytest.mark.parametrize(
    ("versions", "ticked"), [(2, [1]), (2, [1, 2]), (1, [0]), (1, [2]), (1, [0, 2])]
)
def test_a_report_that_lacks_a_column_names_the_box(versions, ticked):
    items = [pool[0] for pool in pools_of(small(versions), "moodle")]
    rows = moodle_rows([perfect("Ann", items)], ticked=ticked)
    assert 'tick "question text"' in refusal("grade", "key.json", saved(rows))


@pytest.mark.parametrize("style", ["choice", "typed"])
def test_one_version_needs_no_question_text_in_any_order(style):
    quiz = small(1, style=style)
    items = [pool[0] for pool in pools_of(quiz, "moodle")]
    (student,) = graded(moodle_rows([perfect("Ann", items[::-1])], ticked=[1]))["students"]
    assert statuses(student) == {part.id: "correct" for part in quiz.versions[0].parts}


def test_columns_of_numbers_are_told_apart_by_their_keys_or_refused():
    Path("own.toml").write_text(
        "".join(
            f'[[questions]]\ntext = "Halve {n}."\nanswer = "{n}/2"\nplaces = 1\n' for n in (3, 5)
        )
    )
    run("generate", "own.toml", "--format", "moodle")
    quiz = read_key(next(Path().rglob("key.json")))
    [first], [second] = pools_of(quiz, "moodle")

    def rows(*pairs):
        sittings = [Sitting(f"s{a}", [(second, [a]), (first, [b])]) for a, b in pairs]
        return moodle_rows(sittings, ticked=[1])

    found = read(rows(("2.5", "7"), ("8", "1.5")), quiz).submissions
    assert [each.answers for each in found] == [{"1": "7", "2": "2.5"}, {"1": "1.5", "2": "8"}]
    for unclear in (rows(("8", "7")), rows(("1.5", "7")), rows(("2.5", "1.5"), ("1.5", "9"))):
        assert 'tick "question text"' in refusal("grade", "key.json", saved(unclear))


def test_a_typed_number_follows_from_the_option_chosen_before_it():
    quiz = small(1, style="typed")
    question, item = quiz.versions[0].questions[0], pools_of(quiz, "moodle")[0][0]
    at, number = next(
        (at, p) for at, p in enumerate(question.parts) if p.follows and item.fields[at].ranges
    )
    ids = [part.id for part in question.parts]
    source = question.parts[ids.index(number.follows[-1])]
    wrong = next(choice for choice in source.choices if choice.mistake and choice.value)
    typed = {part.id: part.answer for part in question.parts}
    earlier = MARKER.question(question, typed | {source.id: as_typed(source, wrong.value)})
    value = MARKER._following(question, number, [m for m in earlier if m.id in number.follows])[0]
    given = right_answers(item)
    given[ids.index(source.id)] = source.choices.index(wrong)
    given[at] = number.answer_kind.typed(value)
    rows = moodle_rows([Sitting("Ann", [(item, given)])])
    marks = statuses(graded(rows)["students"][0])
    assert (marks[source.id], marks[number.id]) == ("wrong", "follow_through")
    share = Fraction(read(rows, quiz).submissions[0].platform_score)
    assert round(share * len(ids)) == len(ids) - 2

import re
from fractions import Fraction
from pathlib import Path

import pytest
from msgspec import structs

import srmquiz
from platform_readers import read_moodle, read_qti, shown, unlabelled
from srmquiz.exact.printing import decimal
from srmquiz.quiz.keyfile import encode_key
from srmquiz.quiz.model import restyled
from srmquiz.render.markdown import escaped, plain
from srmquiz.render.maths_out import as_text
from support import MARKER, one_of_each, run

PLATFORMS = {"moodle": ("moodle.xml", read_moodle), "qti": ("qti.zip", read_qti)}
AWKWARD = r"a < b & c ]]> } # ~ {1:SA:=x} {#1} &lt; \} / \ "


def exported(quiz, platform):
    Path("key.json").write_bytes(encode_key(quiz))
    notes = run("export", "key.json", "--format", platform).err
    name, read = PLATFORMS[platform]
    assert not Path("quizzes").exists()
    return *read(next(Path("answer_keys").rglob(name)).read_bytes()), notes


def letters(text):
    return "".join(text.split())


def as_read(markup):
    """With its formulas spelt as `plain` spells them."""
    return letters(re.sub(r"\\[(\[](.*?)\\[)\]]", lambda maths: as_text(maths[1]), shown(markup)))


def check_options(question, part, field):
    assert [as_read(unlabelled(text)) for text, _, _ in field.options] == [
        letters(plain(c.text)) for c in part.choices
    ]
    for choice, (_, right, feedback) in zip(part.choices, field.options, strict=True):
        assert right == (
            MARKER.part(question, restyled(part, "choice"), choice.letter).status == "correct"
        )
        assert as_read(feedback) == letters(plain(choice.diagnosis))


def check_number(question, part, field, with_diagnoses):
    key, margin = part.answer_kind.restore(part.value), part.answer_kind.allowance
    edges = [key + side * margin + Fraction(step, 10**7) for side in (-1, 1) for step in (-1, 0, 1)]
    mistaken = [
        decimal(part.answer_kind.restore(wrong.value), part.places) for wrong in part.mistaken
    ]
    for text in (part.answer, *mistaken, *(decimal(edge, 7) for edge in edges)):
        mark, (right, feedback) = MARKER.part(question, part, text), field.typed(text)
        assert right == (mark.status == "correct"), text
        if with_diagnoses and mark.mistakes:
            # Values that differ can round alike, so the two may name different rivals.
            diagnoses = [w.diagnosis for w in part.mistaken if w.mistake in mark.mistakes]
            assert any(letters(plain(each)) in as_read(feedback) for each in diagnoses)


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("style", ["choice", "typed"])
def test_every_topic_is_marked_as_grade_marks_it(platform, style):
    quiz = one_of_each(style)
    _, pools, notes = exported(quiz, platform)
    changed, typed = set(), 0
    for pool, versions in zip(
        pools, zip(*(v.questions for v in quiz.versions), strict=True), strict=True
    ):
        for item, question in zip(pool, versions, strict=True):
            assert item.marks == question.worth
            assert item.text.count("<img") == len(question.stem_figures)
            for text in (*re.split(r"!\[.*\)", question.stem), *quiz.conventions_for(question)):
                assert letters(plain(text)) in as_read(item.text)
            assert letters(plain(question.solution)) in as_read(item.solution)
            assert item.solution.count("<img") == len(question.figures)
            assert "$" not in item.text + item.solution
            for part, field in zip(question.parts, item.fields, strict=True):
                if field.options:
                    check_options(question, part, field)
                    changed |= {part.id} if style == "typed" else set()
                else:
                    assert not part.places or "Enter a decimal" in item.text
                    check_number(question, part, field, with_diagnoses=platform == "moodle")
                    typed += 1
    assert (typed > 10, f"mark {len(changed)} of the typed parts" in notes) == (
        style == "typed",
    ) * 2


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("topic", ["trace", "wcss"])
def test_awkward_text_arrives_unchanged(platform, topic):
    quiz = srmquiz.generate(1, topic, seed=1, title=AWKWARD)
    (version,), text = quiz.versions, escaped(AWKWARD)
    parts = [
        structs.replace(
            p,
            choices=tuple(
                structs.replace(c, text=c.letter + text, diagnosis=text) for c in p.choices
            ),
        )
        for p in version.parts
    ]
    question = structs.replace(version.questions[0], stem=text, solution=text, parts=tuple(parts))
    titles, [[item]], _ = exported(
        structs.replace(quiz, versions=(structs.replace(version, questions=(question,)),)), platform
    )
    wanted = AWKWARD.strip()
    assert all(wanted in title.replace("//", "/") for title in titles)
    assert all(wanted in shown(markup) for markup in (item.text, item.solution))
    assert len(item.fields) == len(parts)
    for field in item.fields:
        assert [shown(unlabelled(option)) for option, _, _ in field.options] == [
            letter + wanted for letter in "ABCDE"
        ]
        assert {shown(feedback) for _, right, feedback in field.options if not right} == {wanted}

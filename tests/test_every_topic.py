"""Every form of every topic, checked from its stored key."""

import json
import re
from fractions import Fraction

import pytest

from srmquiz.exact.storage import store
from srmquiz.quiz.keyfile import encode_key
from srmquiz.quiz.model import SLIP
from srmquiz.render.markdown import plain
from srmquiz.subjects import CATALOGUE
from support import MARKER, as_typed, every_form, in_style, questions_on

TOPICS = list(CATALOGUE.topics)


def test_no_float_reaches_a_key():
    floats = []
    key = json.loads(encode_key(every_form()), parse_float=floats.append)
    assert not floats
    for question in key["versions"][0]["questions"]:
        values = [question["givens"], *(part["value"] for part in question["parts"])]
        assert not re.search(r"\d\.\d", json.dumps(values))
    with pytest.raises(TypeError, match="not exact"):
        store((Fraction(1), 0.5))


@pytest.mark.parametrize("topic", TOPICS)
def test_only_the_key_earns_marks_however_it_is_pasted(topic):
    for question in questions_on(topic):
        for part, typed in zip(question.parts, in_style(question, "typed").parts, strict=True):
            assert MARKER.part(question, typed, typed.answer).status == "correct"
            for choice in part.choices:
                wanted = "correct" if choice.letter == part.answer else "wrong"
                text = plain(choice.text)
                for given in (choice.letter, text, choice.text, f"({choice.letter}) {text}"):
                    assert MARKER.part(question, part, given).status == wanted, given
                if choice.value is not None:
                    for given in (as_typed(part, choice.value), text):
                        assert MARKER.part(question, typed, given).status == wanted, given


@pytest.mark.parametrize("topic", TOPICS)
def test_a_typed_mistake_gets_its_name(topic):
    for question in questions_on(topic):
        for part in in_style(question, "typed").parts:
            kind = part.answer_kind
            for wrong in part.mistaken:
                mark = MARKER.part(question, part, as_typed(part, wrong.value))
                if part.kind == "clusters" and len(set(wrong.value)) == 1:
                    assert mark.status == "review"
                elif mark.status == "correct":
                    # Printed to the places asked for, a mistake's result can meet the key's.
                    assert (
                        kind.close(kind.restore(wrong.value), part.key, margin=2)
                        or part.kind == "centers"
                    )
                else:
                    assert (mark.status, wrong.mistake in mark.mistakes) == ("wrong", True), mark


@pytest.mark.parametrize("topic", TOPICS)
def test_the_wording_is_whole(topic):
    for question in questions_on(topic):
        texts = [question.stem, question.solution, *question.hints]
        for part in question.parts:
            texts += [part.prompts.choice, part.prompts.typed, *(c.text for c in part.choices)]
            texts += [c.diagnosis for c in part.choices if c.mistake]
            texts += [wrong.diagnosis for wrong in part.mistaken]
            assert all(every_form().mistakes[name] != name for name in part.mistakes)
        assert not any(re.search(r"(?m)^(?!\d+\. ).+\n\d+\. ", text) for text in texts)
        for text in map(plain, texts):
            assert text
            assert not re.search(
                r"[$\\%*]\D|<<|Fraction|None\w| [,.]\s|\|--", re.sub(r"\d%", "", text)
            ), text


@pytest.mark.parametrize("topic", TOPICS)
def test_numbers_ascend_and_slips_match_no_mistake(topic):
    for part in (part for question in questions_on(topic) for part in question.parts):
        if part.kind == "number":
            stored = [choice.range[0] if choice.range else choice.value for choice in part.choices]
            values = list(map(part.answer_kind.restore, stored))
            assert values == sorted(values)
        slips = [choice.value for choice in part.choices if choice.mistake == SLIP]
        assert not any(wrong.value in slips for wrong in part.mistaken)


def test_versions_are_the_same_work_with_other_numbers():
    def shape(question):
        points = question.givens.get("points", [[]])
        k = len(question.givens.get("centers", [])) or max(question.givens.get("labels", [0]))
        return (
            question.topic,
            question.form,
            [p.id for p in question.parts],
            len(points),
            len(points[0]),
            k,
        )

    first, second = every_form().versions
    assert list(map(shape, first.questions)) == list(map(shape, second.questions))
    alike = sum(a.answer == b.answer for a, b in zip(first.parts, second.parts, strict=True))
    assert alike < len(first.parts) / 3

import pytest
from msgspec.structs import replace

from srmquiz.audit.faults import faults
from srmquiz.authoring.planning import QuestionRequest, plan
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.authoring.work import BANDS
from srmquiz.quiz.model import LETTERS, SLIP, Choice, WrongAnswer
from srmquiz.subjects import CATALOGUE


@pytest.fixture(scope="module")
def question():
    slots = plan([QuestionRequest(["wcss"], 1)], 1, CATALOGUE)
    return QuizMaker(CATALOGUE).questions(slots, 1, "A")[0]


def in_ranges(question, key="25", mistaken="50", ranges="0-10 10-20 20-30 30-40 40-50"):
    """The faults in its options, were they these ranges with C marked right."""
    ends = [tuple(end or None for end in each.split("-")) for each in ranges.split()]
    choices = tuple(
        Choice(letter, str(pair), None, None if letter == "C" else SLIP, range=pair)
        for letter, pair in zip(LETTERS, ends, strict=True)
    )
    wrong = WrongAnswer("doubled", mistaken, "")
    part = replace(question.parts[0], value=key, choices=choices, mistaken=(wrong,))
    return faults(replace(question, parts=(part,)), CATALOGUE)["options"]


@pytest.mark.parametrize(
    "change",
    [{}, {"key": "21"}, {"key": "29"}, {"mistaken": "30"}, {"ranges": "-10 10-20 20-30 30-40 40-"}],
)
def test_sound_ranges_pass(question, change):
    assert in_ranges(question, **change) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"ranges": "0-11 10-20 20-30 30-40 40-50"}, "overlap"),
        ({"ranges": "0- 10-20 20-30 30-40 40-50"}, "overlap"),
        ({"key": "35"}, "not the one range that holds the key"),
        ({"key": "55"}, "not the one range that holds the key"),
        ({"mistaken": "20"}, "a named mistake gives a value in the key's range"),
        ({"key": "41/2"}, "too near an end"),
        ({"key": "59/2"}, "too near an end"),
    ],
)
def test_unsound_ranges_are_caught(question, change, fault):
    assert fault in in_ranges(question, **change)[0]


def test_work_is_held_to_its_band(question):
    def in_work(seconds):
        return " ".join(faults(replace(question, work_seconds=seconds), CATALOGUE)["work"])

    band = BANDS["medium"]
    assert in_work(band[0]) == in_work(band[-1]) == ""
    assert "too little work for medium" in in_work(band[0] - 1)
    assert "too much work for medium" in in_work(band[-1] + 1)

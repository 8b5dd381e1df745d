"""Small made-up parts, for the tests of reading and marking."""

from msgspec import structs

from srmquiz.answers.kinds import AnswerSpec
from srmquiz.quiz.model import Part, Prompts, Question
from support import MARKER

LINE = [["0"], ["2"], ["3"], ["10"]]
PLANE = [["0", "0"], ["0", "1"], ["3", "0"], ["3", "1"]]
RULES = AnswerSpec(kind="rules", asks="stopped_by")


def number(asks, places=2):
    return AnswerSpec(kind="number", asks=asks, places=places)


def count(asks):
    return number(asks, places=0)


def point(asks):
    return AnswerSpec(kind="point", asks=asks, places=2)


def verdict(asks):
    return AnswerSpec(kind="verdict", asks=asks)


def compound(*fields):
    return AnswerSpec(kind="compound", asks="+".join(each.asks for each in fields), fields=fields)


def part_of(quantity, value, id="1", prompt="Calculate the result.", **more):
    fields = {"marks": 1, "style": "typed", "answer": "", "choices": (), "mistaken": ()} | more
    return Part(
        **structs.asdict(quantity), id=id, value=value, prompts=Prompts(prompt, prompt), **fields
    )


def question_of(*parts, **givens):
    blank = dict.fromkeys(("topic", "form", "outcome", "stem", "solution"), "")
    return Question(
        **blank,
        difficulty="easy",
        passes=1,
        givens=givens,
        conventions=(),
        parts=parts,
        hints=(),
        figures=(),
    )


def status(quantity, value, text, points=LINE):
    part = part_of(quantity, value)
    return MARKER.part(question_of(part, points=points), part, text).status


def of_kind(kind, places=None):
    asks = {"observations": "switching", "clusters": "labels", "formula": "expected_formula"}
    return AnswerSpec(kind=kind, asks=asks.get(kind, kind), places=places)


TWO, CENTERS = number("wcss"), of_kind("centers", 2)
STOP_AND_RULES = compound(count("stop_iteration"), RULES)

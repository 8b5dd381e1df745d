"""Whatever is typed, each parser gives a result or a message, and nothing else."""

from contextlib import suppress
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from srmquiz.errors import UserError
from srmquiz.files.points import read_points
from srmquiz.render.markdown import escaped, plain, printable
from srmquiz.render.maths_out import as_mathml, as_text, as_typst
from srmquiz.render.pdf import pdf
from srmquiz.render.typst_out import typst
from support import MARKER, one_of_each

PIECES = [
    *"0123456789 ,;.()[]{}|/^*+-=:%½²√−\n",
    "x1",
    "x2",
    "L",
    "e",
    "and",
    "sqrt",
    "yes",
    "none",
    "cap",
    "I",
    "c1=",
    r"\frac",
    "B",
]
MATHS = [
    *"12ab{}_^()[],;+-=<|/.'!\"#$ ",
    r"\frac",
    r"\sqrt",
    r"\left(",
    r"\right)",
    r"\lbrace",
    r"\text{a \"}",
    r"\text{b}",
    r"\sum",
    r"\max",
    r"\oops",
]


def soup(pieces):
    return st.lists(st.sampled_from(pieces), max_size=16).map("".join) | st.text(max_size=20)


@settings(max_examples=250)
@given(soup(PIECES), st.sampled_from(["typed", "choice"]))
def test_answers(text, style):
    for question in one_of_each(style).versions[0].questions:
        for part in question.parts:
            mark = MARKER.part(question, part, text)
            assert mark.marks == part.worth * (mark.status == "correct")
            assert bool(mark.cause) == (mark.status == "review")


@settings(max_examples=600)
@given(soup(PIECES))
def test_points(text):
    with suppress(UserError):
        points = read_points(text)
        assert (
            read_points(" ".join(f"({', '.join(map(str, point))})" for point in points)) == points
        )


@settings(max_examples=300)
@given(soup(MATHS))
def test_maths(latex):
    try:
        text = as_text(latex)
    except UserError:
        return
    assert "\\" not in text
    assert (
        ElementTree.fromstring(f"<p>{as_mathml(latex).replace('<wbr>', '')}</p>")[0].tag == "math"
    )
    source = f'#set document(title: "-")\n#math.equation(alt: "-", ${as_typst(latex)}$.body)'
    assert pdf(source).startswith(b"%PDF")


@settings(max_examples=400)
@given(soup([*'\\`*_[]()<>#$|&~!-+=1. a@:"', "&amp;", "www.", "http://", "---"]))
def test_users_text_stays_text_in_markdown(text):
    assert plain(escaped(text)) == printable(text)
    assert "math.equation" not in typst(escaped(text))

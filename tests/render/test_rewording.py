from pathlib import Path

import pytest

from srmquiz.quiz.model import Words
from srmquiz.render.templates import Templates

BRITISH = Words(term="centroid", spelling="uk", scored_in="points")


def printed(source, name="documents/class.txt.j2", words=BRITISH, **facts):
    path = Path("own", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source)
    return Templates(Path("own"), words).render(name, **facts).strip()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Centers, a center's move, CENTER.", "Centroids, a centroid's move, CENTROID."),
        ("A service\ncenter is off-center, centered", "A service\ncentre is off-centre, centred"),
        ("Neighbors modeled 3 kilometers", "Neighbours modelled 3 kilometres"),
        ("It minimizes the size of a parameter", "It minimises the size of a parameter"),
        ("Marks: it earns its marks", "Points: it earns its points"),
        ('<< 1 | counted("mark") >>, << 2 | counted("mark") >>', "1 point, 2 points"),
        ('<< "center" if 1 else "x" >> << "the centers" >>', "centroid the centroids"),
        ('<% set units = ["centimeters"] %><< units[0] >>', "centimetres"),
        ('<< "yes" if form == "centers" else "no" >> << {"centers": 1}[form] >>', "yes 1"),
        ('<< form >> << "stale-centers" >>', "centers stale-centers"),
    ],
)
def test_prose_is_changed_and_names_and_values_are_not(source, expected):
    assert printed(source, form="centers") == expected


@pytest.mark.parametrize(
    "source",
    [
        "Mark one. A cross marks the mile markers, marked by tick marks.",
        "Give `centers` or --centers in centers.csv, for practice.",
    ],
)
def test_other_senses_stay(source):
    assert printed(source) == source


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("web/page.html.j2", '<style>a{color:gray}</style><p class="center << 1 >> marks">%s</p>'),
        ("figures/line.svg.j2", '<g fill="gray" aria-label="%s"/>'),
        (
            "documents/paper.typ.j2",
            "#set document(title: [a])\n#align(center)[#text(gray)[a (%s)]]",
        ),
    ],
)
def test_code_stays(name, source):
    assert printed(source % "Center", name) == (source % "Centroid").replace("<< 1 >>", "1")


def test_an_instructors_lines_stay_until_they_choose_words():
    assert printed("Neighbouring centres", words=Words()) == "Neighbouring centres"
    assert printed("Neighbouring centres", words=Words(term="centroid")) == "Neighboring centroids"

import io
import unicodedata
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from srmquiz.render.maths import BadMaths
from srmquiz.render.maths_out import as_mathml, as_text
from srmquiz.render.maths_signs import ACCENTS, ALPHABETS, ATOMS
from srmquiz.render.pdf import pdf
from srmquiz.render.typst_out import typst

FORMULAS = [
    *(f"a {command} b" for command in ATOMS),
    *(rf"{command}{{x}}_1 {command}{{AR1\beta}}" for command in (*ACCENTS, *ALPHABETS)),
    r"\begin{array}{cc} 1 \, \\ \text{a; b} & (c, d) \\ \end{array}",
    r"\left. \frac{a}{b} \right|_{x=0} \left[ 0, 1 \right) {}^2 \quad\text{if}",
    r'\operatorname*{arg\,min}_k \overset{\text{iid}}{\sim} \text{"#panic()<}',
]


def test_every_command_is_set_in_a_pdf_and_as_mathml():
    body = typst("\n\n".join(f"${latex}$" for latex in FORMULAS))
    pages = PdfReader(io.BytesIO(pdf(f'#set document(title: "-")\n{body}'))).pages
    printed = unicodedata.normalize("NFKC", "".join(page.extract_text() for page in pages))
    assert all(sign in printed for sign in ("Ω", "∏", "⊆", "#panic()"))
    for latex in FORMULAS:
        tree = ElementTree.fromstring(f"<p>{as_mathml(latex).replace('<wbr>', '')}</p>")
        assert "".join(tree.itertext())


@pytest.mark.parametrize(
    "latex",
    ["x^10", "a & b", r"\begin{foo} a \end{foo}", r"\begin{cases} a \end{matrix}", r"\hat"],
)
def test_what_is_not_understood_is_refused(latex):
    with pytest.raises(BadMaths):
        as_text(latex)

"""Turns the many ways of typing mathematics into the one that the grammar reads."""

import re
import unicodedata

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("≈≃≅", "=")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff$", "")
    | {"、": ",", "。": "."}
)
_BUILT_FRACTION = re.compile(r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+")
_SUPERSCRIPT = re.compile(r"⁻?[⁰¹²³⁴-⁹]+")
_LATEX_WORDS = {
    r"\\(?:left|right|displaystyle|[()\[\]!])": "",
    r"\\(?:q?quad|[,;: ])": " ",
    r"\\(?:cdot|times)": "*",
    r"\\approx": "=",
    r"\\lbrace ?|\\\{": "⦃",
    r" ?\\rbrace|\\\}": "⦄",
    r"\\%": "%",
    r"\{,\}": ",",
    r"(\d) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}": r"\1 \2/\3",
    r"\\[dt]?frac ?(\d)(\d)": r"(\1/\2)",
    r"\\sqrt ?(\d)": r"sqrt(\1)",
}
_GROUP = r"\{([^{}]*)\}"
_LATEX_GROUPS = {
    rf"\\[dt]?frac ?{_GROUP} ?{_GROUP}": r"((\1)/(\2))",
    rf"\\sqrt ?{_GROUP}": r"sqrt(\1)",
    rf"\^{_GROUP}": r"^(\1)",
    rf"_{_GROUP}": r"_\1",
    rf"\\(?:text|mathrm|boxed){_GROUP}": r"\1",
}


def tidy(text: str) -> str:
    r"""Lower case, plain signs and single spaces, with LaTeX and Unicode maths spelt out.

    >>> tidy("−6½"), tidy(r"$\frac{\sqrt{5}}{2}$"), tidy("L²")
    ('-6 1/2', '((sqrt(5))/(2))', 'l^2')
    """
    if not text.isascii():
        # Before NFKC, which would turn 6½ into 61/2 and 3² into 32.
        text = _BUILT_FRACTION.sub(lambda match: " " + match[0], text)
        text = _BUILT_FRACTION.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = _SUPERSCRIPT.sub(lambda match: "^" + match[0], text)
        text = unicodedata.normalize("NFKC", text)
    text = text.translate(_SIGNS)
    if "\\" in text or "{" in text:
        text = _without_latex(text)
    return " ".join(text.lower().replace("**", "^").split())


def _without_latex(text: str) -> str:
    for pattern, plain in _LATEX_WORDS.items():
        text = re.sub(pattern, plain, text)
    before = None
    while text != before:
        before = text
        for pattern, plain in _LATEX_GROUPS.items():
            text = re.sub(pattern, plain, text)
    return text.replace("⦃", "{").replace("⦄", "}")

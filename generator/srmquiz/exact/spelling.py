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
_RAISED, _LOWERED = "[⁰¹²³⁴-⁹]+", "[₀-₉]+"
_BUILT_FRACTION = re.compile(f"[¼-¾⅐-⅞]|{_RAISED}[⁄/]{_LOWERED}")
_SUPERSCRIPT = re.compile(f"⁻?{_RAISED}")
_FRAC = r"\\[dt]?frac"
_LATEX_WORDS = {
    r"\\(?:left|right|displaystyle|[()\[\]!])": "",  # sizes, and the ends of a formula
    r"\\(?:q?quad|[,;: ])": " ",
    r"\\(?:cdot|times)": "*",
    r"\\approx": "=",
    r"\\lbrace ?|\\\{": "⦃",  # a set's braces, kept apart from a group's until the end
    r" ?\\rbrace|\\\}": "⦄",
    r"\\%": "%",
    r"\{,\}": ",",
    rf"(?<=\d) ?{_FRAC}\{{(?P<top>\d+)\}}\{{(?P<bottom>\d+)\}}": r" \g<top>/\g<bottom>",  # 6½
    rf"{_FRAC} ?(?P<top>\d)(?P<bottom>\d)": r"(\g<top>/\g<bottom>)",  # \frac12
    r"\\sqrt ?(?P<digit>\d)": r"sqrt(\g<digit>)",
}
_GROUP, _SECOND_GROUP = r"\{(?P<inside>[^{}]*)\}", r"\{(?P<second>[^{}]*)\}"
_LATEX_GROUPS = {
    rf"{_FRAC} ?{_GROUP} ?{_SECOND_GROUP}": r"((\g<inside>)/(\g<second>))",
    rf"\\sqrt ?{_GROUP}": r"sqrt(\g<inside>)",
    rf"\^{_GROUP}": r"^(\g<inside>)",
    rf"_{_GROUP}": r"_\g<inside>",
    rf"\\(?:text|mathrm|boxed){_GROUP}": r"\g<inside>",
}


def tidy(text: str) -> str:
    r"""Lower case, plain signs and single spaces, with LaTeX and Unicode maths spelt out.

    >>> tidy("−6½"), tidy(r"$\frac{\sqrt{5}}{2}$"), tidy("L²")
    ('-6 1/2', '((sqrt(5))/(2))', 'l^2')
    """
    if not text.isascii():
        # Before NFKC, which would turn 6½ into 61/2 and 3² into 32.
        text = _BUILT_FRACTION.sub(
            lambda match: " " + unicodedata.normalize("NFKC", match[0]), text
        )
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

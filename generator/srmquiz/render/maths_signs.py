"""The LaTeX commands that stand for one sign, and the alphabets that a letter can be set in."""

import unicodedata
from dataclasses import dataclass
from typing import Literal, TypeAlias

Role: TypeAlias = Literal[
    "number",
    "letter",
    "word",
    "function",
    "sign",
    "relation",
    "open",
    "close",
    "comma",
    "mark",
    "space",
]


@dataclass(frozen=True)
class Atom:
    role: Role
    text: str


_FUNCTIONS = """max min sup inf lim arg argmin argmax ln log exp Pr det dim deg
    sin cos tan sinh cosh tanh arcsin arccos arctan"""
_SPELLINGS: dict[Role, str] = {
    "letter": r"""
        \alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η \theta θ
        \vartheta ϑ \iota ι \kappa κ \lambda λ \mu μ \nu ν \xi ξ \pi π \rho ρ \varrho ϱ \sigma σ
        \tau τ \upsilon υ \phi ϕ \varphi φ \chi χ \psi ψ \omega ω \Gamma Γ \Delta Δ \Theta Θ
        \Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Upsilon Υ \Phi Φ \Psi Ψ \Omega Ω \infty ∞ \ell ℓ
        \partial ∂ \nabla ∇ \emptyset ∅ \varnothing ∅ \top ⊤ \intercal ⊤ \forall ∀ \exists ∃""",
    "function": " ".join(rf"\{name} {name}" for name in _FUNCTIONS.split()),
    "sign": r"""
        + + - − \times × \cdot ⋅ \pm ± \mp ∓ \div ÷ * ∗ \ast ∗ \star ⋆ \circ ∘ \cup ∪ \cap ∩
        \setminus ∖ \otimes ⊗ \oplus ⊕ \wedge ∧ \land ∧ \vee ∨ \lor ∨ \neg ¬""",
    "relation": r"""
        = = < < > > \lt < \gt > \le ≤ \leq ≤ \leqslant ≤ \ge ≥ \geq ≥ \geqslant ≥ \ne ≠ \neq ≠
        \approx ≈ \sim ∼ \simeq ≃ \equiv ≡ \propto ∝ \ll ≪ \gg ≫ \perp ⟂ \mid ∣ \in ∈ \notin ∉
        \subset ⊂ \subseteq ⊆ \supset ⊃ \supseteq ⊇ \to → \rightarrow → \leftarrow ← \gets ←
        \mapsto ↦ \Rightarrow ⇒ \implies ⟹ \Leftrightarrow ⇔ \iff ⟺""",
    "open": r"( ( [ [ \lbrace { \{ { \lvert | \lVert ‖ \lfloor ⌊ \lceil ⌈ \langle ⟨",
    "close": r") ) ] ] \rbrace } \} } \rvert | \rVert ‖ \rfloor ⌋ \rceil ⌉ \rangle ⟩",
    "comma": r", , ; ; : : \colon :",
    "mark": r"""
        . . / / | | \vert | \| ‖ \Vert ‖ ! ! ? ? ' ′ \prime ′ \% % \$ $ \# # \& & \_ _ \ldots …
        \dots … \cdots ⋯ \vdots ⋮ \ddots ⋱ \sum ∑ \prod ∏ \int ∫ \bigcup ⋃ \bigcap ⋂""",
}
_THIN, _WORD, _WIDE = "\u2009", "\u2005", "\u2003"
_SPACES = {r"\,": _THIN, r"\quad": _WIDE, r"\qquad": _WIDE * 2}
_SPACES |= dict.fromkeys((r"\:", r"\;", "\\ ", "~"), _WORD)
_SPELT = {
    latex: Atom(role, text)
    for role, pairs in _SPELLINGS.items()
    for latex, text in zip(pairs.split()[::2], pairs.split()[1::2], strict=True)
}
ATOMS = (
    {atom.text: atom for atom in _SPELT.values() if not atom.text.isascii()}
    | _SPELT
    | {latex: Atom("space", text) for latex, text in _SPACES.items()}
)
"""By command, and by the sign itself for one that is pasted in."""
LARGE_OPERATORS = "∑∏∫⋃⋂"
TAKING_LIMITS = ("max", "min", "sup", "inf", "lim", "argmin", "argmax")

ACCENTS = {
    r"\bar": "macron",
    r"\overline": "overline",
    r"\hat": "hat",
    r"\widehat": "hat",
    r"\tilde": "tilde",
    r"\widetilde": "tilde",
    r"\vec": "arrow",
    r"\dot": "dot",
}
"""Under Typst's names."""

# Unicode's names for each alphabet, the older block's second.
ALPHABETS = {
    r"\mathbf": ("MATHEMATICAL BOLD",),
    r"\boldsymbol": ("MATHEMATICAL BOLD ITALIC", "MATHEMATICAL BOLD"),
    r"\mathbb": ("MATHEMATICAL DOUBLE-STRUCK", "DOUBLE-STRUCK"),
    r"\mathcal": ("MATHEMATICAL SCRIPT", "SCRIPT"),
    r"\mathsf": ("MATHEMATICAL SANS-SERIF",),
    r"\mathit": (),
}


def in_alphabet(sign: str, command: str) -> str:
    r"""A sign that the alphabet lacks stays as it is, as in LaTeX.

    >>> in_alphabet("R", r"\mathbb"), in_alphabet("β", r"\boldsymbol")
    ('ℝ', '𝜷')
    """
    unsaid = ("LATIN", "GREEK", "LETTER", "LUNATE")
    name = " ".join(word for word in unicodedata.name(sign).split() if word not in unsaid)
    for alphabet in ALPHABETS[command]:
        try:
            return unicodedata.lookup(f"{alphabet} {name}")
        except KeyError:
            continue
    return sign

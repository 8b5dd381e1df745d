"""The words around a value. They are dropped only if they are known to name the part.

Any other label may reverse the meaning, as "stable: yes" does where a change is asked about.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

NEGATIONS = frozenset({"no", "not", "never", "none", "nothing", "neither", "nor", "without"})
_NEUTRAL = frozenset(
    re.findall(
        r"\w+",
        """the a an it its it s this that there is are was will would be has have of in at to by
        for with after then so and because since as due equals equal gives value answer result
        final about approx approximately around roughly exactly rounded new we i they get only just
        unit units mile miles mi km day days year years""",
    )
)
_LABEL = re.compile(
    r"""
    (?P<label>
        [^\W\d]\w*+                                                 # a word, then any more of:
        (?: (?<=[a-z][a-z]) [ ]\d\b(?![.,/]\d)                      # the 2 of "iteration 2",
          | [ '/-]*+ (?!is\b|are\b) [^\W\d]\w*+                     # words,
          | [ ]?[(\[] [\w ,|=]* [)\]] | \*                          # brackets or a star
        )*
    )
    [ ]? (?: =>? | -> | → | :-[ ] | :(?!-\d) | \? | (?:is|are)\b:? | (?<=\w\w[ ])-[ ] ) [ ]?
    """,
    re.VERBOSE,
)
_WORDS_AROUND = re.compile(
    r"""
    (?P<before> (?: (?!sqrt|root) [a-z']+\b [ ,.]* | [~=][ ]? )* )
    (?P<value> .*? )
    (?P<after> (?: [ ]\(? (?:[a-z]+\b[ .]*)++ (?:\^2|(?<=iteration[ ])\d)? \)? )? )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Vocabulary:
    """What students call one quantity, beyond the words that the paper prints."""

    names: str = "(?!)"
    """A pattern for words that single it out. For a verdict, words that mean yes."""
    words: str = ""
    """Words that may go with it but do not single it out."""
    opposites: str = "(?!)"
    """For a verdict, a pattern for words that mean no."""
    members: Mapping[str, str] = field(default_factory=dict)
    """For a choice among named things, a pattern for the other ways to say each name."""


@dataclass(frozen=True)
class KnownLabels:
    """The labels of one part, or of one field in a part."""

    find_vocabulary: Callable[[], Vocabulary] = Vocabulary
    """Called when first needed: it can mean loading every topic, and most answers have no words."""
    label: str = ""
    """As the paper prints it for a field."""
    prompt: str = ""
    """As the paper prints it for a whole part."""
    fields: tuple["KnownLabels", ...] = ()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.find_vocabulary()

    @cached_property
    def without_prompt(self) -> "KnownLabels":
        return replace(self, prompt="")

    def knows(self, label: str) -> bool:
        if not label.strip():
            return True
        rest, names = re.subn(rf"(?<![a-z])(?:{self.vocabulary.names})(?![a-z])", " ", label)
        others = [word for word in words_in(rest) if word not in self._words]
        if not others:
            return True
        if not self.prompt:
            return False
        if names:
            return set(others) <= set(words_in(self.prompt)) - NEGATIONS
        # A lone letter is algebra, and the way that a request opens cannot be its opposite.
        is_letter = len(others) == 1 and len(others[0]) == 1
        return is_letter or any(request[: len(others)] == others for request in self._requests)

    def split(self, text: str) -> tuple[str, str]:
        """The known labels that open a text, each before a sign such as "=", and the rest."""
        start = 0
        while (found := _LABEL.match(text, start)) and self.knows(found["label"]):
            start = found.end()
        return text[:start], text[start:]

    def bare(self, text: str) -> str:
        """A number or a point, without its labels and the known words on either side."""
        rest = self.split(text.strip())[1]
        found = _WORDS_AROUND.fullmatch(rest)
        if found and found["value"] and self.knows(f"{found['before']} {found['after']}"):
            return found["value"]
        return rest

    @cached_property
    def _words(self) -> frozenset[str]:
        printed = set(words_in(self.label)) - NEGATIONS
        return _NEUTRAL | printed | set(self.vocabulary.words.split())

    @cached_property
    def _requests(self) -> list[list[str]]:
        """Each sentence of the prompt, after its verb."""
        sentences = map(words_in, re.split(r"\.\s", self.prompt))
        return [[word for word in words[1:] if word not in self._words] for words in sentences]


def words_in(text: str) -> list[str]:
    r"""
    >>> words_in(r"the value of $K_1 \le 3$")
    ['the', 'value', 'of', 'k']
    >>> words_in("Centroids, centre")
    ['centers', 'center']
    """
    one_term = re.sub(r"\bcent(?:re|roid)(?=s?(?![a-z]))", "center", text.lower())
    return re.findall(r"(?<![\\a-z])[^\W\d_]+", one_term)

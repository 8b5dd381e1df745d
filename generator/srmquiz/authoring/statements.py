"""Questions on true and false statements, in the exam's two forms."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from itertools import combinations
from random import Random
from typing import Generic, TypeAlias, TypeVar

from msgspec import convert

from srmquiz.answers.statements import NUMERALS, Statements
from srmquiz.authoring.options import Prescribed
from srmquiz.authoring.topic import ChoiceDraft, Draft, Draw, Form, PartDraft, Topic, WrongDraft
from srmquiz.errors import UserError
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.quantity import Quantity

Example = TypeVar("Example")
Numerals: TypeAlias = tuple[str, ...]

_SECONDS_A_STATEMENT = 70
_THREE = NUMERALS[:3]
_SUBSETS = [subset for size in range(4) for subset in combinations(_THREE, size)]
_OPTION_SETS: tuple[list[Numerals], ...] = (
    [("I",), ("II",), ("III",), ("I", "II", "III")],
    [(), ("I", "II"), ("I", "III"), ("II", "III")],
)


@dataclass(frozen=True)
class Claim(Generic[Example]):
    """Something said of every example. It is false if it has a counterexample, and true otherwise.

    The tests try each true claim on many random examples. The template words each claim twice,
    asserted and denied, so that "always" and "can" give nothing away.
    """

    name: str
    mistake: str
    holds: Callable[[Example], bool] | None = None
    """None where its subject's engine cannot tell. The tests then hold the check."""
    counterexample: Example | None = None
    needs_start: bool = True
    """Whether the counterexample is more than its data."""
    elementary: bool = False
    """Whether a prepared student would hardly misjudge it. Only easy questions then draw it."""

    @cached_property
    def is_true(self) -> bool:
        if self.counterexample is not None and self.holds and self.holds(self.counterexample):
            raise UserError(f"The counterexample to the claim {self.name!r} does not refute it.")
        return self.counterexample is None

    def is_denied_on(self, paper: str) -> bool:
        """The same throughout a paper, which so never holds a statement and its negation."""
        return sha256(f"{paper}/{self.name}".encode()).digest()[0] % 2 == 1


@dataclass(frozen=True)
class Statement(Generic[Example]):
    numeral: str
    claim: Claim[Example]
    denied: bool

    @property
    def true(self) -> bool:
        return self.claim.is_true != self.denied


@dataclass(frozen=True)
class StatementSet(Generic[Example]):
    statements: list[Statement[Example]]
    listed: list[Numerals]
    """The options, but for "none of these"."""
    sought: bool
    """Whether the true statements are asked for, or the false."""

    @property
    def of_three(self) -> bool:
        return len(self.statements) == len(_THREE)

    @property
    def key(self) -> Numerals:
        return tuple(each.numeral for each in self.statements if each.true == self.sought)


_Pool: TypeAlias = Callable[[list[bool], Draw], list[Statement[Example]]]
"""Draws statements that are true and false in this order."""


def statement_topic(
    name: str,
    summary: str,
    claims: Sequence[Claim[Example]],
    group: str,
    position: int,
    themes: Mapping[str, Sequence[Claim[Example]]] = {},
    words_freely: bool = False,
) -> Topic:
    """Each of the `themes` is a further form, which draws on some of the claims alone.

    With `words_freely`, each question settles for itself which claims it denies.
    """
    drawer = _worded_freely if words_freely else _worded_as_on_paper
    pool = partial(drawer, claims)
    quantity = Quantity("statements", Statements(), partial(_recompute, claims))
    ask = partial(_ask, quantity)
    three = Form("three", partial(_three, pool), ask, difficulties=("easy", "medium"))
    one_true = Form(
        "one-true", partial(_one_of_five, pool, True), ask, difficulties=("medium", "hard")
    )
    one_false = Form(
        "one-false", partial(_one_of_five, pool, False), ask, difficulties=("medium", "hard")
    )
    themed = [
        Form(theme, partial(_any_layout, partial(drawer, some)), ask)
        for theme, some in themes.items()
    ]
    return Topic(
        name,
        summary,
        forms=(three, one_true, one_false, *themed),
        quantities=[quantity],
        group=group,
        position=position,
        statements=len(claims),
        few_variants=True,
    )


def _any_layout(pool: _Pool[Example], draw: Draw) -> Iterator[StatementSet[Example]]:
    if draw.by_difficulty(True, draw.rng.choice((True, True, False)), False):
        return _three(pool, draw)
    return _one_of_five(pool, draw.rng.choice((True, False)), draw)


def _three(pool: _Pool[Example], draw: Draw) -> Iterator[StatementSet[Example]]:
    rank, listed = draw.places[0], draw.rng.choice(_OPTION_SETS)
    unlisted = [subset for subset in _SUBSETS if subset not in listed]
    key = listed[rank] if rank < len(listed) else draw.rng.choice(unlisted)
    while True:
        truths = [numeral in key for numeral in _THREE]
        yield StatementSet(pool(truths, draw), listed, sought=True)


def _one_of_five(pool: _Pool[Example], sought: bool, draw: Draw) -> Iterator[StatementSet[Example]]:
    truths = [(index == draw.places[0]) == sought for index in range(len(NUMERALS))]
    while True:
        yield StatementSet(pool(truths, draw), [(n,) for n in NUMERALS], sought)


def _shuffled(claims: Sequence[Claim[Example]], draw: Draw) -> list[Claim[Example]]:
    """Those that suit the difficulty, with any that the paper has tested last."""
    suitable = [c for c in claims if draw.slot.difficulty == "easy" or not c.elementary]
    return sorted(draw.rng.sample(suitable, len(suitable)), key=lambda c: draw.is_tested(c.name))


def _worded_freely(
    claims: Sequence[Claim[Example]], truths: list[bool], draw: Draw
) -> list[Statement[Example]]:
    drawn = zip(NUMERALS, _shuffled(claims, draw), truths, strict=False)
    return [Statement(numeral, claim, claim.is_true != true) for numeral, claim, true in drawn]


def _worded_as_on_paper(
    claims: Sequence[Claim[Example]], truths: list[bool], draw: Draw
) -> list[Statement[Example]]:
    left, drawn = _shuffled(claims, draw), []
    for numeral, true in zip(NUMERALS, truths, strict=False):
        fitting = (c for c in left if (c.is_true != c.is_denied_on(draw.paper)) == true)
        # A few papers in a thousand word too few claims that way to fill a question.
        claim = next(fitting, left[0])
        left.remove(claim)
        drawn.append(Statement(numeral, claim, claim.is_true != true))
    return drawn


def _ask(quantity: Quantity[Numerals], data: StatementSet[Example], rng: Random) -> Draft:
    statements, key, of_three = data.statements, data.key, data.of_three

    def misjudged(value: Numerals) -> tuple[WrongDraft[Numerals], ...]:
        wrong = [s for s in statements if (s.numeral in value) != (s.numeral in key)]
        # Picking one of five shows a belief about that one alone.
        shown = [s for s in wrong if of_three or s.numeral in value]
        return tuple(
            WrongDraft(s.claim.mistake, value, {"statement": s}, "misjudged") for s in shown
        )

    options = [ChoiceDraft(value, misjudged(value), combined=True) for value in data.listed]
    if of_three:
        overlooked = (WrongDraft("listed-option-missed", None, {"key": key}),)
        options.append(ChoiceDraft(None, overlooked) if key in data.listed else ChoiceDraft(key))
    wrongs = [w for value in (_SUBSETS if of_three else data.listed) for w in misjudged(value)]
    of_five = "one-true" if data.sought else "one-false"
    return Draft(
        f"{len(key)} true" if of_three else of_five,
        {"statements": [(s.claim.name, s.denied) for s in statements], "sought": data.sought},
        [PartDraft(quantity, key, wrongs, plan=Prescribed(options))],
        seconds=_SECONDS_A_STATEMENT * len(statements),
        identity=sorted(s.claim.name for s in statements),
        facts=frozenset(s.claim.name for s in statements),
    )


def _recompute(claims: Sequence[Claim[Example]], question: Question, part: Part) -> Numerals:
    truth = {claim.name: claim.is_true for claim in claims}
    given = zip(
        NUMERALS, convert(question.givens["statements"], list[tuple[str, bool]]), strict=False
    )
    sought = question.givens["sought"]
    return tuple(n for n, (name, denied) in given if (truth[name] != denied) == sought)

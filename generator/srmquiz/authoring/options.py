"""Chooses four wrong options, so that each teaches and none points to the key."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from srmquiz.authoring import tells
from srmquiz.authoring.slips import slip
from srmquiz.authoring.topic import Ask, Option, Wrong
from srmquiz.quiz.model import LETTERS
from srmquiz.quiz.values import Quantity, Value, close

WRONG_OPTIONS = len(LETTERS) - 1
_TRIES, _SLIPS = 40, 24
_SLIP_FLAW, _TELL_FLAW, _TRAP_FLAW = 2, 3, 2
_LIKELIHOOD = {"trap": 200, "named": 30, "combined": 10, "slip": 2}


@dataclass(frozen=True)
class Aim:
    """Where the key is to stand among the options, drawn before there is any data.

    A key that is equally likely to come first to fifth by each yardstick cannot be found by it.
    """

    rank: int
    by_length: int
    by_sharing: int
    by_size: int
    tempting: str | None = None

    @classmethod
    def drawn(cls, rng: Random, tempting: str | None = None) -> "Aim":
        rank, by_length, by_sharing, by_size = (rng.randrange(len(LETTERS)) for _ in range(4))
        return cls(rank, by_length, by_sharing, by_size, tempting)


@dataclass(frozen=True)
class Selection:
    options: Sequence[Option]
    flaws: int
    """0 when every wrong option is a named mistake and the key stands where it was aimed."""


@dataclass(frozen=True)
class _Candidate:
    option: Option
    source: str
    numbers: tuple[int, ...]
    pieces: frozenset[object]
    length: int


def choose(ask: Ask, aim: Aim, rng: Random, word: Callable[[Value], str]) -> Selection | None:
    """The best five options found, in their printed order; None if the data allows no five."""
    if ask.options is not None:
        return Selection(ask.options, 0)

    def candidate(option: Option, source: str) -> _Candidate:
        quantity, value = ask.quantity, option.value
        length = 0 if quantity.kind == "number" else len(word(value))
        numbers = tells.scaled_numbers(quantity, value)
        return _Candidate(option, source, numbers, tells.pieces(quantity, value), length)

    key = candidate(Option(ask.value), "key")
    pool: list[_Candidate] = []
    seen = {(key.numbers, key.pieces)}
    for option, source in _offers(ask, aim, rng):
        if ask.plausible(option.value):
            new = candidate(option, source)
            if (new.numbers, new.pieces) not in seen and _fit(ask.quantity, new, key):
                seen.add((new.numbers, new.pieces))
                pool.append(new)

    best = None
    for _ in range(_TRIES):
        five = _draw_five(ask, aim.rank, key, pool, rng)
        if five:
            flaws = _flaws(ask, aim, five, pool)
            if best is None or flaws < best.flaws:
                best = Selection([each.option for each in five], flaws)
            if flaws == 0:
                break
    return best


def distinct_wrongs(ask: Ask) -> list[Wrong]:
    """The mistakes that would not earn the marks anyway."""
    return [wrong for wrong in ask.wrongs if not close(ask.quantity, wrong.value, ask.value)]


def _offers(ask: Ask, aim: Aim, rng: Random) -> Iterator[tuple[Option, str]]:
    alike: dict[object, list[Wrong]] = {}
    for wrong in distinct_wrongs(ask):
        printed = tells.scaled_numbers(ask.quantity, wrong.value)
        alike.setdefault((printed, tells.pieces(ask.quantity, wrong.value)), []).append(wrong)
    trap = aim.tempting or next((wrong.mistake for wrong in ask.wrongs), None)
    for wrongs in alike.values():
        source = "trap" if any(wrong.mistake == trap for wrong in wrongs) else "named"
        yield Option(wrongs[0].value, tuple(wrongs)), source
    named = [wrongs[0] for wrongs in alike.values()]
    if ask.quantity.kind == "compound":
        for option in _two_mistakes_at_once(ask.value, named):
            yield option, "combined"
    if ask.slips is not None:
        values = list(ask.slips)
    else:
        known = [ask.value, *(wrong.value for wrong in named)]
        if ask.quantity.kind == "number" and ask.value != 0:
            known = known[:1] * len(known) + known
        values = [slip(ask.quantity, known, rng) for _ in range(_SLIPS)]
    for value in values:
        # A filler must not pass for a mistake's result, or its diagnosis would be untrue.
        if not any(close(ask.quantity, value, wrong.value) for wrong in named):
            yield Option(value), "slip"


def _two_mistakes_at_once(key: Value, wrongs: list[Wrong]) -> Iterator[Option]:
    """Pairs of mistakes that spoil different fields. Without them the key shares the most."""
    for first, second in combinations(wrongs, 2):
        fields = list(zip(key, first.value, second.value, strict=True))
        if first.mistake != second.mistake and all(right in (a, b) for right, a, b in fields):
            value = tuple(b if a == right else a for right, a, b in fields)
            yield Option(value, (first, second), combined=True)


def _fit(quantity: Quantity, wrong: _Candidate, key: _Candidate) -> bool:
    """Not negative, and not so near the key that rounding on the way could lead to it."""
    if min(wrong.numbers, default=0) < 0 <= min(key.numbers, default=0):
        return False
    return not close(quantity, wrong.option.value, key.option.value, margin=8)


def _draw_five(
    ask: Ask, rank: int, key: _Candidate, pool: list[_Candidate], rng: Random
) -> list[_Candidate] | None:
    before: list[_Candidate] = []
    after: list[_Candidate] = []
    for each in sorted(pool, key=lambda each: rng.randrange(10**6) // _LIKELIHOOD[each.source]):
        either = not ask.ascending or each.numbers == key.numbers
        sides = [(before, rank)] if either or each.numbers < key.numbers else []
        sides += [(after, WRONG_OPTIONS - rank)] if either or each.numbers > key.numbers else []
        places = [side for side, room in sides for _ in range(room - len(side))]
        if places:
            rng.choice(places).append(each)
        if len(before) + len(after) == WRONG_OPTIONS:
            five = [*before, key, *after]
            return sorted(five, key=lambda each: each.numbers) if ask.ascending else five
    return None


def _flaws(ask: Ask, aim: Aim, five: list[_Candidate], pool: list[_Candidate]) -> int:
    def off_aim(scores: Sequence[int], wanted: int) -> int:
        mine = scores[aim.rank]
        lowest, highest = sum(s < mine for s in scores), sum(s <= mine for s in scores) - 1
        return max(lowest - wanted, wanted - highest, 0)

    sources = [each.source for each in five]
    flaws = _SLIP_FLAW * sources.count("slip")
    if "trap" not in sources and any(each.source == "trap" for each in pool):
        flaws += _TRAP_FLAW
    if ask.quantity.kind == "number":
        gaps = tells.distances_from_mean([each.numbers[0] for each in five])
        central = gaps[aim.rank] == min(gaps)
        return flaws + _TELL_FLAW * (central and aim.rank != len(five) // 2)
    off = off_aim([each.length for each in five], aim.by_length)
    off += off_aim(tells.shares([each.pieces for each in five]), aim.by_sharing)
    if not ask.ascending and ask.quantity.kind == "compound":
        off += off_aim([sum(each.numbers) for each in five], aim.by_size)
    return flaws + _TELL_FLAW * off

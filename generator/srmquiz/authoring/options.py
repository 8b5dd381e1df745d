"""Chooses four wrong options, so that each teaches and none points to the key."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any

from srmquiz.authoring import tells
from srmquiz.authoring.slips import slip
from srmquiz.authoring.tells import Look, Text
from srmquiz.authoring.topic import ChoiceDraft, PartDraft, WrongDraft
from srmquiz.quiz.model import LETTERS

WRONG_OPTIONS = len(LETTERS) - 1
SLIP_FLAW = 2
_TELL_FLAW, _TRAP_FLAW, _GIVEAWAY_FLAW, _LOPSIDED_FLAW = 4, 3, 8, 2
_SLIPS = 12
_LIKELIHOOD = {"trap": 200, "named": 30, "combined": 12, "slip": 4}
# Rounding on the way must not lead from the key to a wrong option.
_CLEAR_OF_KEY, _CLEAR_OF_OTHERS = 4, 2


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
    options: Sequence[ChoiceDraft[Any]]
    flaws: int
    """0 when every wrong option is a named mistake and the key stands where it was aimed."""


@dataclass(slots=True, eq=False)
class _Candidate:
    option: ChoiceDraft[Any]
    source: str
    look: Look
    text: Text | None = None


def choose(
    ask: PartDraft[Any], aim: Aim, rng: Random, printed: Callable[[Any], str]
) -> Selection | None:
    """The best five options found, in their printed order; None if the data allows no five."""
    if ask.options is not None:
        return Selection(ask.options, 0)
    chooser = _Chooser(ask, aim, rng, printed)
    named = chooser.add_mistakes()
    best = chooser.search(None)
    if best is None or best.flaws > SLIP_FLAW:
        chooser.add_slips(named)
        best = chooser.search(best)
    return best


class _Chooser:
    def __init__(
        self, ask: PartDraft[Any], aim: Aim, rng: Random, printed: Callable[[Any], str]
    ) -> None:
        self.ask, self.aim, self.rng, self.printed = ask, aim, rng, printed
        self.key = _Candidate(
            ChoiceDraft(ask.value), "key", tells.look(ask.quantity.spec, ask.value)
        )
        self.pool: list[_Candidate] = []
        self.mistaken: dict[Look, list[WrongDraft[Any]]] = {}
        self.tried: set[frozenset[_Candidate]] = set()
        self.is_number = ask.quantity.spec.kind == "number"

    def add_mistakes(self) -> list[WrongDraft[Any]]:
        ask = self.ask
        for wrong in ask.wrongs:
            self.mistaken.setdefault(tells.look(ask.quantity.spec, wrong.value), []).append(wrong)
        trap = self.aim.tempting or next((wrong.mistake for wrong in ask.wrongs), None)
        for look, wrongs in self.mistaken.items():
            source = "trap" if any(wrong.mistake == trap for wrong in wrongs) else "named"
            self.add(ChoiceDraft(wrongs[0].value, tuple(wrongs)), source, look)
        named = [wrongs[0] for wrongs in self.mistaken.values()]
        if ask.quantity.spec.kind == "compound":
            self.add_fillers(_two_mistakes_at_once(ask.value, named), "combined")
        return named

    def add_slips(self, named: list[WrongDraft[Any]]) -> None:
        ask = self.ask
        values = ask.slips
        if values is None:
            known = [ask.value, *(wrong.value for wrong in named)]
            if self.is_number and ask.value != 0:
                known = known[:1] * len(known) + known
            values = [slip(ask.quantity.spec, known, self.rng) for _ in range(_SLIPS)]
        self.add_fillers(map(ChoiceDraft, values), "slip")

    def add_fillers(self, options: Iterable[ChoiceDraft[Any]], source: str) -> None:
        for option in options:
            look = tells.look(self.ask.quantity.spec, option.value)
            # A filler must not pass for a mistake's result, or its diagnosis would be untrue.
            if not any(look.is_near(other, 1) for other in self.mistaken):
                self.add(option, source, look)

    def add(self, option: ChoiceDraft[Any], source: str, look: Look) -> None:
        key = self.key.look
        wrong_sign = min(look.order, default=0) < 0 <= min(key.order, default=0)
        crowded = look.is_near(key, _CLEAR_OF_KEY) or any(
            look.is_near(each.look, _CLEAR_OF_OTHERS) for each in self.pool
        )
        if not wrong_sign and not crowded and self.ask.plausible(option.value):
            self.pool.append(_Candidate(option, source, look))

    def search(self, best: Selection | None) -> Selection | None:
        for _ in range(4 if self.is_number else 14):
            five = self.draw_five()
            if five is None:
                return best
            if frozenset(five) in self.tried:
                continue
            self.tried.add(frozenset(five))
            flaws = self.flaws(five)
            # Tells need the options in words, which is slow, so they are looked for last.
            if best is None or flaws < best.flaws:
                flaws += _TELL_FLAW * self.tells(five)
            if best is None or flaws < best.flaws:
                best = Selection([each.option for each in five], flaws)
            if best.flaws == 0:
                break
        return best

    def draw_five(self) -> list[_Candidate] | None:
        rng, key, rank = self.rng, self.key, self.aim.rank
        drawn = sorted(self.pool, key=lambda each: rng.getrandbits(20) // _LIKELIHOOD[each.source])
        if self.ask.quantity.spec.kind == "formula":
            drawn = self.around_key(drawn)
        if not self.ask.ascending:
            others = rng.sample(drawn[:WRONG_OPTIONS], min(len(drawn), WRONG_OPTIONS))
            return [*others[:rank], key, *others[rank:]] if len(others) == WRONG_OPTIONS else None
        order = key.look.order
        before = [each for each in drawn if each.look.order < order]
        after = [each for each in drawn if each.look.order > order]
        for level in (each for each in drawn if each.look.order == order):
            # It may stand on either side, so it goes where it is needed, or where there is room.
            sides = [(before, rank), (after, WRONG_OPTIONS - rank)]
            short = [side for side, room in sides if len(side) < room]
            side = rng.choice(short or [side for side, room in sides for _ in range(room)])
            side.insert(sum(drawn.index(each) < drawn.index(level) for each in side), level)
        five = [*before[:rank], key, *after[: WRONG_OPTIONS - rank]]
        return sorted(five, key=lambda each: each.look.order) if len(five) == len(LETTERS) else None

    def around_key(self, drawn: list[_Candidate]) -> list[_Candidate]:
        """Led by as many with smaller numbers than the key's, and with larger, as the aim needs."""
        mine, below = self.text(self.key).numbers, self.aim.by_size
        smaller = [each for each in drawn if self.text(each).numbers < mine]
        larger = [each for each in drawn if each not in smaller]
        leading = smaller[:below] + larger[: WRONG_OPTIONS - below]
        return leading + [each for each in drawn if each not in leading]

    def flaws(self, five: list[_Candidate]) -> int:
        sources = [each.source for each in five]
        flaws = SLIP_FLAW * sources.count("slip")
        if "trap" not in sources and any(each.source == "trap" for each in self.pool):
            flaws += _TRAP_FLAW
        for column in zip(*[each.look.fields for each in five], strict=True):
            alike = max(map(column.count, column))
            flaws += _GIVEAWAY_FLAW * (alike == len(five))
            flaws += _LOPSIDED_FLAW * (alike == WRONG_OPTIONS)
        return flaws

    def tells(self, five: list[_Candidate]) -> int:
        """The yardsticks by which the key comes first although it was not aimed to."""
        aim = self.aim

        def stands_out(scores: Sequence[Any], aimed: bool) -> bool:
            mine = scores[aim.rank]
            return not aimed and mine == max(scores) and scores.count(mine) < len(scores) - 1

        if self.is_number:
            return stands_out(
                tells.centrality([each.look.order[0] for each in five]), aim.rank == 2
            )
        texts = list(map(self.text, five))
        found: int = stands_out([text.length for text in texts], aim.by_length == 0)
        found += stands_out([-text.length for text in texts], aim.by_length == 1)
        found += stands_out(tells.shares([text.words for text in texts]), aim.by_sharing == 0)
        found += stands_out(tells.shares([text.clauses for text in texts]), aim.by_sharing == 0)
        if all(text.numbers for text in texts):
            firsts = [text.numbers[0] for text in texts]
            middle = aim.rank == 2 if self.ask.ascending else aim.by_size == 2
            found += stands_out(tells.centrality(firsts), middle)
        if self.ask.quantity.spec.kind in ("formula", "compound"):
            found += self.off_size([text.numbers for text in texts])
        return found

    def off_size(self, numbers: list[tuple[int, ...]]) -> int:
        """How many places the key would stand from its aim, were the options sorted by number."""
        in_order = self.ask.ascending and numbers == sorted(numbers)
        aimed, mine = self.aim.rank if in_order else self.aim.by_size, numbers[self.aim.rank]
        first = sum(each < mine for each in numbers)
        last = first + numbers.count(mine) - 1
        if aimed in (0, WRONG_OPTIONS):
            # Ties at an end reach only inward, and would make the place next to it a good guess.
            return not first == aimed == last
        return max(first - aimed, aimed - last, 0)

    def text(self, candidate: _Candidate) -> Text:
        if candidate.text is None:
            candidate.text = tells.text_of(self.printed(candidate.option.value))
        return candidate.text


def _two_mistakes_at_once(key: Any, wrongs: list[WrongDraft[Any]]) -> Iterator[ChoiceDraft[Any]]:
    """Pairs of mistakes that spoil different fields. Without them the key shares the most."""
    spoilt = [
        (w, {i for i, pair in enumerate(zip(key, w.value, strict=True)) if pair[0] != pair[1]})
        for w in wrongs
    ]
    for (first, its_fields), (second, other_fields) in combinations(spoilt, 2):
        if first.mistake != second.mistake and not its_fields & other_fields:
            value = tuple((first if i in its_fields else second).value[i] for i in range(len(key)))
            yield ChoiceDraft(value, (first, second), combined=True)

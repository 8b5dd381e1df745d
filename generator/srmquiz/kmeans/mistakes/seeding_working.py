"""A student's working of seeding odds."""

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar

from srmquiz.kmeans.seeding import SEEDINGS, Seeding, Squares, Start


class SeedingWorking:
    """Without a mistake, it arrives at what the engine gives. Greedy seeding has two centers."""

    name: ClassVar[str] = ""
    macro: ClassVar[str] = "misdrawn"
    """The one that words its diagnosis."""
    under: ClassVar[tuple[Seeding, ...]] = SEEDINGS
    offered_under: ClassVar[tuple[Seeding, ...]] = SEEDINGS
    """Under the others, it is there to be recognised in a typed answer."""

    def __init__(self, squares: Squares, seeding: Seeding, bad_pairs: Sequence[Start] = ()) -> None:
        self.squares, self.seeding, self.bad_pairs = squares, seeding, bad_pairs
        self.size = len(squares)
        self._weights: dict[Start, list[Fraction]] = {}

    def weight(self, to_centers: Sequence[Fraction]) -> Fraction:
        """From an observation's squared distances to the centers so far."""
        return Fraction(1) if self.seeding == "random" else min(to_centers)

    def weights(self, chosen: Start) -> list[Fraction]:
        if chosen not in self._weights:
            self._weights[chosen] = [
                Fraction(0) if index in chosen else self.weight([row[each] for each in chosen])
                for index, row in enumerate(self.squares)
            ]
        return self._weights[chosen]

    def share(self, chosen: Start, *candidates: int) -> Fraction:
        weights = self.weights(chosen)
        return sum((weights[each] for each in candidates), Fraction(0)) / sum(weights)

    def left(self, first: int, candidate: int) -> Fraction:
        """What greedy seeding compares."""
        return sum(map(min, self.squares[first], self.squares[candidate]), Fraction(0))

    def kept(self, drawn: Fraction, worse: Fraction) -> Fraction:
        """From the chances that one candidate is this observation, and that it is a worse one."""
        return drawn**2 + 2 * drawn * worse

    def following(self, chosen: Start, center: int) -> Fraction:
        drawn = self.share(chosen, center)
        if self.seeding != "greedy":
            return drawn
        left = [self.left(chosen[0], candidate) for candidate in range(self.size)]
        worse = [each for each, cost in enumerate(left) if cost > left[center]]
        tied = [each for each, cost in enumerate(left) if cost == left[center] and each != center]
        # Of two that tie, the first drawn is kept.
        return self.kept(drawn, self.share(chosen, *worse) + self.share(chosen, *tied) / 2)

    def given(self, chosen: Start, center: int) -> Fraction:
        return self.following(chosen, center)

    def in_order(self, first: int, second: int) -> Fraction:
        return self.following((first,), second) / self.size

    def pair(self, a: int, b: int) -> Fraction:
        return self.in_order(a, b) + self.in_order(b, a)

    def miss(self) -> Fraction:
        return sum((self.pair(*pair) for pair in self.bad_pairs), Fraction(0))

    def expected_excess(self, best: Fraction, bad: Fraction) -> Fraction:
        return (bad - best) * self.miss()

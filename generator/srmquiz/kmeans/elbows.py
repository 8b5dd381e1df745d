"""Which K a threshold on the fall in WCSS chooses from a table."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import count, pairwise
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, Draw, PartDraft, WrongDraft
from srmquiz.exact.storage import restore_point
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.quantities import CHANCE, COUNT, from_givens
from srmquiz.quiz.model import LETTERS
from srmquiz.quiz.quantity import Quantity

SHARP_BEND, OTHER_BENDS = Fraction(9, 4), Fraction(3, 4)
"""The least ratio of the falls on either side of a bend, and the most of it that others have."""
_TABLES = 2000


def _chosen_k(givens: Givens) -> int:
    wcss, kept = restore_point(givens.stored["wcss_by_k"]), 1 - givens.number("threshold")
    return next(k for k in count(1) if wcss[k] > wcss[k - 1] * kept)


def _share_explained(givens: Givens) -> Exact:
    wcss = restore_point(givens.stored["wcss_by_k"])
    return 1 - wcss[_chosen_k(givens) - 1] / wcss[0]


CHOSEN_K = Quantity(
    "chosen_k",
    COUNT,
    from_givens(lambda givens: Fraction(_chosen_k(givens))),
    Vocabulary("k", "clusters chosen choose elbow"),
)
SHARE_EXPLAINED = Quantity(
    "share_explained",
    CHANCE,
    from_givens(_share_explained),
    Vocabulary("proportion|prop|share|removed|explained|reduction", "wcss"),
)
"""Keys of format 1 ask for it."""


class Elbow:
    def __init__(self, wcss_by_k: Sequence[int], percent: int, shows_between: bool) -> None:
        """The table may show the between-cluster sums of squares, from which the WCSS follow."""
        self.wcss_by_k, self.percent, self.shows_between = wcss_by_k, percent, shows_between
        self.falls = [before - after for before, after in pairwise(wcss_by_k)]

    @property
    def threshold(self) -> Fraction:
        return Fraction(self.percent, 100)

    def share(self, k: int) -> Fraction:
        return Fraction(self.falls[k - 1], self.wcss_by_k[k - 1])

    @property
    def chosen(self) -> int:
        return self.first_below(self.wcss_by_k)

    @property
    def offered(self) -> range:
        return range(len(self.wcss_by_k) - len(LETTERS), len(self.wcss_by_k))

    def first_below(self, bases: Iterable[int], tenths: int = 0, or_equal: bool = False) -> int:
        """The first K whose fall is below the threshold less so many tenths, or else the last K."""
        limit = 10 * self.percent - tenths
        falls = enumerate(zip(self.falls, bases, strict=False), 1)
        small = (k for k, (fall, base) in falls if 1000 * fall < limit * base + or_equal)
        return next(small, len(self.wcss_by_k))

    @property
    def bend(self) -> int | None:
        """Where the table levels off, if that is plain to the eye."""
        ratios = [Fraction(*both) for both in pairwise(self.falls)]
        *_, other, most = sorted(ratios)
        is_plain = most >= SHARP_BEND and other <= OTHER_BENDS * most
        return ratios.index(most) + 2 if is_plain else None

    def misworked(self) -> dict[str, int]:
        """The K that each mistake in applying the rule chooses, the likeliest first."""
        wcss, k = self.wcss_by_k, self.chosen
        between = [wcss[0] - each for each in wcss] if self.shows_between else wcss
        return {
            "elbow-one-late": k + 1,
            "threshold-included": self.first_below(wcss, or_equal=True),
            "rise-over-between": self.first_below(between),
            "fall-over-total": self.first_below([wcss[0]] * len(wcss)),
            "fall-over-next": self.first_below(wcss[1:]),
            "fall-rounded": self.first_below(wcss, tenths=5),
            "elbow-one-early": k - 1,
        }


def sample_elbow(draw: Draw) -> Iterator[Elbow]:
    """Falls that pass the threshold slowly, so that each way to misread the rule has its own K."""
    rng, lowest = draw.rng, draw.by_difficulty(3, 4, 4)
    k, percent = lowest + draw.places[0], rng.choice((15, 20))
    for _ in range(_TABLES):
        levels = [rng.randint(1000, 4000) * k]
        for drop in [*_before(rng, k, percent), *_after(rng, k, lowest + len(LETTERS), percent)]:
            # A fall can then be exactly the threshold.
            levels[-1] -= levels[-1] % 20 * (drop == 10 * percent)
            levels.append(levels[-1] * (1000 - drop) // 1000)
        data = Elbow(levels, percent, draw.slot.difficulty != "easy")
        left = set(data.offered) - {k, *data.misworked().values()}
        if data.chosen == k and len(left) < 2 and left <= {data.bend} and _is_fair(data):
            yield data


def _before(rng: Random, k: int, percent: int) -> list[int]:
    """The drops up to K, in tenths of a percent: steep ones, and then some near the threshold."""
    limit, steep = 10 * percent, rng.randint(min(2, k - 2), k - 1)
    level = limit + rng.randint(60, 240)
    drops = [level + rng.randint(-25, 25) for _ in range(steep)]
    drops += [limit + rng.randint(5, 40) for _ in range(steep, k - 1)]
    drops.sort(reverse=True)
    if steep < k - 2 and rng.random() < 1 / 2:
        drops[rng.randrange(steep, k - 2)] = limit
    return drops


def _after(rng: Random, k: int, columns: int, percent: int) -> list[int]:
    """The rest: some that round to the threshold, some near it, some lower, and then flat ones."""
    limit = 10 * percent
    seems_above = 1000 * limit // (1000 + limit)
    spans = [(limit - 4, limit - 2), (seems_above, limit - 6), (limit * 2 // 3, seems_above)]
    spans.append((limit // 7, limit // 4))
    steps = sorted(rng.choices(range(k + 1, columns + 1), k=3))
    steps[0] = rng.choice((k, steps[0]))
    drops = [rng.randint(*spans[bisect(steps, at)]) for at in range(k, columns)]
    return sorted(drops, reverse=True)


def _is_fair(data: Elbow) -> bool:
    """The falls shrink, and none prints as the threshold unless it is equal to it."""
    gaps = (abs(data.share(k) - data.threshold) for k in range(1, len(data.wcss_by_k)))
    shrink = all(earlier > later for earlier, later in pairwise(data.falls))
    return shrink and not any(0 < 1000 * gap < 1 for gap in gaps)


def ask_elbow(data: Elbow, rng: Random) -> Draft:
    wcss, k = data.wcss_by_k, data.chosen
    chosen_by = data.misworked() | {"elbow-by-eye": data.bend, "least-wcss-chooses-k": len(wcss)}
    wrongs = [WrongDraft[Exact](name, Fraction(each)) for name, each in chosen_by.items() if each]
    frame = Frame[Exact](list(map(Fraction, data.offered)))
    seconds = k * (work.STEP + work.TEST) + (k + 1) * work.STEP * data.shows_between
    givens = {"wcss_by_k": tuple(map(Fraction, wcss)), "threshold": data.threshold}
    part = PartDraft(CHOSEN_K, Fraction(k), wrongs, plan=frame)
    return Draft(f"elbow at {k}", givens, [part], seconds=seconds)

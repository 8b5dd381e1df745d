"""Which K a threshold on the fall in WCSS chooses from a table."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, count, pairwise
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

_TABLES = 2000


def _chosen_k(givens: Givens) -> int:
    wcss, threshold = restore_point(givens.stored["wcss_by_k"]), givens.number("threshold")
    bases = [wcss[0]] * len(wcss) if "of_total" in givens else wcss
    return next(k for k in count(1) if wcss[k - 1] - wcss[k] < bases[k - 1] * threshold)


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
    def __init__(self, wcss_by_k: Sequence[int], percent: int, is_of_total: bool) -> None:
        """The threshold is a share of the total sum of squares, or else of the WCSS at each K."""
        self.wcss_by_k, self.percent, self.is_of_total = wcss_by_k, percent, is_of_total
        self.totals = [wcss_by_k[0]] * len(wcss_by_k)
        self.bases = self.totals if is_of_total else wcss_by_k
        self.falls = [before - after for before, after in pairwise(wcss_by_k)]

    @property
    def threshold(self) -> Fraction:
        return Fraction(self.percent, 100)

    def share(self, k: int) -> Fraction:
        return Fraction(self.falls[k - 1], self.bases[k - 1])

    @property
    def chosen(self) -> int:
        return self.first_below(self.bases)

    @property
    def offered(self) -> range:
        return range(len(self.wcss_by_k) - len(LETTERS), len(self.wcss_by_k))

    def first_below(self, bases: Iterable[int], or_equal: bool = False) -> int:
        """The first K whose fall is below the threshold, or else the last K."""
        falls = enumerate(zip(self.falls, bases, strict=False), 1)
        small = (k for k, (fall, base) in falls if 100 * fall < self.percent * base + or_equal)
        return next(small, len(self.wcss_by_k))

    def misworked(self) -> dict[str, int]:
        """The K that each mistake in applying the rule chooses, the likeliest first."""
        wcss, k = self.wcss_by_k, self.chosen
        return {
            "elbow-one-late": k + 1,
            "threshold-included": self.first_below(self.bases, or_equal=True),
            "fall-over-current": self.first_below(wcss),
            "rise-over-between": self.first_below(wcss[0] - each for each in wcss),
            "fall-over-total": self.first_below(self.totals),
            "elbow-one-early": k - 1,
            "fall-over-next": self.first_below(wcss[1:]),
        }


def sample_elbow(draw: Draw) -> Iterator[Elbow]:
    """Falls that pass the threshold slowly, so that each way to misread the rule has its own K.

    Against the total, a wrong base chooses too many clusters. Against the WCSS, mostly too few.
    """
    rng, lowest, place = draw.rng, draw.by_difficulty(3, 5, 5), draw.places[0]
    k, is_of_total = lowest + place, place < 2
    percent = rng.choice((4, 5) if is_of_total else draw.by_difficulty((15, 20), (10,), (10,)))
    table = _against_the_total if is_of_total else _against_the_wcss
    for _ in range(_TABLES):
        data = Elbow(table(rng, k, lowest + len(LETTERS), percent), percent, is_of_total)
        if data.chosen == k and set(data.offered) <= {k, *data.misworked().values()}:
            yield from filter(_is_fair, [data])


def _against_the_total(rng: Random, k: int, columns: int, percent: int) -> list[int]:
    """Built from the last column back. The last falls are small even beside the WCSS."""
    total, limit = rng.randint(4000, 20000), percent / 100
    left = total * rng.uniform(0.2, 0.35)
    falls = [left * limit * rng.uniform(0.5, 0.95)]
    if columns - k == len(LETTERS):
        # Small beside the WCSS before it, but not beside that after it.
        falls.append((left + falls[0]) * limit * rng.uniform(1, 1 + limit))
    falls += sorted(total * limit * rng.uniform(0.4, 0.97) for _ in range(columns - k - len(falls)))
    # The steep falls share out what the least of them leaves.
    least, growth = total * limit * rng.uniform(1.03, 1.3), rng.uniform(1.5, 2.2)
    parts = [growth**step - 1 for step in range(k - 1)]
    spare = (total - left - sum(falls) - least * len(parts)) / sum(parts)
    falls += [least + spare * part for part in parts]
    return list(map(round, accumulate(falls, initial=left)))[::-1]


def _against_the_wcss(rng: Random, k: int, columns: int, percent: int) -> list[int]:
    levels = [rng.randint(1000, 4000) * k]
    for drop in [*_before(rng, k, percent), *_after(rng, percent)[: columns - k]]:
        # A fall can then be exactly the threshold.
        levels[-1] -= levels[-1] % 20 * (drop == 10 * percent)
        levels.append(levels[-1] * (1000 - drop) // 1000)
    return levels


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


def _after(rng: Random, percent: int) -> list[int]:
    """The rest: two that pass for large beside the WCSS after them, and then a flatter one."""
    limit = 10 * percent
    near = [rng.randint(1000 * limit // (1000 + limit) + 1, limit - 3) for _ in range(2)]
    return sorted([*near, rng.randint(limit // 3, limit * 2 // 3)], reverse=True)


def _is_fair(data: Elbow) -> bool:
    """The falls shrink, and none prints as the threshold unless it is equal to it."""
    gaps = (abs(data.share(k) - data.threshold) for k in range(1, len(data.wcss_by_k)))
    shrink = all(earlier > later for earlier, later in pairwise(data.falls))
    return shrink and not any(0 < 1000 * gap < 1 for gap in gaps)


def ask_elbow(data: Elbow, rng: Random) -> Draft:
    wcss, k = data.wcss_by_k, data.chosen
    chosen_by = data.misworked() | {"least-wcss-chooses-k": len(wcss)}
    wrongs = [WrongDraft[Exact](name, Fraction(each)) for name, each in chosen_by.items()]
    frame = Frame[Exact](list(map(Fraction, data.offered)))
    # Each column takes a subtraction, and each fall a division and a test.
    seconds = (k + 1) * work.TEST + k * (work.STEP + work.TEST)
    givens: dict[str, object] = {"wcss_by_k": tuple(map(Fraction, wcss))}
    givens |= {"threshold": data.threshold} | ({"of_total": True} if data.is_of_total else {})
    part = PartDraft(CHOSEN_K, Fraction(k), wrongs, plan=frame)
    return Draft(f"elbow at {k}", givens, [part], seconds=seconds)

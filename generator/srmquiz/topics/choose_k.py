"""WCSS against k: the elbow, and why the least WCSS cannot choose k."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from srmquiz.authoring import sampling
from srmquiz.authoring.parts import difference
from srmquiz.authoring.quantities import compound, count, probability
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, Wrong
from srmquiz.kmeans.partitions import fixed_points
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.values import Value

LARGEST_K = 7


def drafts(draw: Draw) -> Iterator[Draft]:
    return elbow(draw) if draw.slot.form == "elbow" else least(draw)


def elbow(draw: Draw) -> Iterator[Draft]:
    rng = draw.rng
    k, percent = rng.randint(2, 5), rng.choice((15, 20, 25))
    while True:
        levels = [rng.randint(400, 2500)]
        for before in range(1, LARGEST_K):
            drop = rng.randint(percent + 3, 55) if before < k else rng.randint(5, percent - 2)
            levels.append(levels[-1] * (100 - drop) // 100)
        falls = [a - b for a, b in pairwise(levels)]
        wcss, threshold = tuple(map(Fraction, levels)), Fraction(percent, 100)
        if falls == sorted(falls, reverse=True) and _first_small(wcss, wcss, threshold) == k:
            givens = {"wcss_by_k": wcss, "threshold": threshold}
            yield Draft(
                f"elbow at {k}", givens, [_elbow(wcss, threshold, k)], givens | {"chosen": k}
            )


def _first_small(wcss: tuple[Fraction, ...], bases: tuple[Fraction, ...], share: Fraction) -> int:
    small = (k for k in range(1, LARGEST_K) if wcss[k - 1] - wcss[k] < share * bases[k - 1])
    return next(small, LARGEST_K)


def _elbow(wcss: tuple[Fraction, ...], threshold: Fraction, k: int) -> Ask:
    def choosing(chosen: int) -> Value:
        return Fraction(chosen), 1 - wcss[chosen - 1] / wcss[0]

    wrongs = [
        Wrong("elbow-one-late", choosing(k + 1)),
        Wrong("least-wcss-chooses-k", choosing(LARGEST_K)),
        Wrong("largest-fall", choosing(2)),
        Wrong("fall-over-total", choosing(_first_small(wcss, wcss[:1] * LARGEST_K, threshold))),
        Wrong("complement", (Fraction(k), wcss[k - 1] / wcss[0])),
        Wrong("last-fall-only", (Fraction(k), (wcss[k - 2] - wcss[k - 1]) / wcss[0])),
    ]
    return Ask(
        compound(count("chosen_k"), probability("share_explained")),
        choosing(k),
        wrongs,
        plausible=lambda value: 2 <= value[0] <= LARGEST_K and 0 < value[1] < 1,
    )


def least(draw: Draw) -> Iterator[Draft]:
    for points in sampling.point_sets(draw):
        best = [fixed_points(points, k) for k in (2, 3)]
        if all(len(found) == 1 or found[0].wcss < found[1].wcss for found in best):
            two, three = (found[0] for found in best)
            ask = difference("least_wcss_fall", two, three)
            yield Draft("least", {"points": points}, [ask], {"two": two, "three": three})


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    return (0, 0) if form == "elbow" else (6 if difficulty == "hard" else 5, 3)


TOPIC = Topic(
    "choose-k",
    "WCSS against K: the elbow, and why the least WCSS cannot choose K",
    forms=("elbow", "least"),
    drafts=drafts,
    outcomes=("least", *(f"elbow at {k}" for k in range(2, 6))),
    group="exam forms",
    position=19,
    dims={"least": 1},
    size=size,
)

"""The mistakes in finding the best split for each K."""

from itertools import pairwise

from plain_kmeans import mean, square
from plain_mistakes.student import Student, clustering, clusterings, sum_of_squares


def within_the_best_two(s, k):
    two = Student.best(s, 2)

    def is_nested(state):
        return len(set(zip(state.labels, two.labels, strict=True))) == k

    return min(filter(is_nested, clusterings(s.points, k)), key=sum_of_squares)


def at_the_widest_gaps(s, k):
    gaps = sorted(pairwise(sorted(s.points)), key=lambda ends: square(*ends))
    return clustering(s.points, [1 + sum(p > low for low, _ in gaps[1 - k :]) for p in s.points])


def from_the_total(s, higher, lower):
    return sum(square(point, mean(s.points)) for point in s.points) - lower


HABITS = {
    "best-two-kept": {"best": within_the_best_two},
    "fall-from-total": {"fall": from_the_total},
    ("choose-k", "largest-gap"): {"best": at_the_widest_gaps},
}

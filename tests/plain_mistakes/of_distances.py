"""More mistakes in a run: distances."""

from plain_mistakes.student import Student


def signed(s, t, measure=None):
    changes = [b - a for (a,), (b,) in zip(s.centers(t - 1), s.centers(t), strict=True)]
    return max(changes) if (measure or s.givens["measure"]) == "max" else abs(sum(changes))


def largest_coordinate(s, t, measure=None):
    moves = zip(s.centers(t - 1), s.centers(t), strict=True)
    return max(abs(a - b) for move in moves for a, b in zip(*move, strict=True))


def pooled(s, t, measure=None):
    combine = max if measure == "max" else sum
    return combine(Student.measured(s, each + 1, measure) for each in range(t))


HABITS = {
    "signs-kept": {"measured": signed},
    "largest-coordinate": {"measured": largest_coordinate},
    "iterations-pooled": {
        "measured": pooled,
        "squared_movement": lambda s, t: sum(Student.squared_movement(s, n + 1) for n in range(t)),
    },
    "fall-from-start": {"relative_improvement": lambda s, t: 1 - s.wcss(t) / s.wcss(0)},
    ("measures", "max-for-total"): {
        "total_as": "max",
        "squared_movement": lambda s, t: max(s.moves(t)) ** 2,
    },
}

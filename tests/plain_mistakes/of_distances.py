"""More mistakes in a run: distances."""

from plain_mistakes.student import Student


def signed(s, t, measure=None):
    changes = [b - a for (a,), (b,) in zip(s.centers(t - 1), s.centers(t), strict=True)]
    return max(changes) if (measure or s.givens["measure"]) == "max" else abs(sum(changes))


def largest_coordinate(s, t, measure=None):
    moves = zip(s.centers(t - 1), s.centers(t), strict=True)
    return max(abs(a - b) for move in moves for a, b in zip(*move, strict=True))


def gainers_moves(s, t):
    moves = Student.moves(s, t)
    if t == 1:
        return moves
    joined = {new for old, new in zip(s.labels(t - 1), s.labels(t), strict=True) if old != new}
    return [by if j in joined else 0 for j, by in enumerate(moves, 1)]


HABITS = {
    "signs-kept": {"measured": signed},
    "largest-coordinate": {"measured": largest_coordinate},
    "gainer-only": {"moves": gainers_moves},
    ("measures", "max-for-total"): {
        "total_as": "max",
        "squared_movement": lambda s, t: max(s.moves(t)) ** 2,
    },
}

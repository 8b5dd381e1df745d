"""More mistakes in a run: distances."""


def signed(s, t, measure=None):
    changes = [b - a for (a,), (b,) in zip(s.centers(t - 1), s.centers(t), strict=True)]
    return max(changes) if (measure or s.givens["measure"]) == "max" else abs(sum(changes))


def largest_coordinate(s, t, measure=None):
    moves = zip(s.centers(t - 1), s.centers(t), strict=True)
    return max(abs(a - b) for move in moves for a, b in zip(*move, strict=True))


HABITS = {
    "signs-kept": {"measured": signed},
    "largest-coordinate": {"measured": largest_coordinate},
    ("measures", "max-for-total"): {
        "total_as": "max",
        "squared_movement": lambda s, t: max(s.moves(t)) ** 2,
    },
}

"""The ranges on offer in the questions on seeding odds.

Each is one that the mistakes can fill from most places. Where several serve one question, the
places that they lack differ, so that none of them says much about where its key is.
"""

from srmquiz.kmeans.sampling.ladders import Ladder
from srmquiz.quiz.model import Difficulty

# The first two stop short of random seeding's chance: a range that held it could not be the key's.
FOR_A_THIRD = (Ladder("0.04 0.06 0.08 0.1 0.15 0.2"), Ladder("0.03 0.05 0.07 0.09 0.14 0.2"))
FOR_A_PAIR = (Ladder("0.02 0.03 0.04 0.05 0.06 0.08"), Ladder("0.01 0.02 0.03 0.04 0.05 0.06"))
FOR_A_GREEDY_PICK = (Ladder("0.02 0.05 0.1 0.16 0.25 0.4"), Ladder("0.02 0.04 0.08 0.12 0.18 0.3"))
FOR_A_MISS: dict[Difficulty, tuple[Ladder, ...]] = {
    "easy": (
        Ladder("0.05 0.07 0.1 0.15 0.2 0.3", "ABCD"),
        Ladder("0.06 0.08 0.1 0.12 0.15 0.2", "aBCDE"),
    ),
    "medium": (
        Ladder("0.1 0.14 0.18 0.25 0.35 0.6", "ABCD"),
        Ladder("0.1 0.12 0.16 0.2 0.25 0.35", "aBCDE"),
    ),
}
FOR_AN_EXCESS: dict[Difficulty, tuple[Ladder, ...]] = {
    "easy": (Ladder("0.12 0.16 0.25 0.35 0.5 0.8", "ABCDe"),),
    "medium": (
        Ladder("0.06 0.1 0.15 0.2 0.3 0.5", "ABCD"),
        Ladder("0.06 0.08 0.1 0.12 0.16 0.2", "ABDE"),
        Ladder("0.08 0.1 0.12 0.15 0.18 0.25", "ACDE"),
        Ladder("0.1 0.12 0.16 0.2 0.25 0.3", "BCDE"),
    ),
    "hard": (
        Ladder("0.12 0.16 0.2 0.25 0.35 0.6", "ABCD"),
        Ladder("0.1 0.12 0.16 0.2 0.25 0.35", "BCDE"),
    ),
}
"""In parts of a round number near the cost of a miss, which the question all but states."""

FOR_A_STATED_CHANCE = (
    Ladder("0.3 0.4 0.5 0.6 0.8 1", "aBCDE"),
    Ladder("0.35 0.4 0.5 0.6 0.8 1", "aBCDE"),
    Ladder("0.35 0.45 0.5 0.6 0.75 1", "aBCE"),
)
RUNS_BY_LADDER = {
    Ladder("0.01 0.03 0.06 0.09 0.14 0.2"): 2,
    Ladder("0.01 0.03 0.06 0.1 0.15 0.2"): 2,
    Ladder("0.008 0.02 0.05 0.12 0.25 0.4", "ABCE"): 3,
    Ladder("0.03 0.05 0.1 0.2 0.3 0.5", "ABDE"): 3,
}
TARGETS = {
    1: (
        ("0.999", Ladder("3 4 5 6 7 8", "aE")),
        ("0.9995", Ladder("1 2 3 4 5 6", "CDE")),
        ("0.9995", Ladder("2 3 4 5 6 7", "BCD")),
        ("0.9999", Ladder("4 5 6 7 8 9", "aBC")),
    ),
    2: (
        ("0.99", Ladder("1 2 3 4 5 6", "aBCDE")),
        ("0.995", Ladder("1 2 3 4 5 6", "aBCDE")),
        ("0.9999", Ladder("4 5 6 7 8 9", "aBCDE")),
    ),
}
"""By dimension. The ranges are of the runs needed before rounding up to the options."""

FOR_A_LENGTH = (
    Ladder("6 10 15 20 30 40", "aBCDE"),
    Ladder("6 10 15 25 40 70", "ABCDe"),
    Ladder("20 30 50 70 100 160", "aBCDe"),
)

"""The ranges on offer in the questions on seeding odds.

Each is one that the mistakes can fill from most places. Where one of several is chosen by the
key's place, the choice hints at that place, so nearly all are chosen without regard to it.
"""

from srmquiz.kmeans.sampling.ladders import Ladder
from srmquiz.quiz.model import Difficulty

# It stops short of random seeding's chance: a range that held that could not be the key's.
FOR_A_THIRD = (Ladder("0.02 0.04 0.06 0.08 0.12 0.2"),)
FOR_A_PAIR = (
    Ladder("0.02 0.03 0.05 0.07 0.09 0.12", "ABCD"),
    Ladder("0.01 0.02 0.03 0.05 0.07 0.1", "BCDe"),
)
FOR_A_GREEDY_PICK = (Ladder("0.02 0.05 0.1 0.2 0.3 0.4"),)
FOR_A_MISS: dict[Difficulty, tuple[Ladder, ...]] = {
    "easy": (
        Ladder("0.06 0.09 0.12 0.15 0.22 0.4", "ABCD"),
        Ladder("0.04 0.06 0.09 0.12 0.15 0.22", "aBCDe"),
    ),
    "medium": (
        Ladder("0.1 0.15 0.2 0.25 0.35 0.6", "ABCD"),
        Ladder("0.06 0.1 0.15 0.2 0.25 0.35", "BCDe"),
    ),
}
FOR_AN_EXCESS: dict[Difficulty, tuple[Ladder, ...]] = {
    "easy": (Ladder("0.15 0.22 0.3 0.45 0.6 0.9", "ABCD"),),
    "medium": (Ladder("0.06 0.09 0.12 0.15 0.2 0.32", "ABCDe"),),
    "hard": (
        Ladder("0.1 0.15 0.2 0.25 0.35 0.6", "ABCD"),
        Ladder("0.08 0.12 0.16 0.2 0.25 0.35", "BCDe"),
    ),
}
"""In parts of a round number near the cost of a miss, which the question all but states."""

FOR_A_STATED_CHANCE = (
    Ladder("0.3 0.4 0.5 0.6 0.8 1", "BCDE"),
    Ladder("0.35 0.4 0.5 0.6 0.8 1", "BCDE"),
    Ladder("0.3 0.4 0.5 0.6 0.75 1", "BCDE"),
)
FOR_TWO_MISSES = (
    Ladder("0.004 0.01 0.02 0.04 0.08 0.15", "ABCD"),
    Ladder("0.01 0.03 0.08 0.15 0.25 0.5", "ABCD"),
)
TARGETS = {
    1: (("0.9995", Ladder("2 3 4 5 6 7", "BCDe")), ("0.9999", Ladder("4 5 6 7 8 9", "aBC"))),
    2: (("0.9995", Ladder("2 3 4 5 6 7", "aBCDe")), ("0.99", Ladder("1 2 3 4 5 6", "aBcDE"))),
}
"""By dimension. The ranges are of the runs needed before rounding up to the options."""

FOR_A_LENGTH = (
    Ladder("5 8 12 18 30 60", "ABCD"),
    Ladder("8 16 25 35 50 80", "BCDE"),
    Ladder("8 12 16 25 45 80", "ABCD"),
    Ladder("6 12 18 25 35 50", "BCDE"),
)

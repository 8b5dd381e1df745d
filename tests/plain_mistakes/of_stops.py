"""More mistakes in a run: stops."""

import re
from fractions import Fraction
from itertools import product
from math import floor

from plain_mistakes.reading import length, printed_as
from plain_mistakes.student import Student


def is_max(s, measure):
    return (measure or s.givens.get("measure", "max")) == "max"


def changes(s, t):
    if "Change in" in s.stem:
        return [entry for (entry,) in s.centers(t)]
    pairs = zip(s.centers(t - 1), s.centers(t), strict=True)
    return [new - old for pair in pairs for old, new in zip(*pair, strict=True)]


def signs_kept(said, right):
    assert printed_as(changes(right, said.whole("In iteration")), said.cites(r"by (.*?)\. This"))

    def measured(s, t, measure=None):
        if max(changes(s, t)) <= 0:
            return Student.measured(s, t, measure)
        return max(changes(s, t)) if is_max(s, measure) else abs(sum(changes(s, t)))

    return {"measured": measured}


def in_place_of(wanted, figure):
    """One of the two measures is found in another way."""

    def measured(s, t, measure=None):
        is_wanted = is_max(s, measure) == (wanted == "max")
        return figure(s, t) if is_wanted else Student.measured(s, t, measure)

    return {"measured": measured}


def between_rows(said, right):
    rows = re.search(r"from row (\w+) to row (\d+)", said.replace("Start", "0")).groups()
    earlier, later = (int(row) - said.whole("so iteration") for row in rows)

    def moves(s, t):
        return list(map(length, s.centers(t + earlier), s.centers(t + later)))

    return {"moves": moves, "first_tested": -earlier}


def rows_subtracted(s, t):
    above = Student.moves(s, t - 1) if t > 1 else [0] * len(Student.moves(s, t))
    return [abs(a - b) for a, b in zip(Student.moves(s, t), above, strict=True)]


def rounded_to_tolerance(said, right):
    places = len(said.cites(r"tolerance of \$\d+\.?(\d*)"))

    def within(s, measured):
        return floor(measured * 10**places + Fraction(1, 2)) <= s.given("tol") * 10**places

    return {"within": within}


def miscounting(said, right):
    """The cap holds when the student's own count reaches it."""
    if said.startswith("This measures"):
        return {"instead": said.whole("measures iteration")}
    by = 1 if "counts the initial centers" in said else -1
    return {"miscount": by, "capped": lambda s, t: Student.capped(s, t + by)}


def without_a_still_iteration(s, *how):
    stop = Student.stop(s, *how)
    return stop - (stop > 1 and s.repeated(stop))


MISCOUNTS = ("iteration-early", "iteration-late")
IN_ONE_MEASURE = {
    "signs-kept": signs_kept,
    "largest-coordinate": in_place_of("max", lambda s, t: max(map(abs, changes(s, t)))),
}
HABITS = {
    "first-iteration-untested": {"first_tested": 2},
    "movement-always-shrinks": {"shrinks": lambda s: True},
    "cap-alone": {"named": lambda s, rules: ["cap"] if "cap" in rules else rules},
    "still-iteration-uncounted": {"stop": without_a_still_iteration},
    "rows-either-side": between_rows,
    "rows-subtracted": {"moves": rows_subtracted},
    "rounded-to-tolerance": rounded_to_tolerance,
    ("run-log", "iteration-early"): between_rows,
    ("run-log", "iteration-late"): between_rows,
    **dict.fromkeys(product(("which-rule", "tolerance"), MISCOUNTS), miscounting),
    ("tolerance", "repeat-awaited"): {"stops": lambda s, t, measure: s.repeated(t)},
    **{
        (topic, name): habits
        for topic in ("tolerance", "run-log", "which-rule")
        for name, habits in IN_ONE_MEASURE.items()
    },
}

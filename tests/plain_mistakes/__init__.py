"""Makes each named mistake as its diagnosis tells it, sharing no code with srmquiz."""

from itertools import product

from plain_mistakes import in_choices, in_odds, in_runs
from plain_mistakes.reading import Diagnosis

KINDS = (in_choices.ELBOW, in_choices.BOUNDARY, in_choices.BASIN, in_odds.RECTANGLE, in_odds.SEEDED)


def students(question, part, told):
    """The right student, and each who makes all of these mistakes, given as (name, text).

    There are several where a diagnosis leaves a choice open. An unknown name is a KeyError.
    """
    asked = {field["asks"] for field in part.get("fields", [part])}
    student, table = next((kind for kind in KINDS if asked <= kind[0].ASKS), in_runs.RUN)
    right, readings = student(question, part), []
    for name, text in told:
        entry = table.get((question["topic"], name)) or table[name]
        found = entry(Diagnosis(text), right) if callable(entry) else entry
        readings.append(found if isinstance(found, list) else [found])
    return right, [student(question, part, *habits) for habits in product(*readings)]

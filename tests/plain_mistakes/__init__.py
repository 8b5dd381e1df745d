"""Makes each named mistake as its diagnosis tells it, sharing no code with srmquiz.

A table gives, for each mistake, the student's habits that it replaces, or a function that reads
them from the diagnosis. An entry under (topic, name) is for a topic with its own sense of the name.
"""

from itertools import product

from plain_mistakes import (
    in_choices,
    in_figures,
    in_odds,
    in_runs,
    of_best_splits,
    of_clusterings,
    of_distances,
    of_odd_cases,
    of_stops,
    of_sums,
    of_verdicts,
)
from plain_mistakes.reading import Diagnosis
from plain_mistakes.student import Student

IN_A_RUN = (
    in_runs.ASSIGNING
    | in_runs.UPDATING
    | in_figures.MEASURING
    | in_figures.STOPPING
    | in_figures.SUMMING
    | of_sums.HABITS
    | of_best_splits.HABITS
    | of_distances.HABITS
    | of_verdicts.HABITS
    | of_stops.HABITS
    | of_clusterings.HABITS
    | of_odd_cases.HABITS
)
KINDS = (in_choices.ELBOW, in_choices.BOUNDARY, in_choices.BASIN, in_odds.RECTANGLE, in_odds.SEEDED)


def students(question, part, told):
    """The right student, and each who makes all of these mistakes, given as (name, text).

    There are several where a diagnosis leaves a choice open. An unknown name is a KeyError.
    """
    asked = {field["asks"] for field in part.get("fields", [part])}
    student, table = next((kind for kind in KINDS if asked <= kind[0].ASKS), (Student, IN_A_RUN))
    right, readings = student(question, part), []
    for name, text in told:
        entry = table.get((question["topic"], name)) or table[name]
        found = entry(Diagnosis(text), right) if callable(entry) else entry
        readings.append(found if isinstance(found, list) else [found])
    return right, [student(question, part, *habits) for habits in product(*readings)]

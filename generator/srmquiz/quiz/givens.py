"""From a question's stored givens back to a problem for the engine."""

from collections.abc import Mapping

from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.values import Stored, restore_numbers


def rules_of(givens: Mapping[str, Stored]) -> Rules:
    tol = restore_numbers(givens["tol"]) if "tol" in givens else None
    return Rules(tol, givens.get("measure", "max"), givens.get("cap"))


def problem_of(givens: Mapping[str, Stored]) -> Problem:
    return Problem(
        restore_numbers(givens["points"]),
        restore_numbers(givens["centers"]) if "centers" in givens else None,
        tuple(givens["labels"]) if "labels" in givens else None,
        rules_of(givens),
        givens.get("ties", "lowest"),
        givens.get("empty", "keep"),
    )

"""A log on a line moves its centers only in ways that the boundaries between them allow."""

from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

import pytest

from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.kmeans.sampling.logs import replay
from srmquiz.subjects import CATALOGUE


def logged_centers(stem):
    """A log of changes is added up from zero, as only the differences matter."""
    rows = [line.split("$")[1::2] for line in stem.splitlines() if line.startswith("|")][2:]
    rows = [list(map(Fraction, row)) for row in rows]
    if "Change in" not in stem:
        return rows
    start = [0] * len(rows[0])
    return list(accumulate([start, *rows], lambda a, b: list(map(sum, zip(a, b, strict=True)))))


@pytest.mark.parametrize(
    ("form", "size"),
    [
        *((form, {"k": k}) for form in ("one-row", "whole-log") for k in (2, 3)),
        *(("centers", {"dim": 1, "difficulty": each}) for each in ("medium", "hard")),
    ],
)
def test_a_center_moves_the_way_that_one_of_its_boundaries_last_did(form, size):
    request = QuizRequest([QuestionRequest(["run-log"], 5, form=form, **size)])
    for question in QuizMaker(CATALOGUE).make(request, 7, 1).versions[0].questions:
        rows = logged_centers(question.stem)
        assert len(rows) > 3
        for earlier, before, now in zip(rows, rows[1:], rows[2:], strict=False):
            boundaries = zip(pairwise(earlier), pairwise(before), strict=True)
            shifts = [0, *(sum(new) - sum(old) for old, new in boundaries), 0]
            for old, new, own in zip(before, now, pairwise(shifts), strict=True):
                assert new == old or any((new - old) * shift > 0 for shift in own), question.stem


def test_centers_that_close_in_for_long_never_cross():
    run = replay([[[170], [-160], [-20]]] * 12, Random(1))
    for t in range(1, 13):
        assert list(run[t].centers) == sorted(run[t].centers)

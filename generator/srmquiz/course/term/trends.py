"""Whether shares of the marks rise or fall over a term by more than chance would move them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

Trend: TypeAlias = Literal["rising", "falling", "unclear", "too-few"]

FEWEST_QUIZZES = 3
STANDARD_ERRORS = 2


@dataclass(frozen=True)
class Showing:
    """How a student, or a class on one topic, did in one quiz."""

    quiz: int
    share: Fraction
    questions: int
    """Not parts, since the parts of one question stand or fall together."""


def trend_of(
    showings: Sequence[Showing],
    usual: Mapping[int, Fraction] | None = None,
    fewest: int = FEWEST_QUIZZES,
) -> Trend:
    """A test of the least-squares slope, with each question taken as a toss of one coin.

    `usual` has the class's share in each quiz. The slope must then hold against it too, so that a
    hard quiz makes nobody fall.
    """
    if len(showings) < fewest:
        return "too-few"
    middle = Fraction(sum(each.quiz for each in showings), len(showings))
    weighted = [(each.quiz - middle, each) for each in showings]
    rate = Fraction(
        sum(s.share * s.questions for s in showings), sum(s.questions for s in showings)
    )
    variance = rate * (1 - rate) * sum(weight**2 / each.questions for weight, each in weighted)
    slopes = [sum(weight * each.share for weight, each in weighted)]
    if usual:
        slopes.append(sum(weight * (each.share - usual[each.quiz]) for weight, each in weighted))
    if all(slope**2 > STANDARD_ERRORS**2 * variance for slope in slopes):
        if min(slopes) > 0:
            return "rising"
        if max(slopes) < 0:
            return "falling"
    return "unclear"

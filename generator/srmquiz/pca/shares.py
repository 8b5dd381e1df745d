"""Questions on the proportion of variance explained by one component, or by the first few."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, PartDraft, WrongDraft
from srmquiz.exact.points import Point, Points
from srmquiz.exact.storage import restore_point, restore_points
from srmquiz.exact.surd import Exact, sqrt, total
from srmquiz.pca import work
from srmquiz.pca.datasets import OBSERVATIONS, sum_of_squares
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.quantity import Quantity


@dataclass(frozen=True)
class Asked:
    component: int
    is_cumulative: bool = False
    """Whether the components before it count too."""

    def of(self, variances: Sequence[Exact]) -> Exact:
        return total(variances[0 if self.is_cumulative else self.component - 1 : self.component])

    def share(self, variances: Sequence[Exact]) -> Exact:
        return self.of(variances) / total(variances)


@dataclass(frozen=True)
class Share:
    """The variables' variances, and the first few components: their deviations or their scores."""

    of_variables: Point
    asked: Asked
    deviations: Point = ()
    scores: Points = ()
    offered: Sequence[str] = ()
    """The mistakes that give the wrong options."""
    rows: Sequence[int] = ()
    """The components whose scores the question lists, in its order."""

    @cached_property
    def squares(self) -> Point:
        return tuple(map(sum_of_squares, self.scores))

    @cached_property
    def variances(self) -> Point:
        from_scores = tuple(each / (OBSERVATIONS - 1) for each in self.squares)
        return from_scores or tuple(each**2 for each in self.deviations)

    @cached_property
    def share(self) -> Exact:
        return self.asked.of(self.variances) / total(self.of_variables)


def _recompute(question: Question, part: Part) -> Exact:
    givens = question.givens
    asked = Asked(int(str(givens["component"])), bool(givens["cumulative"]))
    deviations, scores = restore_point(givens["deviations"]), restore_points(givens["scores"])
    return Share(restore_point(givens["of_variables"]), asked, deviations, scores).share


PVE = Quantity(
    "variance_explained",
    Number(3),
    _recompute,
    Vocabulary(
        "pve|proportion|prop|share", "variance explained cumulative pc component components first"
    ),
)


def _mistakes(data: Share) -> Iterator[tuple[str, WrongDraft[Exact]]]:
    """Each under the name by which `share_data` picks it."""
    asked, variances, whole = data.asked, data.variances, total(data.of_variables)
    swapped = "share-for-cumulative" if asked.is_cumulative else "cumulative-for-share"
    results = {
        swapped: replace(asked, is_cumulative=not asked.is_cumulative).of(variances) / whole,
        "total-of-those-shown": asked.share(variances),
        "total-as-if-standardized": asked.of(variances) / len(data.of_variables),
        "variables-for-components": asked.share(data.of_variables),
        "unexplained-share": 1 - data.share,
    }
    if data.scores:
        summed = total(map(sqrt, data.of_variables))
        results["total-of-deviations"] = asked.of(variances) / summed
        results["deviations-for-variances"] = asked.of(list(map(sqrt, variances))) / summed
        results["squares-not-divided"] = asked.of(data.squares) / whole
        results["divisors-mixed"] = asked.of(data.squares) / OBSERVATIONS / whole
    else:
        results["only-total-squared"] = asked.of(data.deviations) / whole
        results["deviations-for-variances"] = asked.share(data.deviations)
    yield from ((name, WrongDraft(name, value)) for name, value in results.items())
    for name, other in (("before", asked.component - 1), ("after", asked.component + 1)):
        if 1 <= other <= len(variances):
            misread = replace(asked, component=other).of(variances) / whole
            yield name, WrongDraft("component-miscounted", misread, {"other": other})


def ask(data: Share, rng: Random) -> Draft:
    asked = data.asked
    wrongs = {name: wrong for name, wrong in _mistakes(data) if 0 < wrong.value < 1}
    offered = (wrong.value for name, wrong in wrongs.items() if name in data.offered)
    frame = Frame(sorted([data.share, *offered]))
    givens = {
        "of_variables": data.of_variables,
        "deviations": data.deviations,
        "scores": data.scores,
        "component": asked.component,
        "cumulative": asked.is_cumulative,
    }
    if data.scores:
        # Sums of squares put the components in order, and only one needs dividing.
        seconds = (
            work.products(sum(score != 0 for row in data.scores for score in row)) + work.OPERATION
        )
    else:
        seconds = (asked.component if asked.is_cumulative else 1) * work.products(1)
    seconds += (
        len(data.of_variables) * (work.products(1) if data.scores else work.TERM) + 3 * work.STEP
    )
    outcome = "cumulative" if asked.is_cumulative else "one component"
    part = PartDraft(PVE, data.share, list(wrongs.values()), plan=frame)
    return Draft(outcome, givens, [part], seconds=seconds)

"""Data for a question on a share of the variance, on which mistakes fall where other keys would.

Five shares are drawn first. Floats then propose the data whose key and mistakes come nearest them.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.pca.datasets import contrasts
from srmquiz.pca.shares import Asked, Share
from srmquiz.pca.spectra import Floats, could_be
from srmquiz.quiz.model import LETTERS

_SHOWN, _CANDIDATES, _VARIABLES, _PICKS = 3, 4000, 5, 3
_LEAST_AIM = {Asked(1): 0.28, Asked(2): 0.18, Asked(2, True): 0.51}
_STEP = {Asked(1): 0.06, Asked(2): 0.028, Asked(2, True): 0.075}
_LEAST_ZEROS = 2
"""Among the scores, or squaring them all is too much work for a medium question."""
_ORDERS = (((2, 1, 3), "before"), ((3, 1, 2), "before"), ((1, 3, 2), "after"), ((2, 3, 1), "after"))
"""Of the rows of scores, with the mistake of taking the second row for the second component."""
_RARITY = {"variables-for-components": 0.7, "before": 0.7, "after": 0.7}
"""Few take these routes, so they serve only where no other comes within so many steps."""


def _estimates(
    asked: Asked, variances: Floats, of_variables: Floats, shows_deviations: bool
) -> dict[str, Floats]:
    def of(figures: Floats, last: int = asked.component) -> Floats:
        return np.asarray(figures[:, 0 if asked.is_cumulative else last - 1 : last].sum(axis=1))

    whole = of_variables.sum(axis=1)
    results = {
        "total-of-those-shown": of(variances) / variances.sum(axis=1),
        "total-as-if-standardized": of(variances) / of_variables.shape[1],
        "variables-for-components": of(of_variables) / whole,
        "after": of(variances, asked.component + 1) / whole,
    }
    if asked.component > 1:
        results["before"] = of(variances, asked.component - 1) / whole
    if shows_deviations:
        results["only-total-squared"] = of(variances**0.5) / whole
        results["deviations-for-variances"] = of(variances**0.5) / (variances**0.5).sum(axis=1)
    else:
        results["total-of-deviations"] = of(variances) / (of_variables**0.5).sum(axis=1)
    return results


def _nearest(
    draw: Draw, asked: Asked, variances: Floats, shows_deviations: bool, likely: str = ""
) -> Iterator[tuple[int, tuple[Fraction, ...], list[str]]]:
    """Which components to take, with the variables' variances and the mistakes to offer."""
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    steps = _STEP[asked] * rng.uniform(0.6, 1.4, len(LETTERS))
    aims = _LEAST_AIM[asked] + steps.cumsum() - steps[0] * rng.uniform(0, 1.5)
    own, others = aims[draw.places[0]], np.delete(aims, draw.places[0])
    explained = variances[:, 0 if asked.is_cumulative else asked.component - 1 : asked.component]
    weights = rng.uniform(1, 5, (len(variances), _VARIABLES))
    scales = explained.sum(axis=1) / own / weights.sum(axis=1)
    # With scores, the question gives the variables' standard deviations.
    power = 1 if shows_deviations else 2
    hundredths = np.maximum(np.rint(100 * (weights * scales[:, None]) ** (1 / power)), 1)
    of_variables = (hundredths / 100) ** power
    is_falling = (np.diff(variances) < 0).all(axis=1)
    rows = np.flatnonzero(is_falling & could_be(variances, of_variables))
    results = _estimates(asked, variances[rows], of_variables[rows], shows_deviations)
    misses = abs(np.stack(list(results.values()))[:, None] - others[:, None])
    misses += (
        _STEP[asked]
        * np.array([_RARITY.get(name, 0) * (name != likely) for name in results])[:, None, None]
    )
    nearest = misses.argmin(axis=0)
    distinct = np.flatnonzero(np.diff(np.sort(nearest, axis=0), axis=0).all(axis=0))
    for at in distinct[(misses.min(axis=0)[:, distinct] ** 2).sum(axis=0).argsort()[:_PICKS]]:
        offered = [list(results)[each] for each in nearest[:, at]]
        yield rows[at], tuple(Fraction(int(x), 100) ** power for x in hundredths[rows[at]]), offered


def _deviations(rng: np.random.Generator) -> Floats:
    falls = rng.uniform(0.55, 0.97, (_CANDIDATES, _SHOWN)).cumprod(axis=1)
    return np.asarray(falls / falls[:, :1] * rng.uniform(0.75, 2, (_CANDIDATES, 1)))


def sample_deviations(draw: Draw) -> Iterator[Share]:
    asked = draw.rng.choice(list(_LEAST_AIM))
    hundredths = np.rint(100 * _deviations(np.random.default_rng(draw.rng.getrandbits(64))))
    for row, of_variables, offered in _nearest(draw, asked, (hundredths / 100) ** 2, True):
        deviations = tuple(Fraction(int(each), 100) for each in hundredths[row])
        yield Share(of_variables, asked, deviations, offered=offered)


def sample_scores(draw: Draw) -> Iterator[Share]:
    """From scores, only the second component's share has four mistakes on each side.

    The rows are out of order, so that the second of them is another component's.
    """
    asked = Asked(2)
    rows, likely = draw.rng.choice(_ORDERS)
    lists = draw.rng.sample(contrasts(draw.rng), _SHOWN)
    if draw.slot.difficulty != "hard" and sum(each.count(0) for each in lists) < _LEAST_ZEROS:
        return
    spreads = np.array(lists).std(axis=1, ddof=1) / 10
    stretches = np.rint(_deviations(np.random.default_rng(draw.rng.getrandbits(64))) / spreads)
    for row, of_variables, offered in _nearest(
        draw, asked, (stretches * spreads) ** 2, False, likely
    ):
        stretched = zip(lists, stretches[row], strict=True)
        scores = tuple(tuple(Fraction(x * int(by), 10) for x in each) for each, by in stretched)
        yield Share(of_variables, asked, scores=scores, offered=offered, rows=rows)

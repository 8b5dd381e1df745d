from fractions import Fraction
from random import Random

import numpy as np
import pytest

from srmquiz.exact.surd import rounded, sqrt
from srmquiz.pca import components as pca
from srmquiz.pca.rotations import rearranged, reflection


def exact(rows):
    return tuple(tuple(map(Fraction, row)) for row in rows)


def floats(values):
    return [float(rounded(value, 12)) for value in values]


def test_johnson_and_wichern_exercise_8_1():
    first, second = pca.components_of_two(exact([[5, 2], [2, 2]]))
    root = sqrt(Fraction(5))
    assert (first.variance, second.variance) == (6, 1)
    assert first.loadings == (2 / root, 1 / root)
    assert pca.pve([first.variance, second.variance])[0] == Fraction(6, 7)


@pytest.mark.parametrize("seed", range(20))
def test_two_variables_agree_with_numpy(seed):
    rng = Random(seed)
    rows = [[rng.randint(-9, 9), rng.randint(-9, 9)] for _ in range(5)]
    variances, vectors = np.linalg.eigh(np.cov(np.transpose(rows)))
    found = pca.components_of_two(pca.covariance(exact(rows), 4))
    assert floats(each.variance for each in found) == pytest.approx(variances[::-1])
    for component, vector in zip(found, vectors.T[::-1], strict=True):
        assert floats(component.squared_loadings) == pytest.approx(vector**2)
        assert np.dot(floats(component.direction), [vector[1], -vector[0]]) == pytest.approx(
            0, abs=1e-9
        )


def test_uncorrelated_variables_are_their_own_components():
    first, second = pca.components_of_two(exact([[1, 0], [0, 4]]))
    assert (first.variance, first.loadings, second.loadings) == (4, (0, 1), (1, 0))


def test_a_share_that_is_met_exactly_needs_no_further_component():
    variances = exact([[5, 3, 2]])[0]
    assert pca.components_needed(variances, Fraction(80, 100)) == 2
    assert pca.components_needed(variances, Fraction(81, 100)) == 3


def test_loadings_need_unit_length_and_right_angles():
    assert pca.are_orthonormal(rearranged(reflection((1, 2, 2, 1)), Random(1)))
    assert not pca.are_orthonormal(exact([["0.6", "0.8"], ["0.8", "0.6"]]))
    assert not pca.are_orthonormal(exact([["0.6", "0.4"]]))

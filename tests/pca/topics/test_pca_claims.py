import numpy as np
import pytest
from numpy import allclose

from srmquiz.pca.topics import concepts

CLAIMS = {claim.name: claim for claim in concepts.CLAIMS}


class Fit:
    def __init__(self, rows):
        self.rows = np.array(rows, dtype=float)
        self.x = self.rows - self.rows.mean(axis=0)
        self.loadings = np.linalg.svd(self.x, full_matrices=False)[2]
        self.scores = self.x @ self.loadings.T
        self.variances = (self.scores**2).mean(axis=0)
        self.pve = self.variances / self.x.var(axis=0).sum()

    def left_by(self, basis):
        return ((self.x - self.x @ basis.T @ basis) ** 2).sum()


def closest_plane(fit):
    nudges = np.random.default_rng(0).normal(size=(40, 5, 2))
    planes = (np.linalg.qr(fit.loadings[:2].T + 0.9**n * each)[0] for n, each in enumerate(nudges))
    return all(fit.left_by(fit.loadings[:2]) < fit.left_by(plane.T) for plane in planes)


def standardized(rows):
    return Fit(rows / rows.std(axis=0))


TRUE = {
    "closest_plane": closest_plane,
    "pve_is_fit": lambda f: allclose(
        f.pve.cumsum(), [1 - f.left_by(f.loadings[:m]) / (f.x**2).sum() for m in range(1, 6)]
    ),
    "all_components_rebuild": lambda f: allclose(f.scores @ f.loadings, f.x),
    "first_beats_variables": lambda f: f.variances[0] >= f.x.var(axis=0).max(),
    "gains_shrink": lambda f: f.pve[2] <= f.pve[1],
    "first_beats_even_share": lambda f: f.pve[0] >= 0.2,
    "total_variance_kept": lambda f: allclose(f.variances.sum(), f.x.var(axis=0).sum()),
    "squares_sum_to_one": lambda f: allclose((f.loadings**2).sum(axis=1), 1),
    "loadings_bounded": lambda f: abs(Fit(f.rows * [1000, 1, 1, 1, 1]).loadings[0]).max() <= 1,
    "loadings_orthogonal": lambda f: allclose(f.loadings[0] @ f.loadings[2], 0),
    "scores_uncorrelated": lambda f: allclose(np.corrcoef(f.scores.T), np.eye(5)),
    "scores_average_zero": lambda f: allclose(f.scores.mean(axis=0), 0),
    "sign_keeps_fit": lambda f: allclose(
        f.left_by(f.loadings[:2] * [[-1], [1]]), f.left_by(f.loadings[:2])
    ),
    "standardized_ignores_units": lambda f: allclose(
        standardized(f.rows).pve, standardized(f.rows * [100, 1, 1, 1, 1]).pve
    ),
    "loadings_ignore_common_scale": lambda f: allclose(
        abs(Fit(10 * f.rows).loadings), abs(f.loadings)
    ),
    "components_limited": lambda f: (Fit([*f.rows.T, range(10)]).pve > 1e-12).sum() <= 5,
}


@pytest.mark.parametrize("name", [name for name, claim in CLAIMS.items() if claim.is_true])
def test_true_claims_hold(name):
    rng = np.random.default_rng(1)
    for _ in range(20):
        assert TRUE[name](Fit(rng.normal(3, size=(10, 5)) @ rng.normal(size=(5, 5))))


@pytest.mark.parametrize("name", [name for name, claim in CLAIMS.items() if not claim.is_true])
def test_false_claims_fail_on_counterexamples_that_meet_the_assumptions(name):
    rows = CLAIMS[name].counterexample
    assert not CLAIMS[name].holds(rows)
    assert (np.diff([*Fit(rows).variances, 0]) < -0.1).all()


def test_the_figures_quoted():
    tilted = Fit(concepts.TILTED)
    assert allclose(abs(tilted.loadings[0]), [0.6, 0.8])
    assert allclose(abs(tilted.scores.T), [[10, 10, 0, 0], [0, 0, 5, 5]])
    assert allclose(tilted.pve[0], 0.8)
    assert allclose(np.polyfit(*tilted.rows.T, 1)[0], 9 / 13)
    assert allclose(((tilted.x @ [0.6, -0.8]) ** 2).sum(), 61.76)
    assert allclose(standardized(tilted.rows).variances, [1.58, 0.42], atol=0.005)
    assert allclose(abs(standardized(tilted.rows).loadings[0]), 0.71, atol=0.005)
    assert allclose(abs(Fit(concepts.FALLING).loadings[0] @ [0.6, -0.8]), 1)
    diamond = Fit(concepts.DIAMOND)
    assert allclose([diamond.pve[0], Fit(diamond.rows * [3, 1]).pve[0]], [16 / 25, 16 / 17])
    assert allclose(77 * Fit(concepts.THREE_AXES).pve, [36, 25, 16])

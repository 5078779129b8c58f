import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from algorithms.regression.linear import fit_linear
from algorithms.regression.sweep import max_strength, sweep

X = np.random.RandomState(0).normal(5, 1, size=(20, 6))
t = X[:, 0] - 2 * X[:, 3] + np.random.RandomState(1).normal(size=20)


@pytest.mark.parametrize("ratio", [0, 0.3, 1])
def test_a_sweep_is_a_fit_at_each_strength(ratio):
    strengths = np.exp(np.arange(-3.0, 6))
    result = sweep(X, t, strengths, ratio)
    for strength, w, error in zip(strengths, result.weights, result.errors(X, t), strict=True):
        fit = fit_linear(X, t, l1=ratio * strength, l2=(1 - ratio) * strength)
        assert_allclose(w, fit.weights)
        assert_array_equal(w == 0, fit.weights == 0)
        assert error == pytest.approx(np.sqrt(np.mean((fit.predict(X) - t) ** 2)))


@pytest.mark.parametrize("ratio", [0.3, 1])
def test_the_last_weight_vanishes_at_the_flattening_strength(ratio):
    around = max_strength(X, t, ratio) * np.array([0.999, 1.001])
    assert np.count_nonzero(sweep(X, t, around, ratio).weights, axis=1).tolist() == [1, 0]


def test_ridge_has_little_left_at_its_flattening_strength():
    free, flat = sweep(X, t, np.array([0, max_strength(X, t, 0)]), 0).weights
    assert 0 < np.linalg.norm(flat) < 0.05 * np.linalg.norm(free)

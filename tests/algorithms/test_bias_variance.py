import numpy as np
import pytest

from algorithms.checks import CannotFit
from algorithms.regression.bias_variance import bias_variance, ridge_curves
from algorithms.regression.polynomial import fit_polynomial

x = np.linspace(0, 1, 25)
truth = np.sin(2 * np.pi * x)


def curves(l2):
    samples = truth + 0.3 * np.random.RandomState(0).randn(100, 25)
    return np.array([fit_polynomial(x, t, 9, l2=l2).predict(x) for t in samples])


def test_two_curves_by_hand():
    parts = bias_variance([[0, 2], [2, 6]], [1, 1], 0.25)
    assert (parts.bias_squared, parts.variance, parts.noise) == (4.5, 2.5, 0.25)
    assert parts.mean_curve.tolist() == [1, 4]


def test_the_three_parts_add_up_to_the_error_on_fresh_targets():
    y = curves(0.01)
    fresh = truth + 0.3 * np.random.RandomState(1).randn(100, *y.shape)
    expected = bias_variance(y, truth, 0.09).expected_error
    assert expected == pytest.approx(np.mean((y - fresh) ** 2), rel=0.01)


def test_a_penalty_trades_variance_for_bias():
    weak, strong = (bias_variance(curves(l2), truth, 0.09) for l2 in (1e-10, 1))
    assert strong.variance < weak.variance / 3
    assert strong.bias_squared > weak.bias_squared * 3


@pytest.mark.parametrize(("size", "degree"), [(5, 15), (12, 9), (100, 15), (12, 2)])
def test_one_svd_gives_every_samples_ridge_polynomial(size, degree):
    at, targets = np.linspace(0, 1, size), np.random.RandomState(0).randn(3, size)
    strengths = np.exp([-20, -5, 5])
    for l2, found in zip(strengths, ridge_curves(at, targets, degree, strengths, x), strict=True):
        one_by_one = [fit_polynomial(at, t, degree, l2=l2).predict(x) for t in targets]
        np.testing.assert_allclose(found, one_by_one, atol=1e-7)


def test_curves_and_truth_must_share_their_places():
    with pytest.raises(CannotFit, match="a column for each value"):
        bias_variance([[1, 2]], [1, 2, 3], 0)

"""The cost of a line through four points, its surface, and the likelihood that mirrors it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm

from algorithms.checks import CannotFit
from algorithms.regression.cost import cost, penalty, rms_error
from algorithms.regression.cost_surface import cost_surface
from algorithms.regression.noise import log_likelihood, noise_density

X, t = np.array([[1, 0], [1, 1], [1, 2], [1, 3]]), np.array([1, 3, 2, 5])
y = X @ [1.1, 1.1]


def test_the_costs_of_the_line_through_four_points():
    assert cost(y, t) == pytest.approx(1.35)
    assert rms_error(y, t) == pytest.approx(np.sqrt(2 * 1.35 / 4))
    assert penalty([3, -4], l1=2, l2=4) == 64
    assert_allclose(cost_surface(X, t).minimum, [1.1, 1.1])


def test_the_grid_has_the_first_weight_along_its_rows():
    expected = [[cost(X @ [a, b], t) for a in [0, 1, 2]] for b in [-1, 4]]
    assert_allclose(cost_surface(X, t).grid([0, 1, 2], [-1, 4]), expected)


def test_the_grid_holds_further_weights_where_it_is_told():
    wide = np.column_stack([X, X[:, 1] ** 2])
    assert_allclose(cost_surface(wide, t).grid([1], [2], [-3]), [[cost(wide @ [1, 2, -3], t)]])


def test_the_likelihood_is_gaussian_and_peaks_at_least_squares():
    assert log_likelihood(y, t, 4) == pytest.approx(norm(y, 2).logpdf(t).sum())
    assert_allclose(noise_density([0, 3, 1e3], 4), norm(0, 2).pdf([0, 3, 1e3]))
    variance = rms_error(y, t) ** 2
    for a, b, v in 0.01 * np.vstack([np.eye(3), -np.eye(3)]):
        assert log_likelihood(y + X @ [a, b], t, variance + v) < log_likelihood(y, t, variance)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rms_error([], []), "no points"),
        (lambda: cost(y[:, None], t), "one prediction"),
        (lambda: log_likelihood(y, t, 0), "no variance"),
        (lambda: cost_surface(X, t).at([1, 2, 3]), "one weight"),
        (lambda: cost_surface(X[:, [1, 1]], t).contour([0, 0]), "independent columns"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()

import numpy as np
import pytest
from numpy.testing import assert_allclose

from algorithms.checks import CannotFit
from algorithms.regression.partly_linear import partly_linear_fits, require_distinct_powers
from algorithms.regression.polynomial import terms

X = np.random.RandomState(0).normal(size=(30, 3))


def test_a_polynomial_plus_lines_is_recovered_and_its_terms_add_up():
    t = 1 + 2 * X[:, 0] - X[:, 0] ** 3 + X[:, 1:] @ [4, 5]
    (fit,) = partly_linear_fits(X, t, 3, [(0, 0)])
    assert_allclose(fit.weights, [1, 2, 0, -1, 4, 5], atol=1e-12)
    assert_allclose([terms(fit.weights, row).sum() for row in X], t)


def test_degree_zero_leaves_the_first_column_out():
    (fit,) = partly_linear_fits(X, 3 + X[:, 2], 0, [(0, 0)])
    assert_allclose(fit.weights, [3, 0, 1], atol=1e-12)


def test_powers_lost_to_rounding_are_refused_but_too_few_points_are_not():
    require_distinct_powers(np.array([0.0, 1, 2]), 15)
    with pytest.raises(CannotFit, match="Standardise"):
        require_distinct_powers(np.arange(1950.0, 2020), 12)

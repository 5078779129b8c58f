"""The routines that `numpy.linalg` lacks, beside SciPy's."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg
from scipy.spatial.distance import cdist
from scipy.special import ndtr

from algorithms.bayes.thresholds import normal_cdf
from algorithms.solvers.distances import squared_distances_to
from algorithms.solvers.factorisations import pivoted_qr, solve_triangular
from algorithms.svm.cholesky import STRIP, banded_solver, dense_solver


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("size", [1, 7, 131])
def test_substitution_is_scipys(size, transposed):
    random = np.random.RandomState(0)
    T, b = np.triu(random.randn(size, size)) + 9 * np.eye(size), random.randn(size, 2)
    expected = linalg.solve_triangular(T, b, trans=int(transposed))
    assert_allclose(solve_triangular(T, b, transposed=transposed), expected, atol=1e-13)


@pytest.mark.parametrize("decades", [0, 1, 12])
def test_qr_keeps_the_digits_of_every_row_however_small(decades):
    random = np.random.RandomState(0)
    for _ in range(50):
        A = random.randn(9, 6) * 10 ** random.uniform(-decades, decades, (9, 1))
        A[:, 1:] *= random.rand(9, 5) < 0.6
        Q, T, order = pivoted_qr(A)
        assert_allclose(Q.T @ Q, np.eye(9), atol=1e-14)
        assert not np.tril(T, -1).any()
        errors = np.abs(Q[:, :6] @ T - A[:, order]).max(axis=1)
        assert (errors < 1e-12 * np.abs(A).max(axis=1)).all()


@pytest.mark.parametrize("width", [1, 20, 70, 200])
def test_a_nearly_singular_band_is_solved_with_a_small_residual(width):
    random = np.random.RandomState(0)
    x = np.arange(200.0)
    A = np.exp(-40 * ((x[:, None] - x) / width) ** 2)
    D = 10 ** random.uniform(-9, 0, 200)
    strips = [A[n : n + STRIP, n : n + STRIP + width] for n in range(0, 200, STRIP)]
    whole = A + np.diag(D)
    h = whole @ random.randn(200)
    for solve in banded_solver(strips, D), dense_solver(whole):
        assert_allclose(whole @ solve(h), h, atol=1e-10)


@pytest.mark.parametrize("columns", [2, 30])
def test_near_points_far_from_the_others_keep_the_digits_of_their_distance(columns):
    random = np.random.RandomState(0)
    X = random.randn(90, columns) + 1e7 * random.randn(3, columns).repeat(30, axis=0)
    distances = squared_distances_to(X)(X[:70])
    assert_allclose(distances, cdist(X[:70], X, "sqeuclidean"), rtol=1e-12)
    assert_array_equal(distances.diagonal(), 0)


def test_the_normal_cdf_keeps_its_digits_in_the_far_tail():
    z = np.array([[-np.inf, -35, -8], [0, 1.96, np.inf]])
    assert_allclose(normal_cdf(z), ndtr(z), rtol=1e-12)

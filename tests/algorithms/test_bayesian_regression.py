import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

from algorithms.checks import CannotFit
from algorithms.regression.bayesian_regression import fit_bayesian_polynomial
from algorithms.regression.polynomial import fit_polynomial

VARIANCES = {"noise_variance": 0.09, "prior_variance": 200}
x = np.linspace(0, 1, 10)
t = np.sin(2 * np.pi * x) + 0.3 * np.random.RandomState(0).randn(10)


@given(st.lists(st.tuples(st.floats(-1, 1), st.floats(-3, 3)), max_size=8), st.integers(0, 9))
def test_the_posterior_has_its_closed_form(points, degree):
    x, t = np.reshape(points, (-1, 2)).T.round(6)
    places = np.linspace(-1, 1, 5)
    Phi, phi = (np.vander(v, degree + 1, increasing=True) for v in (x, places))
    S = np.linalg.inv(Phi.T @ Phi / 0.09 + np.eye(degree + 1) / 200)
    m = S @ Phi.T @ t / 0.09
    fit = fit_bayesian_polynomial(x, t, degree, **VARIANCES)
    assert_allclose(fit.weights, m, atol=1e-7)
    assert_allclose(fit.covariance, S, atol=1e-7)
    assert_allclose(fit.predict(places), phi @ m, atol=1e-7)
    assert_allclose(fit.spread(places) ** 2, 0.09 + np.diag(phi @ S @ phi.T))
    C = 200 * Phi @ Phi.T + 0.09 * np.eye(len(x))
    evidence = multivariate_normal(cov=C).logpdf(t) if points else 0
    assert fit.log_evidence == pytest.approx(evidence, abs=1e-9)


@pytest.mark.parametrize("degree", [0, 3, 15])
def test_the_peak_is_ridge_with_the_intercept_penalised(degree):
    ridge = fit_polynomial(x, t, degree, l2=0.09 / 200, penalize_intercept=True)
    assert_allclose(fit_bayesian_polynomial(x, t, degree, **VARIANCES).weights, ridge.weights)


@pytest.mark.parametrize("degree", [5, 12])
@mpmath.workdps(200)
def test_the_band_and_the_evidence_stay_accurate_on_years(degree):
    years = 1950 + 60 * x
    Phi = mpmath.matrix([[mpmath.mpf(v) ** j for j in range(degree + 1)] for v in [*years, 1981]])
    K = 200 * Phi * Phi.T + 0.09 * mpmath.eye(11)
    C, k, targets = K[:10, :10], K[:10, 10], mpmath.matrix(t)
    variance = K[10, 10] - (k.T * C**-1 * k)[0]
    evidence = -((targets.T * C**-1 * targets)[0] + mpmath.log(mpmath.det(2 * mpmath.pi * C))) / 2
    fit = fit_bayesian_polynomial(years, t, degree, **VARIANCES)
    assert_allclose(fit.spread([1981]) ** 2, float(variance), rtol=1e-6)
    assert fit.log_evidence == pytest.approx(float(evidence))


def test_drawn_curves_have_the_posteriors_mean_and_spread():
    fit = fit_bayesian_polynomial(x[:4], t[:4], 6, **VARIANCES)
    draws = fit.draw(2000, np.random.RandomState(1))
    scores = (np.array([draw.predict(x) for draw in draws]) - fit.predict(x)) / fit.curve_spread(x)
    assert_allclose(scores.mean(axis=0), 0, atol=0.08)
    assert_allclose(scores.std(axis=0), 1, atol=0.06)
    assert_allclose(np.polyval(draws[0].weights[::-1], 0.7), draws[0].predict([0.7]))


def test_the_ellipse_is_a_contour_of_the_first_two_weights():
    fit = fit_bayesian_polynomial(x, t, 4, **VARIANCES)
    offsets = fit.ellipse(2) - fit.weights[:2]
    assert_allclose(np.sum(offsets @ np.linalg.inv(fit.covariance[:2, :2]) * offsets, axis=1), 4)
    with pytest.raises(CannotFit, match="needs two"):
        fit_bayesian_polynomial(x, t, 0, **VARIANCES).ellipse(2)


@pytest.mark.parametrize("name", VARIANCES)
def test_a_variance_of_zero_is_explained(name):
    with pytest.raises(CannotFit, match=f"{name} must be above 0"):
        fit_bayesian_polynomial(x, t, 3, **VARIANCES | {name: 0})


def test_draws_come_from_the_symmetric_root_of_the_covariance():
    fit = fit_bayesian_polynomial([0, 1, 3], [1, 0, 2], 3, noise_variance=0.5, prior_variance=2)
    variances, axes = np.linalg.eigh(fit.covariance)
    z = np.random.RandomState(0).standard_normal((5, 4))
    drawn = [curve.weights for curve in fit.draw(5, np.random.RandomState(0))]
    assert_allclose(drawn, fit.weights + z @ (axes * variances**0.5) @ axes.T, atol=1e-10)

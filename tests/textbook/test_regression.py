"""The regressions that "The code" shows give the pages' answers."""

from functools import partial

import numpy as np
import pytest

from algorithms.evaluation.validation import cross_validate, plain_folds
from algorithms.regression.bayesian_regression import fit_bayesian_polynomial
from algorithms.regression.bias_variance import bias_variance, ridge_curves
from algorithms.regression.cost import rms_error
from algorithms.regression.descent import batch_descent, lms, lms_limit, step_limit, with_ones
from algorithms.regression.linear import fit_linear
from algorithms.regression.noise import log_likelihood
from algorithms.regression.polynomial import fit_polynomial
from explorer.topics.bayesian_fit.textbook import gaussian_posterior
from explorer.topics.descent.textbook import gaussian_noise, gradient_descent
from explorer.topics.regression.textbook import coordinate_descent, normal_equations
from explorer.topics.regularization.textbook import choose_lambda, many_samples
from tests.topics.support import sample

PLACES = np.linspace(0, 1, 7)


@pytest.fixture
def curve():
    points = sample("regression")
    return points.X[:, 0], points.y


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 4)) @ (np.eye(4) + 0.3) + 2
    return X, X @ [2, -1, 0, 0] + rng.normal(size=30)


@pytest.mark.parametrize(("degree", "lam"), [(0, 0), (1, 0), (3, 0), (5, 0), (9, 1e-3), (3, 10)])
def test_the_normal_equations_give_the_pages_polynomial(curve, degree, lam):
    x, t = curve
    w = normal_equations.fit(normal_equations.design_matrix(x, degree), t, lam)
    model = fit_polynomial(x, t, degree, l2=lam)
    assert w == pytest.approx(model.weights, rel=1e-5)
    assert normal_equations.rms_error(w, x, t) == pytest.approx(rms_error(model.predict(x), t))


@pytest.mark.parametrize(("l1", "l2", "zeros"), [(0, 0, 0), (0, 5, 0), (12, 0, 2), (500, 5, 4)])
def test_coordinate_descent_gives_the_pages_weights_and_its_zeros(table, l1, l2, zeros):
    w0, w = coordinate_descent.fit(*table, l1, l2)
    model = fit_linear(*table, l1=l1, l2=l2)
    assert [w0, *w] == pytest.approx([model.intercept, *model.weights], abs=1e-7)
    assert np.sum(w == 0) == np.sum(model.weights == 0) == zeros


def test_the_cv_error_is_the_pages(table):
    folds = plain_folds(30, 4, np.random.RandomState(0))
    expected = cross_validate(partial(fit_linear, l2=3), *table, folds, loss=rms_error)
    assert choose_lambda.cv_error(*table, 3, folds) == pytest.approx(expected.mean)


def test_bias_and_variance_are_the_pages(curve):
    x, t = curve
    targets, truth = t + np.random.default_rng(0).normal(size=(20, len(t))), np.sin(6 * PLACES)
    plain = np.array([many_samples.ridge_curve(x, own, 6, 0.01, PLACES) for own in targets])
    (curves,) = ridge_curves(x, targets, 6, [0.01], PLACES)
    parts = bias_variance(curves, truth, 1)
    assert plain == pytest.approx(curves)
    found = many_samples.bias_and_variance(plain, truth)
    assert found == pytest.approx((parts.bias_squared, parts.variance))


@pytest.mark.parametrize("degree", [1, 5])
def test_the_posterior_the_band_and_the_evidence_are_the_pages(curve, degree):
    x, t = curve
    model = fit_bayesian_polynomial(x, t, degree, noise_variance=0.3**2, prior_variance=5**2)
    Phi, rows = (gaussian_posterior.design_matrix(own, degree) for own in (x, PLACES))
    weights = gaussian_posterior.posterior(Phi, t, 0.3, 5)
    means, sds = np.transpose([gaussian_posterior.predictive(phi, weights, 0.3) for phi in rows])
    assert means == pytest.approx(model.predict(PLACES))
    assert sds == pytest.approx(model.spread(PLACES))
    assert gaussian_posterior.log_evidence(Phi, t, 0.3, 5) == pytest.approx(model.log_evidence)


def test_batch_descent_and_lms_take_the_pages_steps(curve):
    X, t, start = with_ones(curve[0][:, None]), curve[1], np.array([1.0, 2.0])
    assert gradient_descent.limit(X) == pytest.approx(step_limit(X))
    alpha = 0.5 * step_limit(X)
    *_, last = batch_descent(X, t, alpha, steps=12, start=start)
    assert gradient_descent.batch(X, t, start, alpha, 12) == pytest.approx(last.theta)
    assert gradient_descent.cost(X, t, last.theta) == pytest.approx(last.cost)
    alpha = 0.3 * lms_limit(X)
    *_, last = lms(X, t, alpha, steps=37, start=start, decay=0.1)
    assert gradient_descent.lms(X, t, start, alpha, 37, 0.1) == pytest.approx(last.theta)


def test_the_log_likelihood_is_the_pages(curve):
    X, t, theta = with_ones(curve[0][:, None]), curve[1], np.array([0.5, -1])
    expected = log_likelihood(X @ theta, t, 0.4**2)
    assert gaussian_noise.log_likelihood(X, t, theta, 0.4) == pytest.approx(expected)

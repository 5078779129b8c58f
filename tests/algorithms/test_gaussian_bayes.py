import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from algorithms.bayes.gaussian_bayes import (
    COVARIANCES,
    ellipse,
    fit_gaussian_bayes,
    known_gaussians,
    log_odds_form,
)
from algorithms.checks import CannotFit
from tests.algorithms.support import mistakes, vowels

X, y = (part[20:] for part in load_iris(return_X_y=True))  # classes of 30, 50 and 50


@pytest.mark.parametrize(("shared", "published"), [(True, [167, 257]), (False, [6, 244])])
def test_vowel_mistakes_are_the_published_ones(reference, shared, published):
    train, test = vowels(reference)
    assert mistakes(fit_gaussian_bayes(*train, shared=shared), train, test) == published


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("covariance", COVARIANCES)
def test_every_term_of_bayes_rule_is_the_maximum_likelihood_one(covariance, shared):
    priors = np.array([30, 50, 50]) / 130
    S = np.array([np.cov(X[y == k].T, ddof=0) for k in range(3)])
    if shared:
        S[:] = np.average(S, axis=0, weights=priors)
    if covariance == "diagonal":
        S *= np.eye(4)
    if covariance == "spherical":
        S = np.array([np.eye(4) * np.trace(s) / 4 for s in S])
    p = np.array([multivariate_normal(X[y == k].mean(0), S[k]).pdf(X) for k in range(3)]).T
    model = fit_gaussian_bayes(X, y, covariance=covariance, shared=shared)
    assert_allclose(model.likelihood.covariances, S, atol=1e-14)
    assert_allclose(np.exp(model.log_likelihood(X)), p, rtol=1e-10)
    assert_allclose(np.exp(model.log_evidence(X)), p @ priors, rtol=1e-10)
    assert_allclose(model.posterior(X), p * priors / (p @ priors)[:, None], rtol=1e-10)
    assert_allclose(np.exp(model.log_posterior(X)), model.posterior(X), rtol=1e-10)
    assert model.caveat == ""


def test_shared_covariance_is_scikit_learns_lda():
    model = fit_gaussian_bayes(X, y, shared=True)
    expected = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y).predict_proba(X)
    assert_allclose(model.posterior(X), expected, atol=1e-11)


def test_naive_bayes_with_shared_variances_is_the_logistic_function():
    t = (y == 1).astype(int)
    mu = np.array([X[t == k].mean(0) for k in (0, 1)])
    variance = ((X - mu[t]) ** 2).mean(0)
    theta = (mu[1] - mu[0]) / variance
    theta_0 = np.log(50 / 80) - ((mu[1] ** 2 - mu[0] ** 2) / (2 * variance)).sum()
    model = fit_gaussian_bayes(X, t, covariance="diagonal", shared=True)
    assert_allclose(model.posterior(X)[:, 1], expit(X @ theta + theta_0), rtol=1e-11)


def test_a_prior_moves_the_border_and_a_prior_of_zero_rules_a_class_out():
    model = known_gaussians([[-1], [1]], [[[1]], [[1]]], [0.5, 0.5])
    assert_allclose(model.with_priors([0.8, 0.2]).posterior([[np.log(4) / 2]]), [[0.5, 0.5]])
    assert_array_equal(model.with_priors([1, 0]).posterior([[1e6]]), [[1, 0]])
    assert_allclose(model.log_likelihood([[1]])[0, 1], -np.log(2 * np.pi) / 2)


def test_a_straight_border_stays_exact_far_along_it():
    model = known_gaussians([[-1, 0], [1, 0]], [np.eye(2)] * 2, [0.5, 0.5])
    assert model.posterior([[0.5, 1e12]])[0, 1] == pytest.approx(expit(1))


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("extra", [np.full(130, 0.1), X[:, 0], 3 * X[:, 1] - X[:, 2] + 2000])
def test_a_constant_or_dependent_column_changes_nothing(extra, shared):
    wider = np.column_stack([X, extra])
    model = fit_gaussian_bayes(wider, y, shared=shared)
    expected = fit_gaussian_bayes(X, y, shared=shared).posterior(X)
    assert_allclose(model.posterior(wider), expected, atol=1e-9)
    assert model.caveat == ""


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_a_class_of_one_point_owns_that_point_and_is_named(covariance):
    points = [[0, 0], [1, 0], [0, 1], [1, 2], [3, 3]]
    model = fit_gaussian_bayes(points, list("aaaab"), covariance=covariance)
    assert list(model.predict([[3, 3], [3, 3.1]])) == ["b", "a"]
    assert "“b” have no variance" in model.caveat
    assert "“a”" not in model.caveat


def test_a_narrow_class_beside_a_wide_one_keeps_its_own_variance():
    model = fit_gaussian_bayes([[-1e-7], [1e-7], [-1], [1]], [0, 0, 1, 1])
    assert_allclose(model.likelihood.covariances.ravel(), [1e-14, 1])


def test_an_ellipse_keeps_one_mahalanobis_distance():
    gaussians = fit_gaussian_bayes(X, y).likelihood
    for mean, covariance in zip(gaussians.means, gaussians.covariances, strict=True):
        curve = ellipse(mean[:2], covariance[:2, :2], 2)
        offsets = curve - mean[:2]
        precision = np.linalg.inv(covariance[:2, :2])
        assert_allclose((offsets @ precision * offsets).sum(1), 4)
        assert_allclose(curve[0], curve[-1])


def test_new_points_follow_the_model():
    model = fit_gaussian_bayes(X, y)
    again = fit_gaussian_bayes(*model.sample(40_000, np.random.RandomState(0)))
    assert_allclose(again.priors, model.priors, atol=0.01)
    assert_allclose(again.likelihood.means, model.likelihood.means, atol=0.02)
    assert_allclose(again.likelihood.covariances, model.likelihood.covariances, atol=0.02)


def test_parameter_counts_are_means_covariances_and_priors():
    counts = [
        fit_gaussian_bayes(X, y, covariance=covariance, shared=shared).parameter_count
        for covariance in COVARIANCES
        for shared in (False, True)
    ]
    assert counts == [14 + each for each in (30, 10, 12, 4, 3, 1)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_gaussian_bayes(X, y, covariance="round"), "one of full"),
        (lambda: fit_gaussian_bayes(X, y).with_priors([0.5, 0.5, 0.5]), "sum to 1"),
        (lambda: fit_gaussian_bayes(X, y).posterior(X * 1e200), "so far"),
        (lambda: known_gaussians([[0, 0]], [[[1, 2], [2, 1]]], [1]), "positive variance"),
    ],
)
def test_what_has_no_answer_is_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("covariance", COVARIANCES)
def test_the_quadratic_form_is_the_log_odds(covariance, shared):
    model = fit_gaussian_bayes(X, y, covariance=covariance, shared=shared)
    A, b, c = log_odds_form(model)
    first, second, _ = model.log_posterior(X).T
    assert_allclose(np.sum(X @ A * X, axis=1) + X @ b + c, second - first, atol=1e-9)
    assert A.any() != shared


def test_one_prior_is_set_and_the_others_keep_their_proportions():
    model = fit_gaussian_bayes(X, y)
    assert_allclose(model.with_prior(1, 0.2).priors, [0.3, 0.2, 0.5])
    with pytest.raises(ValueError, match="class 7"):
        model.with_prior(7, 0.2)

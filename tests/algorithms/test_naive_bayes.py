import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import gaussian_kde
from sklearn.datasets import load_iris
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from algorithms.bayes.gaussian_bayes import fit_gaussian_bayes
from algorithms.bayes.naive_bayes import DENSITIES, fit_naive_bayes, log_odds_shares
from algorithms.checks import CannotFit

X, y = (part[20:] for part in load_iris(return_X_y=True))


@pytest.mark.parametrize(("smoothing", "no"), [(0, 0.795), (1, 0.720)])
def test_the_weather_table_gives_the_published_posterior(reference, smoothing, no):
    table = pd.read_csv(reference / "weather.csv")
    table.loc[14] = ["sunny", "cool", "high", True, "?"]
    codes = np.column_stack([pd.factorize(table[name])[0] for name in table.columns[:4]])
    model = fit_naive_bayes(codes[:14], table.play[:14], categorical=range(4), smoothing=smoothing)
    assert model.posterior(codes[14:])[0, 0] == pytest.approx(no, abs=1e-3)


def test_gaussian_factors_are_scikit_learns_and_a_diagonal_covariance():
    model, diagonal = fit_naive_bayes(X, y), fit_gaussian_bayes(X, y, covariance="diagonal")
    assert_allclose(model.posterior(X), GaussianNB(var_smoothing=0).fit(X, y).predict_proba(X))
    assert_allclose(model.log_joint(X), diagonal.log_joint(X))
    assert model.parameter_count == diagonal.parameter_count


def test_a_class_with_no_spread_in_one_feature_gets_a_thin_gaussian_and_is_named():
    table, labels = [[0.1, 0], [0.1, 1e6], [0, 0], [1, 2e6]], list("aabb")
    model = fit_naive_bayes(table, labels)
    diagonal = fit_gaussian_bayes(table, labels, covariance="diagonal")
    assert_allclose(model.log_joint(table), diagonal.log_joint(table))
    assert list(model.predict(table)) == labels
    assert "of “a” have no variance" in model.caveat


def test_categorical_factors_are_scikit_learns():
    codes = np.random.RandomState(0).randint(4, size=(130, 3))
    model = fit_naive_bayes(codes, y, categorical=[0, 1, 2], smoothing=0.5)
    expected = CategoricalNB(alpha=0.5).fit(codes, y).predict_proba(codes)
    assert_allclose(model.posterior(codes), expected)
    assert model.parameter_count == 3 * 3 * 3 + 2


def test_kernel_factors_are_scipys_even_where_they_underflow():
    x = np.linspace(-100, 100, 3001)
    expected = [gaussian_kde(X[y == k, 2]).logpdf(x) for k in range(3)]
    assert_allclose(fit_naive_bayes(X, y, density="kde").likelihood.log_factor(2, x).T, expected)


@pytest.mark.parametrize("shape", ["standard_normal", "standard_cauchy", "lognormal"])
def test_kernel_factors_of_many_points_keep_nine_digits_in_the_gaps_and_tails(shape):
    points = getattr(np.random.RandomState(0), shape)(size=1500)
    x = np.append(points, np.linspace(2 * points.min() - 3, 2 * points.max(), 1500))
    product = fit_naive_bayes(points[:, None], np.zeros(1500), density="kde").likelihood
    expected = gaussian_kde(points).logpdf(x)
    assert_allclose(product.log_factor(0, x)[:, 0], expected, rtol=1e-12, atol=1e-9)


def test_histogram_factors_are_numpys_and_the_end_bins_reach_outward():
    product = fit_naive_bayes(X, y, density="histogram", smoothing=0).likelihood
    edges = np.histogram_bin_edges(X[:, 0], "sturges")
    heights = np.array([np.histogram(X[y == k, 0], edges, density=True)[0] for k in range(3)])
    assert_allclose(np.exp(product.log_factor(0, edges[:-1])).T, heights)
    assert_allclose(np.exp(product.log_factor(0, [-50, 50])).T, heights[:, [0, -1]])


@pytest.mark.parametrize("density", DENSITIES)
def test_the_factors_multiply_to_the_posterior(density):
    mixed = np.column_stack([X, X[:, 1] > 3])
    model = fit_naive_bayes(mixed, y, density=density, categorical=[4])
    joint = model.priors * np.exp(model.likelihood.log_factors(mixed)).prod(axis=1)
    assert_allclose(np.exp(model.log_evidence(mixed)), joint.sum(1))
    assert_allclose(model.posterior(mixed), joint / joint.sum(1, keepdims=True), atol=1e-14)


@pytest.mark.parametrize("density", DENSITIES)
def test_a_constant_column_is_ignored_whatever_it_later_holds(density):
    model = fit_naive_bayes(np.column_stack([X, np.full(130, 0.1)]), y, density=density)
    expected = fit_naive_bayes(X, y, density=density).posterior(X)
    assert_allclose(model.posterior(np.column_stack([X, np.full(130, 1e9)])), expected)


def test_one_zero_count_rules_a_class_out_until_smoothing_is_added():
    table, labels = [[0], [0], [1]], [0, 0, 1]
    bare, smoothed = (fit_naive_bayes(table, labels, categorical=[0], smoothing=s) for s in (0, 1))
    assert_array_equal(bare.posterior([[1]]), [[0, 1]])
    assert_array_equal(bare.with_priors([1, 0]).posterior([[1]]), [[1, 0]])
    assert_allclose(smoothed.posterior([[1]]), [[3 / 7, 4 / 7]])


@pytest.mark.parametrize("categorical", [(), (0,), (0, 1)])
def test_a_zero_count_in_every_class_gives_the_limit_of_small_smoothing(categorical):
    table, labels = [[0, 0], [0, 0], [0, 0], [1, 5], [1, 9]], [0, 0, 0, 1, 1]
    bare, nearly = (
        fit_naive_bayes(table, labels, density="histogram", categorical=categorical, smoothing=s)
        for s in (0, 1e-12)
    )
    assert np.isneginf(bare.log_likelihood([[0, 9]])).all()
    assert_allclose(bare.posterior([[0, 9]]), nearly.posterior([[0, 9]]))


def test_a_category_never_seen_leaves_the_prior():
    model = fit_naive_bayes([[0], [0], [2]], [0, 0, 1], categorical=[0], smoothing=0)
    assert_allclose(model.posterior([[-1], [1], [7]]), [[2 / 3, 1 / 3]] * 3)


@pytest.mark.parametrize("density", DENSITIES)
def test_new_points_keep_the_means_and_lose_the_correlation(density):
    mixed = np.column_stack([X, X[:, 1] > 3])
    model = fit_naive_bayes(mixed, y, density=density, categorical=[4], smoothing=0)
    points, labels = model.sample(20_000, np.random.RandomState(0))
    assert_allclose(points[labels == 2].mean(0), mixed[y == 2].mean(0), atol=0.06)
    assert_allclose(np.corrcoef(points[labels == 2].T), np.eye(5), atol=0.05)


@pytest.mark.parametrize(
    "option",
    [{"density": "box"}, {"smoothing": -1}]
    + [{"categorical": bad} for bad in ([4], [-1], [0.5], [True], 0)],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(CannotFit, match=next(iter(option))):
        fit_naive_bayes(X, y, **option)


@pytest.mark.parametrize("x", [[0, 0, 0], [0, 1, 0], [0, 1, 1], [1, 1, 0], [2, 0, 1]])
def test_shares_add_up_to_the_log_odds_even_when_counts_are_zero(x):
    rows = [[0, 0, 0], [0, 0, 1], [2, 0, 0], [1, 1, 0], [2, 1, 1]]
    model = fit_naive_bayes(rows, [0, 0, 0, 1, 1], categorical=[0, 1, 2], smoothing=0)
    first, second = model.log_posterior([x])[0]
    assert log_odds_shares(model, x, 1, 0).sum() == pytest.approx(second - first)

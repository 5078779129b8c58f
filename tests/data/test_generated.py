import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm

from explorer.data.correlated import bayes_error, correlated, covariance_of
from explorer.data.generated import CLASS_SETS, CURVE_SETS, GeneratorParams
from explorer.data.weak_features import weak_features

SETS = {**CLASS_SETS, **CURVE_SETS}


@pytest.mark.parametrize("name", SETS)
def test_a_larger_n_keeps_the_earlier_points(name):
    few, many = (SETS[name].sample(GeneratorParams(n, 0.2, 3, flip=0.1)) for n in (25, 2000))
    assert np.array_equal(few.rows, many.rows[:25])
    assert np.array_equal(few.y, many.y[:25])


@pytest.mark.parametrize("name", SETS)
def test_every_point_is_within_the_axes(name):
    sample = SETS[name].sample(GeneratorParams(2000, 1.0, 0))
    share = (sample.points - sample.frame.corner) / sample.frame.size
    assert ((share >= 0) & (share <= 1)).all()


@pytest.mark.parametrize("name", CLASS_SETS)
def test_the_truth_is_the_density_that_the_points_come_from(name):
    sample = SETS[name].sample(GeneratorParams(10, 0.3, 1, balance=0.3))
    xs = ys = np.linspace(-5, 5, 300)
    joint = np.exp(sample.class_truth.log_joint(xs, ys)) * (xs[1] - xs[0]) ** 2
    shares = np.bincount(sample.y_test) / len(sample.y_test)
    assert joint.sum(axis=(1, 2)) == pytest.approx(shares, abs=2e-3)
    assert sample.best_error == pytest.approx(1 - joint.max(axis=0).sum(), abs=0.015)


def test_the_best_error_of_two_blobs_is_the_gaussian_tail_plus_the_label_noise():
    tail = norm.sf(np.hypot(0.55, 0.3) / np.hypot(0.45, 0.2))
    errors = [
        SETS["overlap"].sample(GeneratorParams(10, 0.2, seed, flip=0.1)).best_error
        for seed in range(20)
    ]
    assert np.mean(errors) == pytest.approx(0.9 * tail + 0.1 * (1 - tail), abs=0.004)


@pytest.mark.parametrize("dimension", [2, 40])
@pytest.mark.parametrize("correlation", [0, 0.5])
def test_the_weak_features_are_always_worth_the_same(dimension, correlation):
    assert weak_features(dimension, correlation).best_error == pytest.approx(0.1056, abs=0.015)


def test_the_correlated_points_have_the_stated_covariance_and_bayes_error():
    mean = [0.8, 0.5, 0.1]
    X, y = correlated(100_000, mean, 0.6, 0)
    assert_allclose(np.cov(X[y == 1].T), covariance_of(3, 0.6), atol=0.02)
    guess = X @ np.linalg.solve(covariance_of(3, 0.6), mean) > 0
    assert np.mean(guess != y) == pytest.approx(bayes_error(mean, 0.6), abs=0.004)

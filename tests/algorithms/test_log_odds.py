import numpy as np
import pytest
from scipy.special import softmax

from algorithms import fit_gaussian_bayes
from algorithms.bayes.log_odds import naive_log_odds


def fitted(classes, *, shared):
    random = np.random.RandomState(classes)
    y = random.randint(classes, size=90)
    X = np.c_[random.randn(90, 3) * (1 + y[:, None] / 3) + y[:, None], np.full(90, 7.0)]
    model = fit_gaussian_bayes(X, y, covariance="diagonal", shared=shared)
    variances = np.diagonal(model.likelihood.covariances, axis1=1, axis2=2)
    return X, y, model, naive_log_odds(model.priors, model.likelihood.means, variances)


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("classes", [2, 3, 5])
def test_the_weights_give_naive_bayes_posterior(classes, shared):
    X, _, model, odds = fitted(classes, shared=shared)
    scores = odds.theta_0 + X @ odds.theta.T + X**2 @ odds.q.T
    if classes == 2:
        scores = np.c_[np.zeros(len(X)), scores]
    assert softmax(scores, axis=1) == pytest.approx(model.posterior(X), abs=1e-12)
    assert odds.q.any() != shared
    assert not odds.theta[:, 3].any()


def test_two_classes_with_shared_variances_get_the_textbook_theta():
    X, y, _, odds = fitted(2, shared=True)
    X = X[:, :3]
    minus, plus = X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)
    variance = np.mean((X - np.array([minus, plus])[y]) ** 2, axis=0)
    theta_0 = np.log(y.mean() / (1 - y.mean())) - np.sum((plus**2 - minus**2) / (2 * variance))
    assert odds.theta[0, :3] == pytest.approx((plus - minus) / variance)
    assert odds.theta_0[0] == pytest.approx(theta_0)

"""The k-means, EM and PCA that "The code" shows give the pages' answers."""

import numpy as np
import pytest

from algorithms import em_steps, fit_kmeans, fit_pca
from explorer.topics.clustering.textbook import gaussian_mixture, k_means
from explorer.topics.pca.textbook import principal_components
from tests.topics.support import sample, scene

X = sample("clustering", "data=penguins").X


def test_plain_kmeans_is_the_pages():
    model = fit_kmeans(X, 4, np.random.RandomState(0), start=X[:4])
    mu, c, J = k_means.kmeans(X, X[:4])
    assert (mu, J) == (pytest.approx(model.centres), pytest.approx(model.inertia))
    assert (c == model.labels).all()
    best = scene("clustering", "view=k&data=penguins")["cost"]
    assert k_means.best_of(10, X, 3)[2] == pytest.approx(best)


def test_plain_em_is_the_pages():
    first, *later = em_steps(X, 3, np.random.RandomState(0))
    gamma, _ = gaussian_mixture.e_step(X, (first.weights, first.means, first.covariances))
    for model in later:
        gamma, log_likelihood = gaussian_mixture.e_step(X, gaussian_mixture.m_step(X, gamma))
        assert log_likelihood == pytest.approx(model.log_likelihood)
    assert gaussian_mixture.bic(log_likelihood, len(X), 3, 4) == pytest.approx(later[-1].bic)


def test_plain_pca_is_the_pages():
    variances, U = principal_components.pca(X)
    assert variances == pytest.approx(fit_pca(X).variances)
    assert np.abs(U @ fit_pca(X).components.T) == pytest.approx(np.eye(4))
    error = scene("pca", "view=scree&data=penguins&kept=2")["total_error"]
    assert principal_components.reconstruction_error(X, U[:2]) == pytest.approx(error)

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from algorithms import fit_pca
from algorithms.projection.fisher import fisher_directions
from tests.algorithms.support import awkward

X, y = load_wine(return_X_y=True)


def test_components_and_variances_are_scikit_learns():
    ours, peer = fit_pca(X, 4), PCA(4).fit(X)
    assert_allclose(ours.components, peer.components_, atol=1e-7)
    assert_allclose(ours.variances, peer.explained_variance_ * (len(X) - 1) / len(X))
    assert_allclose(ours.transform(X), peer.transform(X), atol=1e-6)


def test_the_reconstruction_error_is_the_variance_left_out():
    whole, two = fit_pca(X), fit_pca(X, 2)
    assert_allclose(whole.components @ whole.components.T, np.eye(13), atol=1e-12)
    assert_allclose(whole.inverse_transform(whole.transform(X)), X)
    lost = np.sum((two.inverse_transform(two.transform(X)) - X) ** 2) / len(X)
    assert lost == pytest.approx(whole.variances[2:].sum())


@pytest.mark.parametrize("components", [0, 14, 1.5])
def test_an_impossible_number_of_components_is_refused(components):
    with pytest.raises(ValueError, match="components"):
        fit_pca(X, components)


def test_fishers_directions_are_scikit_learns():
    X, y = load_iris(return_X_y=True)
    theirs = LinearDiscriminantAnalysis().fit(X, y).scalings_.T
    cosines = fisher_directions(X, y, ridge=0) @ theirs.T / np.linalg.norm(theirs, axis=1)
    assert_allclose(np.abs(cosines.diagonal()), 1)


@given(awkward())
def test_components_are_orthonormal_and_hold_all_the_variance(data):
    X, _ = data
    model = fit_pca(X)
    assert_allclose(model.components @ model.components.T, np.eye(min(X.shape)), atol=1e-12)
    assert (np.diff(model.variances) <= 0).all()
    assert model.variances.min() >= 0
    assert model.variances.sum() == pytest.approx((X - X[0]).var(axis=0).sum(), 1e-9, 1e-300)


def test_a_tiny_variance_beside_a_huge_one_keeps_its_digits():
    Z = (
        np.linalg.qr(np.column_stack([np.ones(50), np.random.RandomState(0).randn(50, 2)]))[0][
            :, 1:
        ]
        * 50**0.5
    )
    X = Z * [1e4, 1e-4] @ np.array([[0.6, 0.8], [-0.8, 0.6]])
    assert_allclose(fit_pca(X).variances, [1e8, 1e-8], rtol=1e-6)

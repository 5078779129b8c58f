import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.tree import DecisionTreeClassifier

from algorithms import fit_pca, fit_tree, plain_folds
from algorithms.evaluation.importance import gain_shares
from algorithms.projection.fisher import fisher_directions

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


def test_a_trees_gain_shares_are_scikit_learns_importances():
    peer = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)
    assert_allclose(gain_shares(fit_tree(X, y, max_depth=2)), peer.feature_importances_)


def test_a_group_stays_in_one_fold():
    folds = plain_folds(30, 5, np.random.RandomState(0), groups=np.arange(30) % 10)
    assert (folds.reshape(3, 10) == folds[:10]).all()
    assert np.bincount(folds).tolist() == [6] * 5

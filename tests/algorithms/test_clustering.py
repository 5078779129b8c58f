from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import multivariate_normal
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from algorithms import adjusted_rand_index, em_steps, fit_kmeans, fit_mixture, kmeans_steps
from algorithms.bayes.gaussian_bayes import COVARIANCES
from algorithms.checks import CannotFit
from tests.algorithms.support import awkward

IRIS = load_iris().data
THEIR_NAME = {"full": "full", "diagonal": "diag", "spherical": "spherical"}
FITS = {"k-means": fit_kmeans} | {c: partial(fit_mixture, covariance=c) for c in COVARIANCES}
every_fit = pytest.mark.parametrize("name", FITS)
every_form = pytest.mark.parametrize("covariance", COVARIANCES)
seeds = st.integers(0, 10**6)


def rng(seed=0):
    return np.random.RandomState(seed)


def blobs(seed, columns=2):
    return make_blobs(90, columns, centers=3, cluster_std=2, random_state=seed)[0]


def test_kmeans_finds_the_known_optimum_of_iris():
    model = fit_kmeans(IRIS, 3, rng())
    assert model.inertia == pytest.approx(78.8514, abs=1e-4)
    assert sorted(np.bincount(model.labels)) == [38, 50, 62]


@pytest.mark.parametrize("seed", range(6))
def test_kmeans_from_given_centres_is_scikit_learns(seed):
    X = blobs(seed, 1 + seed)
    ours, peer = fit_kmeans(X, 4, rng(), start=X[:4]), KMeans(4, init=X[:4], tol=0).fit(X)
    assert_allclose(ours.centres, peer.cluster_centers_)
    assert_array_equal(ours.labels, peer.labels_)
    assert_array_equal(ours.predict(X + 1), peer.predict(X + 1))
    assert ours.inertia == pytest.approx(peer.inertia_)


@given(awkward(), st.integers(1, 5), st.sampled_from([None, "random", "far"]))
def test_kmeans_never_raises_its_cost_and_ends_with_each_point_at_its_nearest(data, k, start):
    X, _ = data
    X.flags.writeable = False
    k = min(k, len(np.unique(X, axis=0)))
    start = 1e7 * rng().randn(k, X.shape[1]) if start == "far" else start
    steps = list(kmeans_steps(X, k, rng(), start=start))
    round_off = X.size * (1e-14 * np.abs(X).max()) ** 2
    assert all(b.inertia <= a.inertia * (1 + 1e-9) + round_off for a, b in pairwise(steps))
    last = steps[-1]
    assert last.converged
    assert_allclose(last.costs, np.sum((X[:, None] - last.centres) ** 2, axis=2).min(axis=1))


def test_tight_clusters_beside_a_far_one_are_told_apart():
    groups = np.arange(90) % 3
    X = np.array([0, 1e-4, 1e6])[groups, None] + 1e-6 * rng().randn(90, 2)
    assert adjusted_rand_index(groups, fit_kmeans(X, 3, rng()).labels) == 1


def test_a_tie_goes_to_the_first_centre():
    first = next(kmeans_steps([[0], [1], [2]], 2, rng(), start=[[2], [0]]))
    assert first.labels.tolist() == [1, 0, 0] == first.predict([[0], [1], [2]]).tolist()


def test_an_empty_cluster_takes_the_point_that_costs_most():
    _, moved, *_, last = kmeans_steps([[0], [1], [2], [9]], 3, rng(), start=[[0], [50], [60]])
    assert moved.centres.ravel().tolist() == [3, 9, 0]
    assert set(last.labels) == {0, 1, 2}


def test_kmeans_plus_plus_starts_better_than_random_points():
    X = make_blobs(200, centers=8, cluster_std=0.3, random_state=1)[0]
    plus, plain = (
        np.mean([next(kmeans_steps(X, 8, rng(seed), start=start)).inertia for seed in range(20)])
        for start in (None, "random")
    )
    assert plus < plain / 3


@every_form
def test_the_mixture_of_iris_is_scikit_learns(covariance):
    ours = fit_mixture(IRIS, 3, rng(), covariance=covariance)
    peer = GaussianMixture(
        3, covariance_type=THEIR_NAME[covariance], tol=1e-9, reg_covar=0, means_init=ours.means
    )
    peer.set_params(weights_init=ours.weights, max_iter=999, random_state=0).fit(IRIS)
    assert ours.log_likelihood > 150 * peer.score(IRIS) - 1e-2
    if covariance != "diagonal":  # which has two maxima
        assert ours.bic == pytest.approx(peer.bic(IRIS), abs=1e-2)
        assert_allclose(ours.posterior(IRIS), peer.predict_proba(IRIS), atol=1e-2)
    assert ours.parameter_count == peer._n_parameters()


@every_form
@pytest.mark.filterwarnings("ignore:Best performing")
def test_each_iteration_of_em_is_scikit_learns(covariance):
    X = blobs(0, 3) * [1, 5, 0.2]
    first, _, _, third, *_ = em_steps(X, 3, rng(), covariance=covariance, start=X[:3])
    full = np.linalg.inv(first.covariances)
    precisions = {"full": full, "diagonal": full.diagonal(0, 1, 2), "spherical": full[:, 0, 0]}
    peer = GaussianMixture(3, covariance_type=THEIR_NAME[covariance], max_iter=3, tol=0)
    peer.set_params(reg_covar=0, weights_init=first.weights, means_init=X[:3])
    peer.set_params(precisions_init=precisions[covariance]).fit(X)
    assert_allclose(third.weights, peer.weights_)
    assert_allclose(third.means, peer.means_)
    assert_allclose(third.posterior(X), peer.predict_proba(X), atol=1e-9)
    parts = zip(third.weights, third.means, third.covariances, strict=True)
    density = sum(pi * multivariate_normal(mu, Sigma).pdf(X) for pi, mu, Sigma in parts)
    assert third.log_likelihood == pytest.approx(np.log(density).sum())


@given(awkward(), st.integers(1, 4), st.sampled_from(COVARIANCES), st.booleans())
def test_em_never_lowers_the_likelihood_and_responsibilities_sum_to_one(data, k, covariance, far):
    X, _ = data
    X.flags.writeable = False
    k = min(k, len(np.unique(X, axis=0)))
    start = X[:k] + 100 * np.ptp(X, axis=0) * rng().randn(k, 1) if far else None
    steps = list(em_steps(X, k, rng(), covariance=covariance, start=start))
    assert all(b.log_likelihood > a.log_likelihood - 1e-6 for a, b in pairwise(steps))
    assert_allclose(steps[-1].posterior(np.vstack([X, X * -1e9 + 1e12])).sum(axis=1), 1)
    assert steps[-1].weights.sum() == pytest.approx(1)


def test_a_component_on_one_point_is_marked_and_loses_to_a_sound_run():
    X = np.vstack([rng().randn(40, 2), rng(1).randn(40, 2) + 5, [[12, -3]]])
    *_, stuck = em_steps(X, 2, rng(), start=[[2, 2], [12, -3]])
    assert stuck.collapsed.tolist() == [False, True]
    assert not fit_mixture(X, 2, rng()).collapsed.any()


@pytest.mark.parametrize("covariance", ["full", "diagonal"])
def test_units_and_a_constant_column_change_no_responsibility(covariance):
    X = blobs(2)
    moved = np.column_stack([(X + 2000) * [1e-6, 1e6], np.full(len(X), 0.1)])
    *_, plain = em_steps(X, 1, rng(), covariance=covariance)
    *_, other = em_steps(moved, 1, rng(), covariance=covariance)
    assert other.log_likelihood == pytest.approx(plain.log_likelihood)
    apart = np.vstack([X, X + 500])
    groups = fit_mixture((apart + 2000) * [1e-6, 1e6], 2, rng(), covariance=covariance)
    assert_allclose(groups.weights, 0.5)
    assert not other.collapsed.any()


@every_fit
@pytest.mark.parametrize(
    "X",
    [[[1, 2]], [[1, 2]] * 3, [[0, 0], [1, 1], [2, 2]], np.eye(2, 5), [[1], [np.nextafter(1, 2)]]],
)
def test_each_different_point_can_have_a_cluster_of_its_own(name, X):
    k = len(np.unique(X, axis=0))
    model = FITS[name](X, k, rng())
    assert len(set(model.predict(X))) == k
    assert model.predict(np.empty((0, len(X[0])))).shape == (0,)


@every_fit
@pytest.mark.parametrize(
    ("X", "k", "message"),
    [
        ([], 1, "no points"),
        ([[0], [np.nan]], 1, "missing"),
        ([[0], [1]], 0, "whole number"),
        ([[0], [1]], 1.5, "whole number"),
        ([[0], [1]], 3, "3 different points, and the data has 2"),
        ([[0], [0], [1]], 3, "3 different points, and the data has 2"),
        ([[0], [1e200]], 1, "Change its unit"),
    ],
)
def test_bad_data_is_explained(name, X, k, message):
    with pytest.raises(CannotFit, match=message):
        FITS[name](X, k, rng())


@pytest.mark.parametrize("steps", [kmeans_steps, em_steps])
@pytest.mark.parametrize("start", ["best", [[0, 0]], [[0], [np.inf]]])
def test_a_bad_start_is_explained_at_once(steps, start):
    with pytest.raises(CannotFit, match="start"):
        steps([[0], [1]], 2, rng(), start=start)


@given(seeds, st.integers(1, 12))
def test_the_adjusted_rand_index_is_scikit_learns(seed, N):
    a, b = rng(seed).randint(3, size=(2, N))
    assert adjusted_rand_index(np.array(list("uvw"))[a], b) == pytest.approx(
        adjusted_rand_score(a, b)
    )

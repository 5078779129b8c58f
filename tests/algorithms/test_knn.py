import tracemalloc
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from algorithms import fit_knn
from algorithms.checks import CannotFit
from algorithms.neighbours.knn import distance_ratio, majority
from algorithms.neighbours.shortcut import UNKNOWN, certain_winners
from tests.algorithms.support import mistakes, mixture_errors, vowels

METRICS = {"euclidean": "sqeuclidean", "manhattan": "cityblock"}


def test_errors_on_the_esl_mixture_match_the_book(reference):
    train, test = np.transpose(
        [mixture_errors(reference, partial(fit_knn, k=k)) for k in (1, 7, 15)]
    )
    assert train == pytest.approx([0, 0.145, 0.155])
    assert test[1] == pytest.approx(0.2245, abs=1e-4)


def test_one_neighbour_makes_202_mistakes_on_the_vowels(reference):
    train, test = vowels(reference)
    assert mistakes(fit_knn(*train, 1), test) == [202]


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("D", "k"), [(1, 4), (2, 1), (2, 15), (3, 300), (30, 7)])
def test_votes_are_scikit_learns(metric, D, k):
    random = np.random.RandomState(D)
    X, y, asked = random.randn(400, D), random.randint(3, size=400), 2 * random.randn(1500, D)
    peer = KNeighborsClassifier(k, metric=metric).fit(X, y)
    model = fit_knn(X, y, k, metric=metric)
    assert_array_equal(model.neighbours(asked), peer.kneighbors(asked)[1])
    assert_allclose(model.posterior(asked), peer.predict_proba(asked))


@given(st.integers(0, 10**6), st.sampled_from([1, 2, 5, 20]), st.sampled_from(list(METRICS)))
def test_ties_in_distance_go_to_the_earlier_row_in_any_unit(seed, D, metric):
    random = np.random.RandomState(seed)
    X, asked = random.randint(4, size=(200, D)), random.randint(-1, 5, size=(500, D))
    k, unit = random.randint(1, 60), random.choice([1, 0.1, 1e-6, 1e6])
    expected = cdist(asked, X, METRICS[metric]).argsort(axis=1, kind="stable")[:, :k]
    model = fit_knn((X + 20) * unit, np.arange(200) % 2, k, metric=metric)
    assert_array_equal(model.neighbours((asked + 20) * unit), expected)


def test_a_tied_vote_goes_to_the_nearest_of_the_tied_classes():
    model = fit_knn([[0], [1], [2], [3], [4]], list("czaaz"), 5)
    assert model.predict([[0], [2.4], [9]]).tolist() == ["z", "a", "z"]
    assert model.posterior([[0]]).tolist() == [[0.4, 0.2, 0.4]]


def test_neighbouring_floats_and_columns_far_from_zero_are_told_apart():
    for X in ([[0.5], [np.nextafter(0.5, 1)]], 1e9 + 1e-3 * np.eye(2, 8)):
        assert fit_knn(X, [0, 1], 1).predict(X).tolist() == [0, 1]


def test_one_class_and_copies_of_one_point_can_vote():
    assert fit_knn([[1, 2]], ["a"], 1).predict([[5, 5]]).tolist() == ["a"]
    model = fit_knn([[1, 2]] * 400, [1, 0, 0, 0] * 100, 4)
    assert_array_equal(model.posterior([[1, 2]] * 400), [[0.75, 0.25]] * 400)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_knn([[0], [1]], [0, 1], 3), "above the number of points, 2"),
        (lambda: fit_knn([[0], [1]], [0, 1], 0), "whole number"),
        (lambda: fit_knn([[0], [1]], [0, 1], 1.5), "whole number"),
        (lambda: fit_knn([[0], [1]], [0, 1], 1, metric="cosine"), "euclidean, manhattan"),
        (lambda: fit_knn([[0], [1]], [0, 1], 1).predict([[0, 1]]), "fitted on 1 columns"),
        (lambda: fit_knn([[0], [1]], [0, 1], 1).predict([[1e200]]), "overflow"),
        (lambda: distance_ratio([[0]]), "needs another"),
    ],
)
def test_bad_arguments_are_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()


def test_no_array_has_an_entry_for_each_pair_of_points():
    X = np.random.RandomState(0).randn(3000, 8)
    tracemalloc.start()
    fit_knn(X, X[:, 0] > 0, 5).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(X) ** 2


def test_the_nearest_point_is_almost_as_far_as_the_farthest_in_many_dimensions():
    assert distance_ratio([[0], [1], [3]]) == pytest.approx(np.mean([1 / 3, 1 / 2, 2 / 3]))
    assert distance_ratio([[2, 2]] * 3) == 1
    ratios = [distance_ratio(np.random.RandomState(0).randn(300, D)) for D in (2, 20, 2000)]
    assert ratios[0] < 0.05 < 0.4 < ratios[1] < 0.6 < 0.9 < ratios[2]


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(
    ("D", "K", "k"), [(1, 2, 3), (2, 2, 1), (2, 2, 4), (2, 3, 15), (3, 3, 6), (2, 2, 151)]
)
def test_a_vote_that_is_taken_as_certain_is_the_searched_one(metric, D, K, k):
    random = np.random.RandomState(k)
    y = random.choice(K, 160, p=[[0.8, 0.2], [0.6, 0.35, 0.05]][K - 2])
    X = (random.randn(160, D) + 2 * y[:, None]).round(1)  # rounded, so that distances tie
    model, asked = fit_knn(X, y, k, metric=metric), random.uniform(-4, 7, (6000, D)).round(1)
    searched = majority(model.labels[model.neighbours(asked)], K)
    assert np.mean(certain_winners(asked, X, y, k, metric) != UNKNOWN) > 0.1
    assert_array_equal(model.predict(asked), searched)

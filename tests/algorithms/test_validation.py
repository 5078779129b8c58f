from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import RandomState
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB

from algorithms.checks import CannotFit
from algorithms.linear import fit_linear
from algorithms.logistic import fit_logistic
from algorithms.metrics import (
    calibration,
    confusion_matrix,
    error_rate,
    roc_curve,
)
from algorithms.naive_bayes import fit_naive_bayes
from algorithms.one_vs_rest import fit_one_vs_rest
from algorithms.validation import cross_validate, plain_folds, stratified_folds

X, y = load_iris(return_X_y=True)


@given(st.lists(st.sampled_from("abc"), min_size=5), st.integers(2, 5), st.integers(0, 99))
def test_folds_differ_by_at_most_one_point_in_all_and_in_each_class(labels, count, seed):
    folds = stratified_folds(labels, count, RandomState(seed))
    for part in [folds, *(folds[np.array(labels) == label] for label in "abc")]:
        assert np.ptp(np.bincount(part, minlength=count)) <= 1


def test_a_seed_always_deals_the_same_folds():
    assert list(plain_folds(10, 3, RandomState(0))) == [2, 1, 0, 1, 2, 0, 2, 0, 1, 0]


def test_cross_validation_is_scikit_learns():
    folds = stratified_folds(y, 7, RandomState(0))
    result = cross_validate(fit_naive_bayes, X, y, folds)
    peer, cv = GaussianNB(var_smoothing=0), PredefinedSplit(folds)
    errors = 1 - cross_val_score(peer, X, y, cv=cv)
    assert_allclose(result.errors, errors)
    assert_allclose([result.mean, result.sd], [errors.mean(), errors.std(ddof=1)])
    assert_array_equal(result.predictions, cross_val_predict(peer, X, y, cv=cv))


def test_cross_validation_takes_a_regression_and_its_loss():
    folds = plain_folds(150, 5, RandomState(1))
    result = cross_validate(fit_linear, X[:, 1:], X[:, 0], folds, loss=metrics.mean_squared_error)
    scoring, cv = "neg_mean_squared_error", PredefinedSplit(folds)
    expected = -cross_val_score(LinearRegression(), X[:, 1:], X[:, 0], cv=cv, scoring=scoring)
    assert_allclose(result.errors, expected)


def test_a_confusion_matrix_has_a_row_for_each_true_class():
    confusion = confusion_matrix(list("aaab"), list("abcb"))
    assert list(confusion.classes) == ["a", "b", "c"]
    assert_array_equal(confusion.counts, [[1, 1, 1], [0, 1, 0], [0, 0, 0]])


@given(st.lists(st.tuples(st.booleans(), st.integers(-3, 3))))
def test_roc_is_scikit_learns_and_its_area_counts_a_tie_as_half(pairs):
    labels, scores = np.array([(0, 0), (1, 0), *pairs]).T
    roc = roc_curve(labels, scores)
    assert_allclose(
        [roc.false_positive_rate, roc.true_positive_rate, roc.thresholds],
        metrics.roc_curve(labels, scores, drop_intermediate=False),
    )
    wins = np.sign(scores[labels == 1, None] - scores[labels == 0])
    assert roc.area == pytest.approx((wins.mean() + 1) / 2)


def test_calibration_sets_confidence_beside_accuracy():
    result = calibration(list("abbb"), [[1, 0], [0.9, 0.1], [0.35, 0.65], [0.35, 0.65]], ["a", "b"])
    assert_allclose([result.confidence, result.accuracy], [[0.65, 0.95], [1, 0.5]])
    assert np.average(result.confidence, weights=result.sizes) == pytest.approx(0.8)


@pytest.mark.parametrize(("first_row", "fits"), [(0, 3), (50, 1)])
def test_one_against_the_rest_is_scikit_learns(first_row, fits):
    points, names = X[first_row:], np.array(["c", "a", "b"])[y[first_row:]]
    model = fit_one_vs_rest(partial(fit_logistic, l2=1), points, names)
    peer = OneVsRestClassifier(LogisticRegression(solver="newton-cg", tol=1e-9)).fit(points, names)
    assert_array_equal(model.predict(points), peer.predict(points))
    assert len(model.models) == fits


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plain_folds(3, 5, RandomState(0)), "at least 5 points"),
        (lambda: plain_folds(3, 1, RandomState(0)), "2 or more"),
        (lambda: cross_validate(fit_logistic, X, y, [0, 1]), "one entry"),
        (lambda: cross_validate(fit_logistic, X, y, 0 * y), "two or more folds"),
        (lambda: cross_validate(fit_logistic, X, y == 0, y), "With fold 1 held out"),
        (lambda: error_rate([], []), "no points"),
        (lambda: error_rate([1, 2], [[1], [2]]), "one prediction"),
        (lambda: roc_curve([1, 1], [0, 1]), "two classes"),
    ],
)
def test_what_has_no_answer_is_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()

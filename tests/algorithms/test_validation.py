import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import RandomState
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB

from algorithms.bayes.naive_bayes import fit_naive_bayes
from algorithms.checks import CannotFit
from algorithms.discriminative.logistic import fit_logistic
from algorithms.evaluation.validation import cross_validate, plain_folds, stratified_folds
from algorithms.regression.linear import fit_linear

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


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plain_folds(3, 5, RandomState(0)), "at least 5 points"),
        (lambda: plain_folds(3, 1, RandomState(0)), "2 or more"),
        (lambda: cross_validate(fit_logistic, X, y, [0, 1]), "one entry"),
        (lambda: cross_validate(fit_logistic, X, y, 0 * y), "two or more folds"),
        (lambda: cross_validate(fit_logistic, X, y == 0, y), "With fold 1 held out"),
    ],
)
def test_what_has_no_answer_is_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()


def test_a_group_stays_in_one_fold():
    folds = plain_folds(30, 5, np.random.RandomState(0), groups=np.arange(30) % 10)
    assert (folds.reshape(3, 10) == folds[:10]).all()
    assert np.bincount(folds).tolist() == [6] * 5

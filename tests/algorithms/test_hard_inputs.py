"""Every model on the inputs that a student makes within a minute: an answer, or a reason."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

import algorithms as a
from algorithms.checks import CannotFit
from tests.algorithms.support import awkward


def seeded(fit, *arguments, **options):
    return lambda *data: fit(*data, *arguments, np.random.RandomState(0), **options)


def unlabelled(fit):
    return lambda X, _: fit(X)


CLASSIFIERS = {
    "fit_adaboost": partial(a.fit_adaboost, rounds=3),
    "fit_forest": seeded(a.fit_forest, 5),
    "fit_gaussian_bayes": a.fit_gaussian_bayes,
    "fit_knn": partial(a.fit_knn, k=1),
    "fit_logistic": a.fit_logistic,
    "fit_naive_bayes": a.fit_naive_bayes,
    "fit_network": seeded(a.fit_network, steps=3),
    "fit_one_vs_rest": partial(a.fit_one_vs_rest, a.fit_svm),
    "fit_svm": a.fit_svm,
    "fit_tree": a.fit_tree,
    "perceptron": lambda X, y: list(a.perceptron(X, y, epochs=3))[-1].model,
    "prune_pessimistically": lambda X, y: a.prune_pessimistically(a.fit_tree(X, y)).tree,
}
REGRESSORS = {
    "fit_gradient_boosting": partial(a.fit_gradient_boosting, rounds=3),
    "fit_linear": a.fit_linear,
    "fit_regression_tree": a.fit_regression_tree,
}
UNSUPERVISED = {
    "fit_kmeans": unlabelled(seeded(a.fit_kmeans, 2, restarts=2)),
    "fit_mixture": unlabelled(seeded(a.fit_mixture, 2, restarts=2)),
    "fit_pca": unlabelled(a.fit_pca),
}
FITS = CLASSIFIERS | REGRESSORS | UNSUPERVISED
OF_ONE_COLUMN = {"fit_polynomial", "fit_bayesian_polynomial"}  # which have their own tests

x, y = np.array([0.0, 1, 2, 10, 11, 12]), [0, 0, 0, 1, 1, 1]
other = np.array([3.0, 1, 2, 2, 3, 1])
TWO_GROUPS = {
    "all on a line": np.column_stack([x, 0.3 * x + 1]),
    "a constant column": np.column_stack([np.full(6, 7), x]),
    "two equal columns": np.column_stack([x, x]),
    "more columns than rows": np.outer(x, np.arange(1, 10)) + np.eye(6, 9),
    "wild scales": np.column_stack([1e6 * x, 1e-6 * other]),
    "far from zero": np.column_stack([x, other]) + 2000,
}
DEGENERATE = {
    "one point": ([[1, 2]], [0]),
    "one class": ([[1, 2], [3, 1], [0, 0]], [1, 1, 1]),
    "a class of one point": ([[1, 2], [3, 1], [0, 0]], [0, 0, 1]),
    "one point under both labels": ([[1, 2], [1, 2]], [0, 1]),
    "one floating-point step apart": ([[1], [np.nextafter(1, 2)]], [0, 1]),
    "equal eigenvalues": ([[1, 1], [1, -1], [-1, -1], [-1, 1]], [0, 1, 0, 1]),
}
TWO_POINTS = {"fit_kmeans", "fit_mixture"}
TWO_CLASSES = {"fit_adaboost", "fit_logistic", "fit_network", "fit_one_vs_rest", "fit_svm"}
TWO_CLASSES |= {"perceptron"}
every_model = pytest.mark.parametrize("name", FITS)


def outputs(model, X):
    return model.predict(X) if hasattr(model, "predict") else model.transform(X)


def assert_answers_near_and_far(name, X, y):
    X, y = np.array(X, dtype=float), np.array(y)
    X.flags.writeable = y.flags.writeable = False
    model = FITS[name](X, y)
    found = outputs(model, np.vstack([X, X * -1e9 + 1e12]))
    assert len(found) == 2 * len(X), name
    assert np.isfinite(found).all(), name
    if name in CLASSIFIERS:
        assert set(found) <= set(y), name


def test_no_model_is_left_out():
    assert {name for name in a.__all__ if name.startswith("fit_")} <= {*FITS, *OF_ONE_COLUMN}


@every_model
@pytest.mark.parametrize("case", TWO_GROUPS)
def test_two_plain_groups_are_told_apart_in_awkward_columns(name, case):
    X = TWO_GROUPS[case]
    assert_answers_near_and_far(name, X, y)
    if name in ("fit_network", "perceptron"):  # stopped early, above
        return
    found = outputs(FITS[name](X, y), X).reshape(6, -1)[:, 0]
    if name in CLASSIFIERS:
        assert_array_equal(found, y)
    else:
        assert found[:3].max() < found[3:].min() or found[3:].max() < found[:3].min()


@every_model
@pytest.mark.parametrize("case", DEGENERATE)
def test_degenerate_data_gets_an_answer_or_a_reason(name, case):
    X, y = DEGENERATE[case]
    if name in TWO_CLASSES and len(set(y)) == 1:
        with pytest.raises(CannotFit, match="class"):
            FITS[name](X, y)
    elif name in TWO_POINTS and len(np.unique(X, axis=0)) == 1:
        with pytest.raises(CannotFit, match="2 different points"):
            FITS[name](X, y)
    else:
        assert_answers_near_and_far(name, X, y)


@every_model
@pytest.mark.parametrize(
    ("X", "reason"),
    [
        (np.empty((0, 2)), "no points"),
        ([[0], [np.nan]], "missing"),
        ([[0], [np.inf]], "infinite"),
        ([["a"], ["b"]], "number"),
    ],
)
def test_bad_data_is_explained(name, X, reason):
    with pytest.raises(CannotFit, match=reason):
        FITS[name](X, [0, 1][: len(X)])


@every_model
def test_a_model_takes_no_rows_but_not_other_columns(name):
    model = FITS[name](TWO_GROUPS["all on a line"], y)
    assert len(outputs(model, np.empty((0, 2)))) == 0
    with pytest.raises(CannotFit, match="column"):
        outputs(model, np.zeros((1, 3)))


@every_model
def test_a_model_outlasts_a_change_to_its_training_data(name):
    X, labels = TWO_GROUPS["all on a line"].copy(), np.array(y, dtype=float)
    model, asked = FITS[name](X, labels), X.copy()
    expected = outputs(FITS[name](X.copy(), labels.copy()), asked)
    X[:], labels[:] = X[::-1] * 3, labels[::-1] * 3
    assert_allclose(outputs(model, asked), expected)


@given(awkward())
def test_any_awkward_points_get_an_answer(data):
    X, y = data
    distinct = len(np.unique(X, axis=0))
    for name in FITS:
        if distinct > 1 or name not in TWO_POINTS:
            assert_answers_near_and_far(name, X, np.minimum(y, 1))

"""What every fit and every metric accepts as labels."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import algorithms
from algorithms.evaluation.metrics import (
    calibration,
    confusion_matrix,
    error_rate,
    precision_recall_curve,
    roc_curve,
)
from algorithms.tree import errors_by_depth

X = [[0.0], [1.0]]
TAKES_LABELS = {
    "tree": partial(algorithms.fit_tree, X),
    "forest": partial(algorithms.fit_forest, X, trees=1, rng=np.random.RandomState(0)),
    "gaussian": partial(algorithms.fit_gaussian_bayes, X),
    "naive": partial(algorithms.fit_naive_bayes, X),
    "logistic": partial(algorithms.fit_logistic, X),
    "network": partial(algorithms.fit_network, X, rng=np.random.RandomState(0), steps=1),
    "neighbours": partial(algorithms.fit_knn, X, k=1),
    "perceptron": lambda y: next(algorithms.perceptron(X, y)),
    "svm": partial(algorithms.fit_svm, X),
    "adaboost": partial(algorithms.fit_adaboost, X, rounds=1),
    "one against the rest": partial(algorithms.fit_one_vs_rest, algorithms.fit_svm, X),
    "folds": partial(algorithms.stratified_folds, count=2, rng=np.random.RandomState(0)),
    "precision": partial(precision_recall_curve, scores=[0, 1]),
    "roc": partial(roc_curve, scores=[0, 1]),
    "truth": partial(error_rate, predicted=["a", "b"]),
    "predictions": partial(confusion_matrix, ["a", "b"]),
    "calibration": partial(calibration, ["a", "b"], np.eye(2)),
}


@pytest.mark.parametrize("name", TAKES_LABELS)
def test_missing_and_mixed_labels_are_refused(name):
    for y in (["a", np.nan], ("a", None), ["a", pd.NA], [0, np.nan], pd.Series(["a", None])):
        with pytest.raises(ValueError, match="missing labels"):
            TAKES_LABELS[name](y)
    for y in (["a", 1], [True, "True"], ["a", b"b"], np.array([0, "0"], dtype=object)):
        with pytest.raises(ValueError, match="different kinds"):
            TAKES_LABELS[name](y)


@pytest.mark.parametrize(
    "compare",
    [
        error_rate,
        confusion_matrix,
        lambda y, classes: calibration(y, np.eye(2), classes),
        lambda y, classes: errors_by_depth(algorithms.fit_tree(X, classes), X, y),
    ],
)
@pytest.mark.parametrize("text", [["0", "1"], pd.Series(["0", "1"]), [b"0", b"1"]])
def test_numbers_are_never_compared_with_text(compare, text):
    for pair in ([0.0, 1.0], text), (text, [0.0, 1.0]):
        with pytest.raises(ValueError, match="cannot be compared"):
            compare(*pair)


@pytest.mark.parametrize(
    ("y", "predicted"),
    [
        ([0, 1], [0.0, 1.0]),
        ([False, True], np.array([0, 1.0], dtype=object)),
        (pd.Series(["nan", "one"]), ["nan", "one"]),
        (pd.Categorical(["a", "b"]), np.array(["a", "b"])),
    ],
)
def test_labels_of_one_kind_match_whatever_holds_them(y, predicted):
    assert confusion_matrix(y, predicted).counts.tolist() == [[1, 0], [0, 1]]

"""The measures that "The code" shows give the page's answers."""

from types import SimpleNamespace

import numpy as np
import pytest

from algorithms.evaluation.metrics import confusion_matrix, precision_recall_curve, roc_curve
from algorithms.evaluation.validation import cross_validate, stratified_folds
from explorer.topics.compare.textbook import cross_validation, thresholds
from tests.topics.support import sample


def test_the_folds_and_their_confusion_matrix_are_the_pages():
    points = sample("compare", "data=penguins")
    X, y, classify = points.X, points.y, cross_validation.nearest_mean
    folds = cross_validation.stratified_folds(y, 5, np.random.RandomState(0))
    assert (folds == stratified_folds(y, 5, np.random.RandomState(0))).all()

    def fit(X, y):
        return SimpleNamespace(predict=lambda new: classify(X, y, new))

    expected = confusion_matrix(y, cross_validate(fit, X, y, folds).predictions)
    predicted = cross_validation.held_out(classify, X, y, folds)
    assert (cross_validation.confusion_matrix(y, predicted) == expected.counts).all()


def test_trying_every_threshold_gives_the_pages_curves_with_their_ties():
    rng = np.random.default_rng(0)
    positive = rng.random(60) < 0.3
    scores = np.round(positive + rng.normal(size=60), 1)
    roc, curve = roc_curve(positive, scores), precision_recall_curve(positive, scores)
    rates = np.column_stack([roc.false_positive_rate, roc.true_positive_rate])
    assert thresholds.roc_curve(positive, scores) == pytest.approx(rates)
    assert thresholds.auc(positive, scores) == pytest.approx(roc.area)
    finite = np.isfinite(curve.thresholds)
    found = [thresholds.precision(positive, scores, own) for own in curve.thresholds[finite]]
    assert found == pytest.approx(curve.precision[finite])

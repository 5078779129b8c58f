import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics

from algorithms.checks import CannotFit
from algorithms.evaluation.metrics import (
    calibration,
    confusion_matrix,
    error_rate,
    precision_recall_curve,
    roc_curve,
)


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


@given(st.lists(st.tuples(st.booleans(), st.integers(-3, 3))))
def test_precision_and_recall_are_scikit_learns_in_the_order_of_the_roc_curve(pairs):
    labels, scores = np.array([(0, 0), (1, 0), *pairs]).T
    ours, roc = precision_recall_curve(labels, scores), roc_curve(labels, scores)
    precision, recall, thresholds = metrics.precision_recall_curve(labels, scores)
    assert_allclose([ours.precision, ours.recall], [precision[::-1], recall[::-1]])
    assert_array_equal(ours.thresholds, [np.inf, *thresholds[::-1]])
    assert_array_equal([ours.thresholds, ours.recall], [roc.thresholds, roc.true_positive_rate])
    assert ours.average_precision == pytest.approx(metrics.average_precision_score(labels, scores))


def test_more_negatives_of_the_same_kind_lower_precision_and_leave_the_roc_curve():
    y, scores = list("ynyn"), [4, 3, 2, 1]
    assert precision_recall_curve(y, scores).average_precision == pytest.approx((1 + 2 / 3) / 2)
    rare = y + ["n"] * 16, scores + [3, 1] * 8
    assert precision_recall_curve(*rare).average_precision == pytest.approx((1 + 2 / 11) / 2)
    assert roc_curve(*rare).area == roc_curve(y, scores).area == 0.75


def test_calibration_sets_confidence_beside_accuracy():
    result = calibration(list("abbb"), [[1, 0], [0.9, 0.1], [0.35, 0.65], [0.35, 0.65]], ["a", "b"])
    assert_allclose([result.confidence, result.accuracy], [[0.65, 0.95], [1, 0.5]])
    assert np.average(result.confidence, weights=result.sizes) == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: error_rate([], []), "no points"),
        (lambda: error_rate([1, 2], [[1], [2]]), "one prediction"),
        (lambda: roc_curve([1, 1], [0, 1]), "two classes"),
        (lambda: precision_recall_curve([0, 1, 2], [0, 1, 2]), "two classes"),
        (lambda: precision_recall_curve([0, 1], [0, np.nan]), "scores"),
    ],
)
def test_what_has_no_answer_is_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()

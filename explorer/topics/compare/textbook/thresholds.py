"""The ROC curve, its area, precision and recall, from scores and the true classes.

The page sorts the scores once and keeps running totals, with the same answer.
"""

import numpy as np


def rates(positive: np.ndarray, scores: np.ndarray, threshold: float) -> tuple[float, float]:
    """The false and true positive rates, if scores from the threshold up are called positive."""
    called = scores >= threshold
    return called[~positive].mean(), called[positive].mean()  # the second is also the recall


def precision(positive: np.ndarray, scores: np.ndarray, threshold: float) -> float:
    """The share of those called positive that are."""
    return positive[scores >= threshold].mean()


def roc_curve(positive: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """A row for each threshold, from the highest down."""
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    return np.array([rates(positive, scores, threshold) for threshold in thresholds])


def auc(positive: np.ndarray, scores: np.ndarray) -> float:
    """The chance that a positive point outscores a negative one. A tie counts half."""
    leads = scores[positive][:, None] - scores[~positive]
    return np.mean(leads > 0) + np.mean(leads == 0) / 2


if __name__ == "__main__":
    positive = np.array([True, True, False, True, False, False])
    scores = np.array([0.9, 0.8, 0.7, 0.5, 0.5, 0.1])
    fpr, tpr = roc_curve(positive, scores).T
    print("false positive rates:", fpr.round(2), "true positive rates:", tpr.round(2))
    print("area:", np.trapezoid(tpr, fpr), "by comparing pairs:", auc(positive, scores))
    print("precision at 0.7:", precision(positive, scores, 0.7))

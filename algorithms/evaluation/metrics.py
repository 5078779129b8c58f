"""Classification metrics. Each takes the true labels first."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.bayes.probability import as_probabilities
from algorithms.checks import (
    CannotFit,
    as_classes,
    as_labels,
    as_numbers,
    as_signs,
    require_integer,
    require_same_kind,
)
from algorithms.types import Floats, Ints, Labels


def _require_same_length(truth: Labels, prediction: Labels) -> None:
    if truth.ndim != 1 or truth.shape != prediction.shape:
        raise CannotFit(
            f"Each point needs one prediction: shapes {truth.shape}, {prediction.shape}."
        )
    if not len(truth):
        raise CannotFit("There are no points to judge by.")


def _paired(y: ArrayLike, predicted: ArrayLike) -> tuple[Labels, Labels]:
    truth, prediction = as_labels(y), as_labels(predicted, "predicted")
    _require_same_length(truth, prediction)
    require_same_kind(truth, prediction)
    return truth, prediction


def error_rate(y: ArrayLike, predicted: ArrayLike) -> float:
    truth, prediction = _paired(y, predicted)
    return float(np.mean(truth != prediction))


@dataclass(frozen=True, eq=False)
class Confusion:
    classes: Labels
    counts: Ints  # a row for each true class, a column for each predicted one


def confusion_matrix(y: ArrayLike, predicted: ArrayLike) -> Confusion:
    truth, prediction = _paired(y, predicted)
    classes, index = as_classes(np.concatenate([truth, prediction]), 2 * len(truth))
    K, (rows, columns) = len(classes), index.reshape(2, -1)
    return Confusion(classes, np.bincount(rows * K + columns, minlength=K * K).reshape(K, K))


@dataclass(frozen=True, eq=False)
class Roc:
    """The rates when every point with score ≥ threshold is called positive."""

    thresholds: Floats  # falling; the first is ∞, where nothing is positive
    false_positive_rate: Floats
    true_positive_rate: Floats

    @property
    def area(self) -> float:
        """The chance that a positive point outscores a negative one, a tie counting half."""
        return float(np.trapezoid(self.true_positive_rate, self.false_positive_rate))


def positives_by_threshold(y: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """Falling thresholds from ∞, and the counts of false and of true positives at each."""
    truth, values = as_labels(y), as_numbers(scores, "scores")
    _require_same_length(truth, values)
    if len(as_classes(truth, len(truth))[0]) != 2:
        raise CannotFit("This curve weighs true against false positives, so it needs two classes.")
    t = as_signs(truth, len(truth))[1]
    # Tied points cross the threshold together, which makes one step.
    levels, level = np.unique(-values, return_inverse=True)
    false, true = (np.append(0.0, np.bincount(level, t == sign).cumsum()) for sign in (-1, 1))
    return np.append(np.inf, -levels), false, true


def roc_curve(y: ArrayLike, scores: ArrayLike) -> Roc:
    """The second class is the positive one. For one class of many, pass `y == label`."""
    thresholds, false, true = positives_by_threshold(y, scores)
    return Roc(thresholds, false / false[-1], true / true[-1])


@dataclass(frozen=True, eq=False)
class PrecisionRecall:
    """Precision and recall when every point with score ≥ threshold is called positive."""

    thresholds: Floats  # falling; the first is ∞, where nothing is positive
    precision: Floats  # TP / (TP + FP); the first, 0/0, is 1 by convention
    recall: Floats  # TP / (TP + FN)

    @property
    def average_precision(self) -> float:
        """The mean, over the positive points, of the precision at each one's own score."""
        return float(np.diff(self.recall) @ self.precision[1:])


def precision_recall_curve(y: ArrayLike, scores: ArrayLike) -> PrecisionRecall:
    """The second class is the positive one. For one class of many, pass `y == label`."""
    thresholds, false, true = positives_by_threshold(y, scores)
    precision = true[1:] / (true[1:] + false[1:])
    return PrecisionRecall(thresholds, np.append(1.0, precision), true / true[-1])


@dataclass(frozen=True, eq=False)
class Calibration:
    """Points grouped by their highest posterior. Empty groups are left out."""

    confidence: Floats  # the group's mean highest posterior
    accuracy: Floats  # the share of the group that was right
    sizes: Ints


def calibration(
    y: ArrayLike, posterior: ArrayLike, classes: ArrayLike, *, bins: int = 10
) -> Calibration:
    """Accuracy against confidence, in bins. `classes` names the posterior's columns."""
    require_integer("bins", bins, 1)
    labels = as_labels(classes, "classes")
    P = as_probabilities(posterior, "posterior", (np.size(y), len(labels)))
    truth, prediction = _paired(y, labels[P.argmax(axis=1)])
    confidence = P.max(axis=1)
    _, group, sizes = np.unique(
        np.minimum(np.floor(confidence * bins), bins - 1), return_inverse=True, return_counts=True
    )
    return Calibration(
        np.bincount(group, confidence) / sizes,
        np.bincount(group, truth == prediction) / sizes,
        sizes,
    )

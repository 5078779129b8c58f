"""How good are these predictions? Each measure takes the truth first."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import (
    CannotFit,
    as_classes,
    as_labels,
    as_numbers,
    as_signs,
    require_same_kind,
    require_whole,
)
from algorithms.probability import as_probabilities
from algorithms.types import Floats, Ints, Labels


def _require_one_each(truth: Labels, guess: Labels) -> None:
    if truth.ndim != 1 or truth.shape != guess.shape:
        raise CannotFit(f"Each point needs one prediction: shapes {truth.shape}, {guess.shape}.")
    if not len(truth):
        raise CannotFit("There are no points to judge by.")


def _paired(y: ArrayLike, predicted: ArrayLike) -> tuple[Labels, Labels]:
    truth, guess = as_labels(y), as_labels(predicted, "predicted")
    _require_one_each(truth, guess)
    require_same_kind(truth, guess)
    return truth, guess


def error_rate(y: ArrayLike, predicted: ArrayLike) -> float:
    truth, guess = _paired(y, predicted)
    return float(np.mean(truth != guess))


@dataclass(frozen=True, eq=False)
class Confusion:
    classes: Labels
    counts: Ints  # a row for each true class, a column for each predicted one


def confusion_matrix(y: ArrayLike, predicted: ArrayLike) -> Confusion:
    truth, guess = _paired(y, predicted)
    classes, index = as_classes(np.concatenate([truth, guess]), 2 * len(truth))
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


def roc_curve(y: ArrayLike, scores: ArrayLike) -> Roc:
    """The second class is the positive one. For one class of many, pass `y == label`."""
    truth, values = as_labels(y), as_numbers(scores, "scores")
    _require_one_each(truth, values)
    if len(as_classes(truth, len(truth))[0]) != 2:
        raise CannotFit("An ROC curve weighs hits against false alarms, so it needs two classes.")
    t = as_signs(truth, len(truth))[1]
    # Tied points cross the threshold together, which makes one diagonal step.
    levels, level = np.unique(-values, return_inverse=True)
    false, true = (np.append(0.0, np.bincount(level, t == sign).cumsum()) for sign in (-1, 1))
    return Roc(np.append(np.inf, -levels), false / false[-1], true / true[-1])


@dataclass(frozen=True, eq=False)
class Calibration:
    """Points grouped by how sure the model was of its answer. Empty groups are left out."""

    confidence: Floats  # the group's mean highest posterior
    accuracy: Floats  # the share of the group that was right
    sizes: Ints


def calibration(
    y: ArrayLike, posterior: ArrayLike, classes: ArrayLike, *, bins: int = 10
) -> Calibration:
    """Is a model that says 90% right nine times in ten? `classes` names the posterior's columns."""
    require_whole("bins", bins, 1)
    labels = as_labels(classes, "classes")
    P = as_probabilities(posterior, "posterior", (np.size(y), len(labels)))
    truth, guess = _paired(y, labels[P.argmax(axis=1)])
    sure = P.max(axis=1)
    _, group, sizes = np.unique(
        np.minimum(np.floor(sure * bins), bins - 1), return_inverse=True, return_counts=True
    )
    return Calibration(
        np.bincount(group, sure) / sizes, np.bincount(group, truth == guess) / sizes, sizes
    )

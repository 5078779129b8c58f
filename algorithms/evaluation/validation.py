"""Judge a method on points that it has not seen, by cross-validation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms.checks import (
    CannotFit,
    as_classes,
    as_groups,
    as_labels,
    as_numbers,
    require_integer,
)
from algorithms.evaluation.metrics import error_rate
from algorithms.types import Classifier, Floats, Ints, Labels, Regressor

Model = TypeVar("Model", bound=Classifier | Regressor)
Loss = Callable[[Labels, Labels], float]


def plain_folds(
    rows: int, count: int, rng: np.random.RandomState, *, groups: ArrayLike | None = None
) -> Ints:
    """Each row's fold, from 0 to count − 1: shuffle the rows and assign them in turn.

    Rows with the same value in `groups`, such as copies of one row, share a fold.
    """
    require_integer("rows", rows, 0)
    return stratified_folds(np.zeros(rows), count, rng, groups=groups)


def stratified_folds(
    y: ArrayLike, count: int, rng: np.random.RandomState, *, groups: ArrayLike | None = None
) -> Ints:
    """As `plain_folds`, but class by class, so that each fold keeps the class proportions."""
    require_integer("The number of folds", count, 2)
    index = as_classes(y, np.size(y))[1]
    if groups is not None:
        group = as_groups(groups, len(index))
        _, first = np.unique(group, return_index=True)
        if len(first) < count:
            raise CannotFit(f"{count} folds need {count} different points, not {len(first)}.")
        return stratified_folds(index[first], count, rng)[group]
    if len(index) < count:
        raise CannotFit(f"{count} folds need at least {count} points, and there are {len(index)}.")
    shuffled = rng.permutation(len(index))
    folds = np.empty(len(index), dtype=np.intp)
    folds[shuffled[np.argsort(index[shuffled], kind="stable")]] = np.arange(len(index)) % count
    return folds


@dataclass(frozen=True, eq=False)
class CrossValidation(Generic[Model]):
    folds: Ints
    models: tuple[Model, ...]  # the kth never saw fold k
    errors: Floats  # on each fold
    predictions: Labels  # for each row, by the model that never saw it

    @property
    def mean(self) -> float:
        return float(self.errors.mean())

    @property
    def sd(self) -> float:
        return float(self.errors.std(ddof=1))


def cross_validate(
    fit: Callable[[Floats, Labels], Model],
    X: ArrayLike,
    y: ArrayLike,
    folds: ArrayLike,
    *,
    loss: Loss = error_rate,
) -> CrossValidation[Model]:
    """For each fold, fit on all the others and test on it."""
    inputs, targets = as_numbers(X, "X"), as_labels(y)
    if targets.ndim != 1 or not inputs.shape[:1] == targets.shape == np.shape(folds):
        raise CannotFit("X, y and folds need one entry for each point.")
    names, fold = np.unique(folds, return_inverse=True)
    if len(names) < 2:
        raise CannotFit("Cross-validation needs two or more folds: one to test, the rest to fit.")
    models, predictions, errors = [], [], []
    for k in range(len(names)):
        test = fold == k
        try:
            models.append(fit(inputs[~test], targets[~test]))
        except CannotFit as problem:
            raise CannotFit(f"With fold {k + 1} held out: {problem}") from None
        predictions.append(models[k].predict(inputs[test]))
        errors.append(loss(targets[test], predictions[k]))
    return CrossValidation(fold, tuple(models), np.array(errors), _in_row_order(predictions, fold))


def _in_row_order(by_fold: list[NDArray[Any]], folds: Ints) -> NDArray[Any]:
    return np.concatenate(by_fold)[np.argsort(np.argsort(folds, kind="stable"))]

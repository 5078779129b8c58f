"""Judge a method on points that it has not seen: cross-validation and learning curves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms.checks import CannotFit, as_classes, as_numbers, require_whole
from algorithms.metrics import error_rate
from algorithms.types import Classifier, Floats, Ints, Labels, Regressor

Model = TypeVar("Model", bound=Classifier | Regressor)
Loss = Callable[[Labels, Labels], float]
Sample = tuple[Floats, Labels]


def plain_folds(rows: int, count: int, rng: np.random.RandomState) -> Ints:
    """Each row's fold, from 0 to count − 1: shuffle the rows and deal them like cards."""
    require_whole("rows", rows, 0)
    return stratified_folds(np.zeros(rows), count, rng)


def stratified_folds(y: ArrayLike, count: int, rng: np.random.RandomState) -> Ints:
    """As `plain_folds`, but dealt class after class, so each fold has its share of each."""
    require_whole("The number of folds", count, 2)
    index = as_classes(y, np.size(y))[1]
    if len(index) < count:
        raise CannotFit(f"{count} folds need at least {count} points, and there are {len(index)}.")
    shuffled = rng.permutation(len(index))
    folds = np.empty(len(index), dtype=np.intp)
    folds[shuffled[np.argsort(index[shuffled], kind="stable")]] = np.arange(len(index)) % count
    return folds


@dataclass(frozen=True, eq=False)
class CrossValidation(Generic[Model]):
    X: Floats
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

    @property
    def standard_error(self) -> float:
        return self.sd / float(np.sqrt(len(self.errors)))

    def held_out(self, ask: Callable[[Model, Floats], ArrayLike]) -> NDArray[Any]:
        """`ask(model, X)` for each row, by the model that never saw it: scores for an ROC, say."""
        answers = [np.asarray(ask(m, self.X[self.folds == k])) for k, m in enumerate(self.models)]
        if len({answer.shape[1:] for answer in answers}) > 1:
            raise CannotFit("A class lies wholly in one fold, so one model has no score for it.")
        return _in_row_order(answers, self.folds)


def cross_validate(
    fit: Callable[[Floats, Labels], Model],
    X: ArrayLike,
    y: ArrayLike,
    folds: ArrayLike,
    *,
    loss: Loss = error_rate,
) -> CrossValidation[Model]:
    """For each fold, fit on all the others and test on it."""
    inputs, targets = as_numbers(X, "X"), np.asarray(y)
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
    return CrossValidation(
        inputs, fold, tuple(models), np.array(errors), _in_row_order(predictions, fold)
    )


def _in_row_order(by_fold: list[NDArray[Any]], folds: Ints) -> NDArray[Any]:
    return np.concatenate(by_fold)[np.argsort(np.argsort(folds, kind="stable"))]


@dataclass(frozen=True, eq=False)
class LearningCurve:
    sizes: Ints
    errors: Floats  # a row for each sample, a column for each size

    @property
    def mean(self) -> Floats:
        return np.asarray(self.errors.mean(axis=0))

    @property
    def quartiles(self) -> Floats:
        """(2, sizes): the band that holds the middle half of the samples."""
        return np.quantile(self.errors, [0.25, 0.75], axis=0)


def learning_curve(
    fit: Callable[[Floats, Labels], Classifier | Regressor],
    samples: Iterable[Sample],
    sizes: Iterable[int],
    test: Sample,
    *,
    loss: Loss = error_rate,
) -> LearningCurve:
    """The test error after fitting the first N points of each sample, for each size N."""
    counts, (X_test, y_test) = list(sizes), test
    for N in counts:
        require_whole("A size", N, 1)
    errors = []
    for X, y in samples:
        if any(len(y) < N for N in counts):
            raise CannotFit(f"A sample of {len(y)} points is too small for size {max(counts)}.")
        errors.append([loss(y_test, fit(X[:N], y[:N]).predict(X_test)) for N in counts])
    if not errors:
        raise CannotFit("A learning curve needs at least one sample.")
    return LearningCurve(np.array(counts), np.array(errors))

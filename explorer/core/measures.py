"""The errors that every page reports in the same way."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Floats, Labels
from explorer.core.incremental import within_budget
from explorer.core.scene import Stat
from explorer.core.validation import Folds
from explorer.data.sample import Sample
from explorer.figures.charts import BAYES_ERROR, NOISE_LEVEL
from explorer.figures.palette import MUTED, TEST, TRAIN
from explorer.figures.text import count, number, percent, without_round_off

Fit = Callable[[Sample], Callable[[Floats], Labels]]  # from a sample to its model's `predict`


def require_two_classes(sample: Sample) -> None:
    """Says what to add when a classifier has too little to work on."""
    present = set(sample.y.tolist())
    if not present:
        raise CannotFit("There are no points yet. Click the plot to add some, of two classes.")
    if len(present) == 1:
        missing = [sample.classes[k] for k in sample.offered if k not in present]
        raise CannotFit(f"Every point is of one class. Add a point of class {missing[0]}.")


def require_points(sample: Sample, least: int = 1) -> None:
    if (short := least - len(sample.y)) > 0:
        more = "a point" if short == 1 else f"{short} points"
        raise CannotFit(f"There are too few points to fit. Click the plot to add {more}.")


def error_of(sample: Sample, predicted: Labels, actual: Labels) -> float:
    """The share of mistakes or, for regression, the root mean square."""
    if sample.classes:
        return float(np.mean(predicted != actual))
    return float(np.sqrt(np.mean((predicted - actual) ** 2)))


def shown_residuals(predicted: Floats, actual: Floats) -> Floats:
    """With 0 where the fit passes through a point, but for round-off."""
    return without_round_off(predicted - actual, np.abs(actual).max(initial=0))


def shown_cost(predicted: Floats, actual: Floats) -> float:
    """J, which is 0 for an exact fit."""
    return float(np.sum(shown_residuals(predicted, actual) ** 2) / 2)


def error_code(sample: Sample, predicted: str, actual: str) -> str:
    """`error_of`, as an expression for a script."""
    code = "np.mean({} != {})" if sample.classes else "np.sqrt(np.mean(({} - {}) ** 2))"
    return code.format(predicted, actual)


def errors(sample: Sample, fit: Fit) -> tuple[float, float]:
    """Training and test error, with NaN for one that cannot be had. `fit` should be sliced.

    A slow test error is NaN until there has been time for it.
    """
    try:
        train = error_of(sample, fit(sample)(sample.X), sample.y)
    except CannotFit:
        return math.nan, math.nan

    def tested(split: Sample) -> float:
        return error_of(split, fit(split)(split.X_test), split.y_test)

    test = within_budget(lambda: Folds(sample).pooled_error(tested))
    return train, math.nan if test is None else float(test)


def error_stats(sample: Sample, train: float, test: float) -> list[Stat]:
    """Training error, test error and, where the truth is known, the lowest possible."""
    scale = np.abs(sample.y).max(initial=0)

    def show(error: float) -> str:
        return percent(error) if sample.classes else number(without_round_off(error, scale))

    train_code = error_code(sample, "model.predict(X)", "y")
    test_code = error_code(sample, "model.predict(X_test)", "y_test")
    return [
        Stat("train_error", "Training error", train, show, code=train_code, color=TRAIN),
        Stat("test_error", "Test error", test, show, code=test_code, color=TEST),
        *best_possible(sample, show),
    ]


def best_possible(sample: Sample, show: Callable[[float], str] = percent) -> list[Stat]:
    best = sample.best_error
    if best is None:
        return []
    note = "# best_error is copied from the page: it needs the truth that made the data."
    label = BAYES_ERROR if sample.classes else NOISE_LEVEL
    return [Stat("best_error", label, best, show, code=repr(best), setup=note, color=MUTED)]


def groups_argument(sample: Sample) -> str:
    """For a script's folds. Its data have `groups` where some rows are copies."""
    return ", groups=groups" if sample.copies else ""


def parameters(model: Any, label: str = "Parameters") -> Stat:
    return Stat("parameters", label, model.parameter_count, count, code="model.parameter_count")

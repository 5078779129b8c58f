"""Feature importance: a model's own weights, and permutation importance on held-out rows."""

import math
from collections.abc import Callable, Hashable
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np

from algorithms.checks import CannotFit
from algorithms.evaluation.importance import shuffled_error
from algorithms.types import Floats, Labels
from explorer.core.adapter import Adapter
from explorer.core.incremental import incremental_map
from explorer.core.measures import error_of
from explorer.core.validation import Folds, pool_errors
from explorer.data.sample import Sample
from explorer.figures.text import without_round_off

MAX_ROWS = 1000  # of the held-out ones


class Weights(NamedTuple):
    title: str
    values: Floats  # for each of the sample's features


@dataclass(frozen=True)
class PageModel:
    """A page's model, with what the Features view says about it."""

    adapter: Adapter
    script: str  # fits `model`
    _: KW_ONLY
    name: str = "The model"
    weights: Weights | None = None
    warning: str = ""


Fit = Callable[[Sample, Any], PageModel]  # from a sample and the page's hashable parameters


def by_feature(sample: Sample, title: str, values: Floats) -> Weights:
    """From a value for each input to one for each feature: a category's is the largest in size."""
    own = (values[sample.inputs_of(j)] for j in range(len(sample.features)))
    largest = np.array([max(part, key=abs, default=0.0) for part in own])
    return Weights(title, without_round_off(largest, np.abs(largest).max()))


def linear_weights(sample: Sample, weights: Floats) -> Weights:
    """Per standard deviation, so that features in different units can be compared."""
    if weights.ndim == 2:  # a row for each class
        sizes = np.ptp(weights, axis=0) * sample.X.std(axis=0)
        return by_feature(sample, "Range of the classes' weights × SD", sizes)
    return by_feature(sample, "Weight × the feature's SD", weights * sample.X.std(axis=0))


def scored_rows(split: Sample) -> tuple[Floats, Labels]:
    """Evenly spaced test rows, since a table's may be in order of class."""
    step = math.ceil(len(split.y_test) / MAX_ROWS) or 1
    return split.X_test[::step], split.y_test[::step]


def _base_error(split: Sample, fit: Fit, params: Hashable) -> float:
    X, y = scored_rows(split)
    return error_of(split, fit(split, params).adapter.predict(X), y)


def _shuffled_error(fit: Fit, params: Hashable, sample: Sample, case: tuple[int, int]) -> float:
    seed, feature = case
    error = Folds(sample).pooled_error(
        lambda split: shuffled_error(
            fit(split, params).adapter.predict,
            *scored_rows(split),
            split.inputs_of(feature),
            np.random.RandomState(seed),
            loss=lambda actual, predicted: error_of(sample, predicted, actual),
        )
    )
    return math.nan if error is None else float(error)


class Importance(NamedTuple):
    """For each feature; NaN until its first shuffle is done."""

    base: float  # the error with nothing shuffled
    shuffled: Floats
    sd: Floats  # from one shuffle to the next

    @property
    def rise(self) -> Floats:
        return without_round_off(self.shuffled - self.base, self.base)


def permutation_importance(fit: Fit, params: Hashable, sample: Sample, shuffles: int) -> Importance:
    D, folds = len(sample.features), Folds(sample)
    if not folds:
        raise CannotFit(f"Importance is measured on held-out rows. {sample.basis}")
    unknown = np.full(D, np.nan)
    if (pooled := folds.map(_base_error, fit, params, at_least=1).pooled) is None:
        return Importance(math.nan, unknown, unknown)
    base = without_round_off(float(pooled), np.abs(sample.y).max())
    cases = [(seed, j) for seed in range(shuffles) for j in range(D)]
    done = incremental_map(_shuffled_error, cases, fit, params, sample, at_least=1)
    if not (rounds := len(done) // D):
        return Importance(base, unknown, unknown)
    each = np.reshape(done[: rounds * D], (rounds, D))
    sd = each.std(axis=0, ddof=min(rounds - 1, 1))
    return Importance(base, pool_errors(sample, each), sd)

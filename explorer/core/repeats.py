"""Learning curves: errors over repeated samples of the same data."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Floats, Ints, Labels
from explorer.core.incremental import LARGE, cached_chunk, incremental_map
from explorer.core.measures import error_of
from explorer.data.sample import Sample

# From a sample and some hashable choice of model to that model's `predict`. Not cached.
FitAs = Callable[..., Callable[[Floats], Labels]]


def _first_copies(sample: Sample) -> Ints:
    """Without copies, which would otherwise fall on both sides of a split."""
    return np.sort(np.unique(sample.groups, return_index=True)[1])


def pool_size(sample: Sample) -> int:
    """The most training points that `resampled_split` can give."""
    if sample.class_truth or sample.curve_truth:
        return len(sample.y_test) // 2
    return len(sample.y) if len(sample.y_test) else 2 * sample.distinct // 3


def resampled_split(sample: Sample, repeat: int) -> Sample:
    """A different sample, in a random order: any prefix of it is a smaller sample.

    With a known truth the points are fresh. Otherwise they are the sample's own, shuffled.
    """
    random, size = np.random.RandomState(repeat), pool_size(sample)
    if sample.class_truth or sample.curve_truth:
        rows, y = sample.test_rows, sample.y_test
    elif len(sample.y_test):
        return sample.keeping(random.permutation(size))
    else:
        rows, y = sample.rows[_first_copies(sample)], sample.y[_first_copies(sample)]
    train, test = np.split(random.permutation(len(y)), [size])
    return replace(
        sample,
        rows=rows[train],
        y=y[train],
        ids=train,
        copies={},
        test_rows=rows[test],
        y_test=y[test],
    )


def _errors_of(part: Sample, whole: Sample, fit: FitAs, model: Hashable) -> tuple[float, float]:
    predict = fit(part, model)
    train = error_of(part, predict(part.X), part.y)
    return train, error_of(part, predict(whole.X_test), whole.y_test)


def _one_run(
    sample: Sample, fit: FitAs, models: tuple[Hashable, ...], sizes: tuple[int, ...], repeat: int
) -> Floats:
    whole = resampled_split(sample, repeat)
    errors = np.full((len(models), 2, len(sizes)), np.nan)
    for column, size in enumerate(sizes):
        part = whole.keeping(slice(size))
        if size > len(whole.y) or not len(whole.y_test) or (part.classes and len(set(part.y)) < 2):
            continue
        for row, model in enumerate(models):
            with suppress(CannotFit):  # too few points for this model: a gap in its curve
                measure = partial(_errors_of, part, whole, fit, model)
                key = (_errors_of, sample, fit, model, size, repeat)
                large = sample.X.size > LARGE
                errors[row, :, column] = cached_chunk(key, measure) if large else measure()
    return errors


def learning_errors(
    sample: Sample,
    fit: FitAs,
    models: Sequence[Hashable],
    sizes: Sequence[int],
    repeats: int,
    *,
    at_least: int = 0,
) -> Floats:
    """(models, train or test, samples so far, sizes), with NaN where there is no fit.

    `fit(sample, model)` is a module-level function. Every model sees the same samples.
    """
    runs = incremental_map(
        _one_run, range(repeats), sample, fit, tuple(models), tuple(sizes), at_least=at_least
    )
    return np.moveaxis(np.reshape(runs, (-1, len(models), 2, len(sizes))), 0, 2)

"""Training and test error against the degree, the number of points and the penalty."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from algorithms.checks import CannotFit
from algorithms.regression.constraint import split_penalty
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.data_settings import N
from explorer.core.incremental import LARGE, incremental_map
from explorer.core.measures import error_of, errors
from explorer.core.penalties import Penalties, lasso_share
from explorer.core.settings import Range, Settings
from explorer.core.validation import Folds
from explorer.data.generated import MAX_POINTS
from explorer.data.sample import Sample
from explorer.figures.charts import error_curve, rms_axis, round_up
from explorer.figures.figure import Axis, Figure
from explorer.topics.regression.setup import (
    DEGREE,
    LN_LAMBDA,
    SOURCE,
    Model,
    fits,
    fitted,
    penalties_of,
)

LN_LAMBDAS = LN_LAMBDA.stops[1::2]
# Neighbouring penalties are fitted together, since each fit starts from the last one's weights.
BATCHES = [tuple(LN_LAMBDAS[k : k + 8]) for k in range(0, len(LN_LAMBDAS), 8)]


def _chart(
    sample: Sample, x: Axis, along: Floats, scores: Floats, of: Range[Any], now: float
) -> Figure:
    # A little above the error of a constant, and steady while points are drawn.
    sd = sample.y_test.std() if len(sample.y_test) > 1 else sample.frame.size[1] / 5
    top = round_up(1.2 * sd)
    train, test = scores.reshape(-1, 2).T
    y = rms_axis(sample, top)
    return error_curve(x, y, along, train, test, best=sample.best_error, now=now, of=of)


def _at_degree(sample: Sample, penalties: Penalties, degree: int) -> tuple[float, float]:
    return errors(sample, lambda split: fitted(split, degree, penalties).predict)


def against_degree(settings: Settings, sample: Sample) -> Figure:
    scores = incremental_map(_at_degree, DEGREE.stops, sample, penalties_of(settings))
    axis = Axis(DEGREE.label, -0.3, 15.3, ticks={k: str(k) for k in DEGREE.stops[::3]})
    return _chart(sample, axis, np.array(DEGREE.stops), np.array(scores), DEGREE, settings[DEGREE])


@cached
def _part(whole: Sample, generated: bool, size: int) -> Sample:
    """The set's first `size` points with what was drawn, or so many of a table's rows."""
    if generated:
        part = whole.keeping(whole.ids < size)
        return part.standardized() if part.scaling and len(part.y) else part
    return whole.keeping(np.sort(np.random.RandomState(0).permutation(len(whole.y))[:size]))


def _at_size(
    whole: Sample, generated: bool, degree: int, penalties: Penalties, size: int
) -> tuple[float, float]:
    return _at_degree(_part(whole, generated, size), penalties, degree)


def against_size(settings: Settings, sample: Sample) -> Figure:
    generated = N.when(settings)
    whole = SOURCE.sample(settings.replace(N, MAX_POINTS)) if generated else sample
    now = settings[N] if generated else len(sample.y)
    max_size = MAX_POINTS if generated else now
    sizes = [*(size for size in N.stops if size < max_size), max_size]
    scores = incremental_map(
        _at_size, sizes, whole, generated, settings[DEGREE], penalties_of(settings)
    )
    axis = Axis(N.label, 0.9, 1.1 * max(max_size, 2), log=True)
    return _chart(sample, axis, np.array(sizes), np.array(scores), N, now)


def _at_penalties(sample: Sample, degree: int, share: float, batch: tuple[float, ...]) -> Floats:
    penalties = [split_penalty(math.exp(value), share) for value in batch]

    def score(split: Sample, X: Floats, y: Floats) -> list[float]:
        if split.X.size > LARGE:
            models: Sequence[Model] = [fitted(split, degree, own) for own in penalties]
        else:
            models = fits(split, degree, penalties)
        return [error_of(split, model.predict(X), y) for model in models]

    scores = np.full((len(batch), 2), np.nan)
    try:
        scores[:, 0] = score(sample, sample.X, sample.y)
    except CannotFit:
        return scores
    test = Folds(sample).pooled_error(lambda split: score(split, split.X_test, split.y_test))
    scores[:, 1] = np.nan if test is None else test
    return scores


def against_penalty(settings: Settings, sample: Sample) -> Figure:
    batches = incremental_map(
        _at_penalties, BATCHES, sample, settings[DEGREE], lasso_share(settings)
    )
    axis = Axis(LN_LAMBDA.label, LN_LAMBDAS[0] - 0.5, LN_LAMBDAS[-1] + 0.5)
    scores = np.vstack([np.empty((0, 2)), *batches])
    return _chart(sample, axis, np.array(LN_LAMBDAS), scores, LN_LAMBDA, settings[LN_LAMBDA])

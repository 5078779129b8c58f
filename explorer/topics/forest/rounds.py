"""One run of gradient boosting, taken only as far as the picture needs."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms.boosting.gradient import GradientRound, gradient_boosting_steps
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.lazy_steps import LazySteps
from explorer.core.measures import error_of
from explorer.core.validation import Folds
from explorer.data.sample import Sample
from explorer.topics.forest.staircase import cells_of

MAX_ROUNDS = 200


class BoostingParams(NamedTuple):
    rate: float
    depth: int


class RoundState(NamedTuple):
    latest: GradientRound
    before: Floats  # Fₘ₋₁ in each of the plot's cells
    after: Floats  # Fₘ
    test_error: float


def _states(sample: Sample, params: BoostingParams) -> Iterator[RoundState]:
    inputs = cells_of(sample).inputs, np.asfortranarray(sample.X_test)
    drawn, tested = (np.full(len(X), sample.y.mean()) for X in inputs)
    for latest in gradient_boosting_steps(sample.X, sample.y, rate=params.rate, depth=params.depth):
        on_cells, on_test = (
            latest.tree.means.take(latest.tree.nodes.destinations(X)[0]) for X in inputs
        )
        before, drawn, tested = (
            drawn,
            drawn + params.rate * on_cells,
            tested + params.rate * on_test,
        )
        error = error_of(sample, tested, sample.y_test) if len(tested) else math.nan
        yield RoundState(latest, before, drawn, error)


@cached
def _lazy_states(sample: Sample, params: BoostingParams) -> LazySteps[RoundState]:
    each = 8 * (len(sample.y) + len(cells_of(sample).edges)) + 2000 + 80 * 2**params.depth
    data = 3 * sample.X.nbytes + 3 * sample.X_test.nbytes
    return LazySteps(_states(sample, params), MAX_ROUNDS, MAX_ROUNDS * each + data)


def round_states(sample: Sample, params: BoostingParams, rounds: int) -> list[RoundState]:
    return _lazy_states(sample, params).first(rounds)


def errors_by_round(sample: Sample, params: BoostingParams, rounds: int) -> Floats:
    """(2, rounds): the RMS training and test error. The second is NaN if nothing is held out."""
    costs = round_states(sample, params, rounds)[-1].latest.model.costs
    test = Folds(sample).pooled_error(
        lambda split: [state.test_error for state in round_states(split, params, rounds)]
    )
    unknown = np.full(rounds, np.nan)
    return np.array([np.sqrt(2 * costs / len(sample.y)), unknown if test is None else test])

"""A forest's errors after each tree, computed only as far as the picture needs."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms.tree.forest import Features, Forest, forest_steps, vote_error
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.lazy_steps import LazySteps
from explorer.core.validation import Folds
from explorer.data.sample import Sample

MAX_TREES = 100


class ForestParams(NamedTuple):
    features: Features
    depth: int | None


class VoteState(NamedTuple):
    """After one more tree."""

    forest: Forest
    unseen_by_some: int  # the training points that have an out-of-bag vote
    oob_error: float
    test_error: float
    newest_test_error: float  # of that tree alone


def _states(sample: Sample, params: ForestParams) -> Iterator[VoteState]:
    y, y_test, K = sample.y, sample.y_test, len(sample.classes)
    oob, test = np.zeros((len(y), K), np.intp), np.zeros((K, len(y_test)), np.int32)
    rng, order = np.random.RandomState(0), np.arange(K, dtype=np.int32)[:, None]
    for forest in forest_steps(
        sample.X, y, rng, features=params.features, max_depth=params.depth, groups=sample.groups
    ):
        *_, (batch, count) = forest.voters()
        if count == 1:
            on_train, on_test = (
                forest.classes.take(batch.votes(X, len(batch.drawn)))
                for X in (sample.X, sample.X_test)
            )
        out, newest = batch.drawn[count - 1] == 0, on_test[count - 1]
        oob[out, on_train[count - 1, out]] += 1
        test += newest == order
        winners = -(K * test - order).max(axis=0) % K  # as argmax, which is slow over so few
        tested = [np.mean(own != y_test) if len(y_test) else math.nan for own in (winners, newest)]
        yield VoteState(forest, int(oob.any(axis=1).sum()), vote_error(oob, y), *map(float, tested))


@cached
def _lazy_states(sample: Sample, params: ForestParams) -> LazySteps[VoteState]:
    trees = MAX_TREES * 30 * len(sample.y)  # on noise, a tree has about a node for each row
    votes = 25 * 8 * (len(sample.y) + len(sample.y_test))
    return LazySteps(_states(sample, params), MAX_TREES, trees + votes + 3 * sample.X.nbytes)


def vote_states(sample: Sample, params: ForestParams, trees: int) -> list[VoteState]:
    return _lazy_states(sample, params).first(trees)


def held_out_errors(sample: Sample, params: ForestParams, trees: int) -> Floats:
    """(2, trees): the test error of the vote, and the mean of its trees' own. NaN if untested."""

    def measure(split: Sample) -> Floats:
        states = vote_states(split, params, trees)
        alone = np.cumsum([state.newest_test_error for state in states]) / np.arange(1, trees + 1)
        return np.array([[state.test_error for state in states], alone])

    errors = Folds(sample).pooled_error(measure)
    return np.full((2, trees), np.nan) if errors is None else errors

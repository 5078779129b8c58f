"""The best threshold for every node of a level, from running sums along its sorted columns.

The sums are of whole multiples of `UNIT`, and so exact: they carry no round-off from one node into
the next, and the weight on the right is the total less that on the left, however light it is.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms.tree.impurity import TIE, Criterion, gini_gains
from algorithms.tree.level import Level
from algorithms.tree.problem import Columns
from algorithms.tree.questions import midpoints
from algorithms.types import Bools, Floats, Ints

UNIT = 2.0**-61  # of a node's weight
BLOCK = 1 << 15  # running sums worked on at once: few enough to stay in the processor's cache


class Scorer(NamedTuple):
    terms: NDArray[np.int64]  # [term, row]: what a row adds to each running sum
    score: Callable[[NDArray[np.int64]], Floats]  # from the sums on the left, [term, column, cut]


class Cuts(NamedTuple):
    """For each node, is X[:, column] ≤ threshold? A leaf's threshold is ∞, and its score −∞."""

    columns: Ints
    thresholds: Floats
    scores: Floats

    @staticmethod
    def none(nodes: int) -> "Cuts":
        return Cuts(np.zeros(nodes, np.intp), np.full(nodes, np.inf), np.full(nodes, -np.inf))

    @property
    def made(self) -> Bools:
        return self.thresholds < np.inf

    def children(self, data: Columns, level: Level) -> Level:
        on_right = data.at(level, self.columns) > level.per_row(self.thresholds)
        return level.children(2 * self.made, on_right)


def variance_scorer(level: Level, targets: Floats) -> Scorer:
    """The fall in the summed variances of `targets[k, row]`, each of which spans at most 2."""
    shares = level.shares()
    terms = np.empty((1 + len(targets), len(shares)), np.int64)
    means = level.sums(shares * targets)
    shares /= UNIT
    terms[0], terms[1:] = shares, shares * (targets - level.per_row(means))

    def score(left: NDArray[np.int64]) -> Floats:
        sums = np.asarray(left * UNIT, np.float64)
        return gini_gains(sums[1:], sums[0])

    return Scorer(terms, score)


def class_scorer(level: Level, y: Ints, K: int, criterion: Criterion) -> Scorer:
    labels = y.take(level.rows)
    if criterion == "gini" and K == 2:  # the two indicators vary alike, so one stands for both
        return variance_scorer(level, 2**0.5 * labels[None].astype(np.float64))
    indicators: NDArray[Any] = np.flatnonzero(np.bincount(labels))[:, None] == labels
    if criterion == "gini":  # which is the summed variance of the classes' indicators
        return variance_scorer(level, indicators)
    weights = np.ceil(level.shares() / UNIT).astype(np.int64)
    terms = indicators * weights
    in_class = level.sums(terms)
    totals, total = level.per_row(in_class), level.per_row(in_class.sum(axis=0))
    before = level.per_row(_bits(in_class).sum(axis=0))

    def score(left: NDArray[np.int64]) -> Floats:
        """As `split_scores`. A branch's share × entropy is Σₖ bits(weightₖ) − bits(weight)."""
        on_left = left.sum(axis=0)
        split_information = _bits(on_left) + _bits(total - on_left)
        gain = before + split_information
        for own, whole in zip(left, totals, strict=True):
            gain -= _bits(own) + _bits(whole - own)
        gain *= gain > TIE
        return np.asarray(gain if criterion == "entropy" else gain / split_information.clip(TIE))

    return Scorer(terms, score)


def _bits(weights: NDArray[np.int64]) -> Floats:
    """−p log₂ p, for p in units."""
    p = weights * UNIT
    terms: Floats = np.log2(p + 1e-300)
    terms *= p
    return np.negative(terms, out=terms)


def score_cuts(
    data: Columns, level: Level, columns: Ints, scorer: Scorer, min_leaf: int
) -> tuple[Floats, Ints]:
    """[column, place]: the score of a cut after each sorted row, −∞ if it is not allowed; and
    which of the level's rows that is. `columns` is (C, nodes), or (C, 1) for the same in all."""
    scores = np.empty((len(columns), len(level.rows)))
    orders = np.empty(scores.shape, np.intp)
    totals = level.sums(scorer.terms)[:, None, :-1]
    width = 1 + BLOCK // scorer.terms.size
    for j in range(0, len(columns), width):
        order, tied = data.order(level, columns[j : j + width])
        left = scorer.terms.take(order, axis=1)
        left[..., level.starts[1:]] -= totals  # so that each node's sums start from 0
        block = scorer.score(left.cumsum(axis=-1, out=left))
        block[:, :-1][tied] = -np.inf
        scores[j : j + width], orders[j : j + width] = block, order
    scores[:, level.starts - 1] = -np.inf
    if min_leaf > 1:
        on_left = np.arange(1, len(level.rows) + 1) - level.per_row(level.starts)
        scores[:, np.minimum(on_left, level.per_row(level.sizes) - on_left) < min_leaf] = -np.inf
    return scores, orders


def best_cuts(
    data: Columns, level: Level, columns: Ints, scorer: Scorer, may_split: Bools, min_leaf: int = 1
) -> Cuts:
    """Ties go to the first of the `columns`, then to the lowest threshold."""
    scores, orders = score_cuts(data, level, columns, scorer, min_leaf)
    by_column = np.maximum.reduceat(scores, level.starts, axis=1)
    enough = by_column.max(axis=0) - TIE
    j, M = (by_column >= enough).argmax(axis=0), len(level.rows)
    along = scores.take(level.per_row(j * M) + np.arange(M)) if len(columns) > 1 else scores[0]
    (good,) = (along >= level.per_row(enough)).nonzero()
    cut = j * M + good.take(good.searchsorted(level.starts))
    column = columns[j, np.arange(columns.shape[1])]
    sides = level.rows.take(orders.take([cut, cut + 1], mode="clip"))
    low, high = data.values.take(column * len(data.X) + sides)
    made = may_split & (enough > -np.inf)
    return Cuts(
        column,
        np.where(made, midpoints(low, high), np.inf),
        np.where(made, scores.take(cut), -np.inf),
    )

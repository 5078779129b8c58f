"""A regression tree predicts the mean of the targets in a leaf, so it is a staircase.

Its impurity is the squared error, Σ (tₙ − mean)², and each node takes the threshold that lowers
that most.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_inputs, as_targets, raise_on_overflow, require_integer
from algorithms.tree.arrays import TreeArrays
from algorithms.tree.cuts import Cuts, best_cuts, variance_scorer
from algorithms.tree.level import Level
from algorithms.tree.model import Box
from algorithms.tree.problem import Columns
from algorithms.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class Leaf:
    number: int
    mean: float
    size: int  # in training rows
    box: Box


@dataclass(frozen=True, eq=False)
class RegressionTree:
    columns: int
    nodes: TreeArrays = field(repr=False)
    means: Floats = field(repr=False)  # of each node's targets
    sizes: Ints = field(repr=False)

    @property
    def depth(self) -> int:
        return len(self.nodes.widths) - 1

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        """From left to right."""
        boxes, leaves, stack = self.nodes.boxes(self.columns), [], [0]
        while stack:
            n = stack.pop()
            if (left := int(self.nodes.left[n])) == n:
                leaves.append(Leaf(n, float(self.means[n]), int(self.sizes[n]), Box(*boxes[n])))
            else:
                stack += [left + 1, left]
        return tuple(leaves)

    def destinations(self, X: ArrayLike) -> Ints:
        """The number of each row's leaf."""
        leaves: Ints = self.nodes.destinations(as_inputs(X, self.columns))[0]
        return leaves

    def predict(self, X: ArrayLike) -> Floats:
        return self.means.take(self.destinations(X))


def grow_regression_tree(
    data: Columns, t: Floats, max_depth: int | None, min_leaf: int = 1
) -> RegressionTree:
    N, D = data.X.shape
    every_column = np.arange(D)[:, None]
    level = Level.of(np.arange(N), np.ones(N))
    levels: list[Cuts] = []
    means, sizes = [], []
    while True:
        scaled, low, span = _scaled_in_each_node(level, t)
        means.append(low + span * (level.sums(scaled) / level.sizes))
        sizes.append(level.sizes)
        cuts = Cuts.none(len(level))
        if len(levels) != max_depth:
            scorer = variance_scorer(level, scaled[None])
            cuts = best_cuts(data, level, every_column, scorer, span > 0, min_leaf)
        levels.append(cuts)
        if not cuts.made.any():
            nodes = TreeArrays.of(levels)
            return RegressionTree(D, nodes, np.concatenate(means), np.concatenate(sizes))
        level = cuts.children(data, level)


def _scaled_in_each_node(level: Level, t: Floats) -> tuple[Floats, Floats, Floats]:
    """The targets on a scale from 0 to 1, so that their unit and origin decide no tie; and each
    node's lowest target and range."""
    own = t.take(level.rows)
    low = np.minimum.reduceat(own, level.starts)
    span = np.maximum.reduceat(own, level.starts) - low
    return (own - level.per_row(low)) / level.per_row(span + (span == 0)), low, span


def fit_regression_tree(
    X: ArrayLike, t: ArrayLike, *, max_depth: int | None = None, min_leaf: int = 1
) -> RegressionTree:
    """It cuts and breaks ties as `fit_tree` does. Both branches hold `min_leaf` rows or more."""
    inputs = as_inputs(X)
    targets = as_targets(t, len(inputs))
    if max_depth is not None:
        require_integer("max_depth", max_depth, 0)
    require_integer("min_leaf", min_leaf, 1)
    with raise_on_overflow():
        return grow_regression_tree(Columns(inputs), targets, max_depth, min_leaf)

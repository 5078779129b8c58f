"""The weighted rows that a tree is grown on, and the terms on which it may split them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import (
    CannotFit,
    as_categorical,
    as_classes,
    as_inputs,
    as_numbers,
    require_whole,
)
from algorithms.tree.impurity import IMPURITY, Criterion
from algorithms.types import Floats, Ints, Labels


@dataclass(frozen=True, eq=False)
class Problem:
    X: Floats
    classes: Labels
    y: Ints  # positions in `classes`
    weights: Floats
    criterion: Criterion
    min_leaf: int  # in rows, whatever they weigh
    categorical: tuple[int, ...]

    @cached_property
    def rows(self) -> Ints:
        """The root's rows. A row of no weight might as well not be there."""
        return np.flatnonzero(self.weights)

    @cached_property
    def numeric(self) -> Ints:
        return np.setdiff1d(np.arange(self.X.shape[1]), self.categorical)

    @cached_property
    def class_weights(self) -> Floats:
        """(K, N): each row's weight under its own class, and 0 under the others."""
        spread = np.zeros((len(self.classes), len(self.y)))
        spread[self.y, np.arange(len(self.y))] = self.weights
        return spread

    def counts(self, rows: Ints) -> Floats:
        """The weight of each class among these rows."""
        counts: Floats = self.class_weights.take(rows, axis=1).sum(axis=1)
        return counts

    def table(self, rows: Ints, group: Ints, groups: int) -> Floats:
        """(K, groups): the weight of each class in each group of these rows."""
        table = np.zeros((len(self.classes), groups))
        np.add.at(table, (self.y[rows], group), self.weights[rows])
        return table


def pose(
    X: ArrayLike,
    y: ArrayLike,
    *,
    criterion: Criterion = "gini",
    min_leaf: int = 1,
    categorical: Iterable[int] = (),
    weights: ArrayLike | None = None,
) -> Problem:
    """Check the data and the settings once, for all the searches that follow."""
    inputs = as_inputs(X)
    N, D = inputs.shape
    classes, index = as_classes(y, N)
    if not isinstance(criterion, str) or criterion not in IMPURITY:
        raise CannotFit(f"criterion must be one of {', '.join(IMPURITY)}, not {criterion!r}.")
    require_whole("min_leaf", min_leaf, 1)
    w = np.ones(N) if weights is None else _as_weights(weights, N)
    coded = as_categorical(categorical, D)
    return Problem(inputs, classes, index, w, criterion, int(min_leaf), coded)


def _as_weights(weights: ArrayLike, rows: int) -> Floats:
    w = as_numbers(weights, "weights")
    if w.shape != (rows,):
        raise CannotFit(f"weights needs one value for each of {rows} points, not shape {w.shape}.")
    if w.min() < 0 or not 0 < sum(w.tolist()) < np.inf:
        raise CannotFit("Weights must be 0 or more, with a finite total above 0.")
    return w

"""The weighted rows that a tree is grown on, and the settings for splitting them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms.checks import (
    CannotFit,
    as_categorical,
    as_classes,
    as_inputs,
    as_numbers,
    require_integer,
)
from algorithms.tree.impurity import IMPURITY, Criterion
from algorithms.tree.level import Level
from algorithms.types import Bools, Floats, Ints, Labels

KEY_BITS = 63


@dataclass(frozen=True, eq=False)
class Columns:
    """The columns of X, ranked once for every node and every tree that is grown on them."""

    X: Floats

    @cached_property
    def values(self) -> Floats:
        """One column after another."""
        return self.X.T.ravel()

    @cached_property
    def _ranks(self) -> NDArray[np.int64]:
        """Of each of `values` in its column. Equal values have one rank."""
        return np.concatenate([np.unique(x, return_inverse=True)[1] for x in self.X.T], dtype="i8")

    def at(self, level: Level, columns: Ints) -> Floats:
        """Each of the level's rows' value in its own node's column."""
        places: Ints = level.per_row(columns * len(self.X)) + level.rows
        return self.values.take(places)

    def order(self, level: Level, columns: Ints) -> tuple[Ints, Bools]:
        """For each column, the argsort of the level's rows within their nodes, and which values
        then equal the next. `columns` is (C, nodes), or (C, 1) for the same in every node."""
        N, M = len(self.X), len(level.rows)
        starts = columns * N if columns.shape[1] == 1 else level.per_row(columns * N)
        keys = self._ranks.take(starts + level.rows)
        keys += level.per_row(np.arange(0, len(level) * N, N, dtype=np.int64))
        bits = M.bit_length()
        if (needed := (len(level) * N).bit_length() + bits) > KEY_BITS:
            order = keys.argsort()
            keys = np.take_along_axis(keys, order, axis=1)
        else:  # a sort with the positions in the low bits is several times quicker than an argsort
            keys = keys.astype(np.int32 if needed < 32 else np.int64, copy=False)
            keys <<= bits
            keys |= np.arange(M, dtype=keys.dtype)
            keys.sort()
            order = (keys & (2**bits - 1)).astype(np.intp, copy=False)
            keys >>= bits
        return order, keys[:, 1:] == keys[:, :-1]


@dataclass(frozen=True, eq=False)
class Problem:
    columns: Columns
    classes: Labels
    y: Ints  # positions in `classes`
    weights: Floats
    criterion: Criterion
    min_leaf: int  # in rows, whatever they weigh
    categorical: tuple[int, ...]

    @property
    def X(self) -> Floats:
        return self.columns.X

    @cached_property
    def rows(self) -> Ints:
        """The root's rows. Rows of zero weight are left out."""
        return np.flatnonzero(self.weights)

    @cached_property
    def numeric(self) -> Ints:
        return np.delete(np.arange(self.X.shape[1]), list(self.categorical))

    @cached_property
    def categories(self) -> Ints:
        """(N, categorical columns): each code's position among its column's sorted codes."""
        positions = [np.unique(self.X[:, j], return_inverse=True)[1] for j in self.categorical]
        return np.column_stack(positions)

    def level(self, rows: Ints) -> Level:
        """Of one node."""
        return Level.of(rows, self.weights[rows])

    def counts(self, rows: Ints) -> Floats:
        """The weight of each class among these rows."""
        return np.asarray(np.bincount(self.y[rows], self.weights[rows], len(self.classes)), float)

    def table(self, rows: Ints, group: Ints, groups: int) -> Floats:
        """(K, groups): the weight of each class in each group of these rows."""
        K = len(self.classes)
        table = np.bincount(self.y[rows] * groups + group, self.weights[rows], K * groups)
        return np.asarray(table, float).reshape(K, groups)


def make_problem(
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
    require_integer("min_leaf", min_leaf, 1)
    w = np.ones(N) if weights is None else _as_weights(weights, N)
    coded = as_categorical(categorical, D)
    return Problem(Columns(inputs), classes, index, w, criterion, int(min_leaf), coded)


def _as_weights(weights: ArrayLike, rows: int) -> Floats:
    w = as_numbers(weights, "weights")
    if w.shape != (rows,):
        raise CannotFit(f"weights needs one value for each of {rows} points, not shape {w.shape}.")
    if w.min() < 0 or not 0 < sum(w.tolist()) < np.inf:
        raise CannotFit("Weights must be 0 or more, with a finite total above 0.")
    return w

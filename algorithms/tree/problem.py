"""The weighted rows that a tree is grown on, and the settings for splitting them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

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
from algorithms.types import Bools, Floats, Ints, Labels


@dataclass(frozen=True, eq=False)
class Columns:
    """The columns of X, ranked once for every node and every tree that is grown on them."""

    X: Floats

    @cached_property
    def _keys(self) -> tuple[NDArray[Any], int]:
        """(D, N): each value's rank in its column, above low bits that can hold a row's number."""
        bits = len(self.X).bit_length()
        ranks = [np.unique(x, return_inverse=True)[1] for x in self.X.T]
        keys = (np.array(ranks, dtype=np.int64) << bits).astype(
            np.uint32 if bits <= 16 else np.uint64
        )
        return keys, 2**bits - 1

    def order(self, rows: Ints, columns: Ints) -> tuple[Ints, Bools]:
        """For each column, the argsort of these rows, and which values then equal the next.

        Sorting small integers is several times quicker than an argsort of floats.
        """
        all_keys, low_bits = self._keys
        if len(rows) / len(self.X) < len(columns) / len(all_keys):  # the smaller selection first
            keys = all_keys.take(rows, axis=1).take(columns, axis=0)
        else:
            keys = all_keys.take(columns, axis=0).take(rows, axis=1)
        keys |= np.arange(len(rows), dtype=keys.dtype)
        keys.sort()
        return (keys & low_bits).astype(np.intp), keys[:, 1:] ^ keys[:, :-1] <= low_bits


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

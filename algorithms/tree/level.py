"""All the nodes at one depth, with their rows end to end in one array.

A NumPy call on a small node costs far more than its arithmetic. So trees are grown a level at a
time, and each call serves every node of the level, in one tree or in many.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class Level:
    rows: Ints  # of X: the first node's, then the second's, …
    weights: Floats  # of each of those
    sizes: Ints  # how many of them each node has, at least 1
    starts: Ints  # where each node's begin

    @staticmethod
    def of(rows: Ints, weights: Floats, sizes: Ints | None = None) -> "Level":
        """With no `sizes`, the rows are one node."""
        sizes = np.array([len(rows)]) if sizes is None else sizes
        return Level(rows, weights, sizes, sizes.cumsum() - sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    def __iter__(self) -> Iterator[Ints]:
        """Each node's rows."""
        return iter([self.rows[a:b] for a, b in pairwise([*self.starts.tolist(), len(self.rows)])])

    def per_row(self, values: NDArray[Any]) -> NDArray[Any]:
        """Along the last axis, from a value for each node to one for each row."""
        return values.repeat(self.sizes, axis=-1)

    def sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """Along the last axis, from a value for each row to the sum in each node."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def shares(self) -> Floats:
        """Each row's share of its node's weight."""
        return np.asarray(self.weights / self.per_row(self.sums(self.weights)))

    def counts(self, y: Ints, K: int) -> Floats:
        """(nodes, K): the weight of each class in each node."""
        cells = self.per_row(np.arange(0, K * len(self), K)) + y.take(self.rows)
        return np.asarray(np.bincount(cells, self.weights, K * len(self)), float).reshape(-1, K)

    def only(self, nodes: NDArray[np.bool_]) -> "Level":
        kept = self.per_row(nodes)
        return Level.of(self.rows[kept], self.weights[kept], self.sizes[nodes])

    def children(self, branches: Ints, branch: Ints | NDArray[np.bool_]) -> "Level":
        """The next level, from each node's number of `branches`, 0 for a leaf, and each row's."""
        ends = branches.cumsum()
        count = int(ends[-1])
        child = self.per_row(np.where(branches, ends - branches, count)) + branch
        sizes = np.bincount(child)[:count]
        # A stable sort of 8 or 16 bits is a radix sort. The leaves' rows go last, and are dropped.
        order = child.astype(np.min_scalar_type(count)).argsort(kind="stable")[: sizes.sum()]
        return Level.of(self.rows.take(order), self.weights.take(order), sizes)

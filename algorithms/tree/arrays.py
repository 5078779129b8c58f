"""Trees of thresholds, held in arrays. A forest has too many nodes for an object each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.tree.cuts import Cuts
from algorithms.types import Bools, Floats, Ints

BLOCK = 1 << 14  # walks from a root to a leaf that are made together


@dataclass(frozen=True, eq=False)
class TreeArrays:
    """Trees that grew together. Their nodes are numbered level by level, so the roots are first."""

    widths: tuple[int, ...]  # the number of nodes at each depth
    columns: Ints
    thresholds: Floats  # ∞ at a leaf
    left: Ints  # the right child comes next; a leaf names itself

    @staticmethod
    def of(levels: Sequence[Cuts]) -> "TreeArrays":
        widths = tuple(len(cuts.columns) for cuts in levels)
        columns = np.concatenate([cuts.columns for cuts in levels])
        thresholds = np.concatenate([cuts.thresholds for cuts in levels])
        splits = thresholds < np.inf
        left = np.where(splits, widths[0] + 2 * splits.cumsum() - 2, np.arange(len(splits)))
        return TreeArrays(widths, columns, thresholds, left)

    def __len__(self) -> int:
        return self.widths[0]

    @property
    def is_leaf(self) -> Bools:
        return np.isinf(self.thresholds)

    @property
    def depths(self) -> Ints:
        return np.arange(len(self.widths)).repeat(self.widths)

    def destinations(self, X: Floats, trees: int = 1) -> Ints:
        """(trees, N): the leaf that each row of X reaches in each of the first trees."""
        leaves = np.empty((trees, len(X)), np.intp)
        step = 1 + BLOCK // trees
        for start in range(0, len(X), step):
            leaves[:, start : start + step] = self._walk(X[start : start + step], trees)
        return leaves

    def _walk(self, X: Floats, trees: int) -> Ints:
        values, N = X.T.ravel(), len(X)
        column_starts = self.columns * N
        leaves = node = np.arange(trees).repeat(N)
        walking = np.arange(trees * N)
        row = walking - N * node
        for depth in range(1, len(self.widths)):
            on_right = values.take(column_starts.take(node) + row) > self.thresholds.take(node)
            node = self.left.take(node) + on_right
            if depth % 3 == 0:  # now and then, drop the walks that have ended
                leaves[walking] = node
                (going,) = (self.thresholds.take(node) < np.inf).nonzero()
                node, row, walking = node.take(going), row.take(going), walking.take(going)
        leaves[walking] = node
        return leaves.reshape(trees, N)

    def _splits_by_level(self) -> Iterator[tuple[Ints, Ints]]:
        """The nodes that split, and their left children."""
        splits = np.flatnonzero(~self.is_leaf)
        for parents in np.split(splits, splits.searchsorted(np.cumsum(self.widths[:-2]))):
            yield parents, self.left[parents]

    def roots(self) -> Ints:
        """The tree that each node is in."""
        root = np.arange(len(self.left))
        for parents, left in self._splits_by_level():
            root[left] = root[left + 1] = root[parents]
        return root

    def boxes(self, D: int) -> Floats:
        """(nodes, 2, D): each node's region, lower < x ≤ upper. An open side is infinite."""
        box = np.full((len(self.left), 2, D), [[-np.inf], [np.inf]])
        for parents, left in self._splits_by_level():
            box[left] = box[left + 1] = box[parents]
            column = self.columns[parents]
            box[left, 1, column] = box[left + 1, 0, column] = self.thresholds[parents]
        return box

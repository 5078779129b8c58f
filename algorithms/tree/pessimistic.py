"""C4.5's pruning, which needs no held-out rows.

A leaf that gets E of its N training rows wrong is given a pessimistic error rate, U_CF(E, N): the
rate at which E mistakes or fewer would have only the chance CF, the confidence factor. From the
leaves up, a split is undone if the node as one leaf is predicted to make no more errors, N · U,
than the leaves that remain below it. A smaller CF is more pessimistic about small leaves.

This is subtree replacement. Quinlan's program may also raise a branch into its parent's place.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, require_non_negative
from algorithms.tree.impurity import TIE
from algorithms.tree.model import Node, Tree
from algorithms.types import Floats

# Upper tails of the standard normal. C4.5 interpolates between these points, so its z at 25% is
# 0.6925 and not 0.6745, and its published estimates follow from that.
TAILS = (0, 0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.4, 1)
DEVIATES = (4, 3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0)


def pessimistic_error(E: ArrayLike, N: ArrayLike, confidence: float = 0.25) -> Floats:
    """U_CF(E, N), for whole numbers E < N. With no mistakes it solves (1 − U)ᴺ = CF. Otherwise it
    is the normal approximation's upper limit, with half a mistake added for continuity."""
    require_non_negative(confidence=confidence)
    if not 0 < confidence < 1:
        raise CannotFit(f"confidence must be above 0 and below 1, not {confidence!r}.")
    E, N = np.asarray(E, dtype=np.float64), np.asarray(N, dtype=np.float64)
    z = np.interp(confidence, TAILS, DEVIATES)
    f = (E + 0.5) / N
    upper = (f + z**2 / (2 * N) + z * np.sqrt(f * (1 - f) / N + (z / (2 * N)) ** 2)) / (
        1 + z**2 / N
    )
    return np.asarray(np.where(E == 0, 1 - confidence ** (1 / N), upper))


@dataclass(frozen=True, eq=False)
class PessimisticPruning:
    """The pruned tree, and by node number the predicted errors that decided it."""

    tree: Tree
    as_leaf: Mapping[int, float] = field(repr=False)  # N · U
    as_subtree: Mapping[int, float] = field(repr=False)  # of a split, once pruned below

    @property
    def predicted_errors(self) -> float:
        return sum(self.as_leaf[leaf.number] for leaf in self.tree.leaves)


def prune_pessimistically(tree: Tree, confidence: float = 0.25) -> PessimisticPruning:
    counts = np.array([node.counts for node in tree.nodes.values()])
    N = counts.sum(axis=1)
    predicted = N * pessimistic_error(N - counts.max(axis=1), N, confidence)
    as_leaf = dict(zip(tree.nodes, predicted.tolist(), strict=True))

    as_subtree: dict[int, float] = {}
    least: dict[int, float] = dict(as_leaf)
    for node in reversed(tree.splits):  # children before parents
        as_subtree[node.number] = sum(least[child] for child in node.children)
        least[node.number] = min(as_leaf[node.number], as_subtree[node.number])

    def stays_split(node: Node) -> bool:
        return bool(as_subtree[node.number] < as_leaf[node.number] - TIE)

    return PessimisticPruning(tree.keeping(stays_split), as_leaf, as_subtree)

"""CART's cost-complexity pruning: the smallest subtree T that minimises R(T) + α · leaves(T).

R(T) = Σ over the leaves of (share of the training weight) × impurity. As α rises, the weakest link
is pruned: the node whose splits lower R least for each leaf that they add.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import require_non_negative
from algorithms.tree.errors import staged_errors
from algorithms.tree.impurity import TIE, first_best
from algorithms.tree.model import Tree
from algorithms.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class Pruning:
    """The nested subtrees. Number k is the best for alphas[k] ≤ α < alphas[k + 1]."""

    tree: Tree
    alphas: Floats  # rising from 0; the last leaves only the root
    leaves: Ints
    costs: Floats  # R(T)
    pruned_at: Floats  # the α that prunes each of `tree.splits`

    @property
    def geometric_means(self) -> Floats:
        """The geometric mean of each subtree's range of α, which represents it as in CART."""
        return np.append(np.sqrt(self.alphas[:-1] * self.alphas[1:]), np.inf)

    def at(self, alpha: float) -> Tree:
        require_non_negative(alpha=alpha)
        stays = dict(zip(self.tree.splits, self.pruned_at > alpha + TIE, strict=True))
        return self.tree.keeping(lambda node: bool(stays[node]))

    def errors(self, X: ArrayLike, y: ArrayLike, alphas: Floats | None = None) -> Floats:
        """The share of mistakes of each subtree in the sequence, or of the best for each α."""
        alphas = self.alphas if alphas is None else alphas
        return staged_errors(self.tree, X, y, -self.pruned_at, -(alphas + TIE))


def prune(tree: Tree) -> Pruning:
    total = tree.root.counts.sum()
    R = {n: node.counts.sum() / total * tree.impurity(node) for n, node in tree.nodes.items()}

    # By node number: how far all the splits from there down lower R, and the leaves they add.
    saving, added = np.zeros(max(tree.nodes) + 1), np.zeros(max(tree.nodes) + 1)
    for node in reversed(tree.splits):
        saving[node.number] = R[node.number] + sum(saving[c] - R[c] for c in node.children)
        added[node.number] = sum(added[c] + 1 for c in node.children) - 1

    pruned_at = np.where(added > 0, np.inf, 0.0)
    alpha = 0.0
    sequence = {alpha: (added[0] + 1, R[0] - saving[0])}
    while added[0] > 0:
        internal = np.flatnonzero(pruned_at == np.inf)
        effective_alpha = saving[internal] / added[internal]
        weakest = tree.nodes[int(internal[effective_alpha.argmin()])]
        if effective_alpha.min() > alpha + TIE:  # tied links are pruned together
            alpha = float(effective_alpha.min())
        pruned = [node.number for node in tree.below(weakest)]
        pruned_at[pruned] = np.minimum(pruned_at[pruned], alpha)
        ancestors = [weakest.number]
        while parent := tree.parents.get(ancestors[-1]):
            ancestors.append(parent.number)
        saving[ancestors] -= saving[weakest.number]
        added[ancestors] -= added[weakest.number]
        sequence[alpha] = (added[0] + 1, R[0] - saving[0])

    leaves, costs = np.array(list(sequence.values())).T
    return Pruning(
        tree,
        alphas=np.array(list(sequence)),
        leaves=leaves.astype(np.intp),
        costs=np.maximum(costs, 0),
        pruned_at=pruned_at[[node.number for node in tree.splits]],
    )


def fold_errors(pruning: Pruning, fold_tree: Tree, X: ArrayLike, y: ArrayLike) -> Floats:
    """Each subtree's error on one fold, X and y. `fold_tree` was grown without those rows.

    It has different subtrees, so it is pruned at the α that represents each of `pruning`'s.
    """
    return prune(fold_tree).errors(X, y, pruning.geometric_means)


def best_subtree(errors: Floats) -> int:
    """Which subtree has the lowest error; of several that tie, the smallest."""
    return len(errors) - 1 - first_best(-errors[::-1])

"""CART's cost-complexity pruning: the smallest subtree T that minimises R(T) + α · leaves(T).

R(T) = Σ over the leaves of (share of the training weight) × impurity. As α rises, the weakest link
gives way: the node whose splits lower R least for each leaf that they add.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_classes, require_non_negative
from algorithms.tree.errors import staged_errors
from algorithms.tree.growth import grow_tree
from algorithms.tree.impurity import TIE, first_best
from algorithms.tree.model import Tree
from algorithms.tree.problem import Problem
from algorithms.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class Pruning:
    """The nested subtrees. Number k is the best for alphas[k] ≤ α < alphas[k + 1]."""

    tree: Tree
    alphas: Floats  # rising from 0; the last leaves only the root
    leaves: Ints
    costs: Floats  # R(T)
    undone_at: Floats  # the α that undoes each of `tree.splits`

    def at(self, alpha: float) -> Tree:
        require_non_negative(alpha=alpha)
        stays = dict(zip(self.tree.splits, self.undone_at > alpha + TIE, strict=True))
        return self.tree.keeping(lambda node: bool(stays[node]))

    def errors(self, X: ArrayLike, y: ArrayLike, alphas: Floats | None = None) -> Floats:
        """The share of mistakes of each subtree in the sequence, or of the best for each α."""
        alphas = self.alphas if alphas is None else alphas
        return staged_errors(self.tree, X, y, -self.undone_at, -(alphas + TIE))


def prune(tree: Tree) -> Pruning:
    total = tree.root.counts.sum()
    R = {n: node.counts.sum() / total * tree.impurity(node) for n, node in tree.nodes.items()}

    # By node number: how far all the splits from there down lower R, and the leaves they add.
    saving, added = np.zeros(max(tree.nodes) + 1), np.zeros(max(tree.nodes) + 1)
    for node in reversed(tree.splits):
        saving[node.number] = R[node.number] + sum(saving[c] - R[c] for c in node.children)
        added[node.number] = sum(added[c] + 1 for c in node.children) - 1

    undone_at = np.where(added > 0, np.inf, 0.0)
    alpha = 0.0
    sequence = {alpha: (added[0] + 1, R[0] - saving[0])}
    while added[0] > 0:
        standing = np.flatnonzero(undone_at == np.inf)
        strength = saving[standing] / added[standing]
        weakest = tree.nodes[int(standing[strength.argmin()])]
        if strength.min() > alpha + TIE:  # links that tie give way together
            alpha = float(strength.min())
        undone = [node.number for node in tree.below(weakest)]
        undone_at[undone] = np.minimum(undone_at[undone], alpha)
        lineage = [weakest.number]
        while parent := tree.parents.get(lineage[-1]):
            lineage.append(parent.number)
        saving[lineage] -= saving[weakest.number]
        added[lineage] -= added[weakest.number]
        sequence[alpha] = (added[0] + 1, R[0] - saving[0])

    leaves, costs = np.array(list(sequence.values())).T
    return Pruning(
        tree,
        alphas=np.array(list(sequence)),
        leaves=leaves.astype(np.intp),
        costs=np.maximum(costs, 0),
        undone_at=undone_at[[node.number for node in tree.splits]],
    )


@dataclass(frozen=True, eq=False)
class Validation:
    """The cross-validated error of each subtree in a pruning sequence."""

    errors: Floats  # (folds, subtrees)

    @property
    def mean(self) -> Floats:
        mean: Floats = self.errors.mean(axis=0)
        return mean

    @property
    def standard_error(self) -> Floats:
        variance: Floats = self.errors.var(axis=0, ddof=1)
        return np.sqrt(variance / len(self.errors))

    @property
    def best(self) -> int:
        """The subtree with the lowest mean error; of several that tie, the smallest."""
        return len(self.mean) - 1 - first_best(-self.mean[::-1])


def cross_validate_pruning(
    problem: Problem, alphas: Floats, folds: ArrayLike, max_depth: int | None = None
) -> Validation:
    """Grow and prune a tree without each fold, and test it there. `folds` gives each row's fold.

    As in CART, a subtree is tried at the geometric middle of its range of α. Each held-out row
    counts once, whatever it weighs.
    """
    names, fold = as_classes(folds, len(problem.y))
    if len(np.unique(fold[problem.rows])) < 2:
        raise CannotFit("Cross-validation needs two folds or more: one to test, the rest to train.")
    middles = np.append(np.sqrt(alphas[:-1] * alphas[1:]), np.inf)
    errors = []
    for k in range(len(names)):
        held_out = fold == k
        tree = grow_tree(replace(problem, weights=problem.weights * ~held_out), max_depth)
        X, y = problem.X[held_out], problem.classes[problem.y[held_out]]
        errors.append(prune(tree).errors(X, y, middles))
    return Validation(np.array(errors))

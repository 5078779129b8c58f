"""The weak classifiers h(x) = ±1 that boosting votes on, and the learners that find them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from algorithms.tree import Threshold, Tree, grow_tree, make_problem
from algorithms.tree.impurity import first_best
from algorithms.tree.questions import midpoints
from algorithms.types import Floats


class Patch(NamedTuple):
    """A rectangle in the first two columns, (left, right] × (bottom, top], with one vote on it."""

    vote: float
    left: float = -math.inf
    right: float = math.inf
    bottom: float = -math.inf
    top: float = math.inf


@dataclass(frozen=True)
class Stump:
    """`left` where x ≤ θ, and −`left` beyond. With no question, `left` everywhere."""

    question: Threshold | None
    left: float

    @property
    def questions(self) -> tuple[Threshold, ...]:
        return () if self.question is None else (self.question,)

    def sign(self, X: Floats) -> Floats:
        if self.question is None:
            return np.full(len(X), self.left)
        on_left = X[:, self.question.column] <= self.question.threshold
        return on_left * (2 * self.left) - self.left

    def patches(self, alpha: float) -> list[Patch]:
        """α h(x) for a model of two columns."""
        if self.question is None:
            return [Patch(alpha * self.left)]
        vote, cut = alpha * self.left, self.question.threshold
        if self.question.column == 0:
            return [Patch(vote, right=cut), Patch(-vote, left=cut)]
        return [Patch(vote, top=cut), Patch(-vote, bottom=cut)]


@dataclass(frozen=True, eq=False)
class WeakTree:
    """A tree whose classes are −1 and +1."""

    tree: Tree

    @property
    def questions(self) -> tuple[Threshold, ...]:
        return tuple(n.question for n in self.tree.splits if isinstance(n.question, Threshold))

    def sign(self, X: Floats) -> Floats:
        return self.tree.predict(X)

    def patches(self, alpha: float) -> list[Patch]:
        found = []
        for leaf in self.tree.leaves:
            box = self.tree.boxes[leaf.number]
            vote = alpha * self.tree.classes[leaf.majority]
            found.append(Patch(vote, box.lower[0], box.upper[0], box.lower[1], box.upper[1]))
        return found


Rule = Stump | WeakTree
Learner = Callable[[Floats], Rule]


def stump_learner(X: Floats, t: Floats) -> Learner:
    """From weights D to the stump with the least weight of mistakes.

    That stump has the largest |edge|, where edge = Σ Dₙ tₙ h(xₙ) = 1 − 2ε. The columns are sorted
    once, and then one running sum gives the edge of every cut. Ties go to the constant stump, then
    the first column, then the lowest threshold.
    """
    order = np.argsort(X.T, axis=1)
    x = np.take_along_axis(X.T, order, axis=1)
    columns, positions = np.nonzero(x[:, :-1] < x[:, 1:])
    # The constant stump comes first, as a cut with every point on its left.
    cuts = np.append(len(X) - 1, columns * len(X) + positions)

    def best_stump(D: Floats) -> Stump:
        on_left = (D * t).take(order).cumsum(axis=1).take(cuts)
        edges = 2 * on_left - on_left[0]
        best = first_best(np.abs(edges))
        left = 1.0 if edges[best] > 0 else -1.0
        if best == 0:
            return Stump(None, left)
        j, n = divmod(int(cuts[best]), len(X))
        return Stump(Threshold(j, float(midpoints(x[j, n], x[j, n + 1]))), left)

    return best_stump


def tree_learner(X: Floats, t: Floats, depth: int) -> Learner:
    """From weights D to a tree of this depth, grown by weighted Gini."""
    problem = make_problem(X, t)
    return lambda D: WeakTree(grow_tree(replace(problem, weights=D), depth))

"""The best way to part the rows of a node by a column of categories."""

import numpy as np

from algorithms.tree.impurity import either_side, first_best, split_scores
from algorithms.tree.problem import Problem
from algorithms.tree.questions import Groups
from algorithms.types import Bools, Floats, Ints

# M categories part in two in 2^(M−1) − 1 ways: 2,047 for twelve.
MOST_FOR_EVERY_SUBSET = 12


def best_groups(problem: Problem, rows: Ints, column: int) -> Groups | None:
    """CART's best two groups under Gini, or else C4.5's branch for each value, if allowed."""
    codes, category, sizes = np.unique(
        problem.X[rows, column], return_inverse=True, return_counts=True
    )
    if len(codes) < 2:
        return None
    if problem.criterion != "gini":
        # C4.5 asks only that two of the branches be large enough.
        if np.count_nonzero(sizes >= problem.min_leaf) < 2:
            return None
        return Groups(column, tuple((code,) for code in codes.tolist()))

    table = problem.table(rows, category, len(codes))
    table = table[table.any(axis=1)]
    search = _every_subset if len(codes) <= MOST_FOR_EVERY_SUBSET else _ranked_subsets
    gain, chosen = search(table, sizes, problem.min_leaf)
    if gain == -np.inf:
        return None
    left = chosen == chosen[0]
    return Groups(column, (tuple(codes[left].tolist()), tuple(codes[~left].tolist())))


def _every_subset(table: Floats, sizes: Ints, min_leaf: int) -> tuple[float, Bools]:
    """Count in binary, a digit a category. The last stays out, since sides can be swapped."""
    M = len(sizes)
    subsets = (np.arange(1, 2 ** (M - 1)) >> np.arange(M)[:, None]) % 2 == 1
    branches = np.stack([table @ subsets, table @ ~subsets], axis=1)
    gains = split_scores(table.sum(axis=1), branches, "gini")
    gains[np.minimum(sizes @ subsets, sizes @ ~subsets) < min_leaf] = -np.inf
    best = first_best(gains)
    return float(gains[best]), subsets[:, best]


def _ranked_subsets(table: Floats, sizes: Ints, min_leaf: int) -> tuple[float, Bools]:
    """Rank the categories by their share of one class, and cut the ranking; so for each class.

    With two classes and min_leaf = 1 the best subset is among these (Breiman's theorem).
    Otherwise it may not be.
    """
    rankings = np.argsort(table / table.sum(axis=0), axis=1, kind="stable")
    found = []
    for ranking in sorted(rankings.tolist()):  # so that no tie hangs on the classes' names
        gains = split_scores(table.sum(axis=1), either_side(table[:, ranking]), "gini")
        on_left = sizes[ranking].cumsum()[:-1]
        gains[np.minimum(on_left, sizes.sum() - on_left) < min_leaf] = -np.inf
        cut = first_best(gains)
        found.append((float(gains[cut]), np.argsort(ranking) <= cut))
    return found[first_best(np.array([gain for gain, _ in found]))]

"""The best way to split the rows of a node by a column of categories."""

from functools import cache

import numpy as np

from algorithms.tree.impurity import first_best, gini_gains, split_scores
from algorithms.tree.problem import Problem
from algorithms.tree.questions import Groups
from algorithms.types import Floats, Ints

# M categories split in two in 2^(M−1) − 1 ways: 2,047 for twelve.
MAX_FOR_EVERY_SUBSET = 12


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
    if len(codes) <= MAX_FOR_EVERY_SUBSET:
        gains = _subset_gains(table, sizes, problem.min_leaf)
        chosen = _subsets(len(codes))[:, first_best(gains)] == 1
    else:
        rankings = np.array(sorted(_rankings(table).tolist()))  # ties ignore the class order
        gains = _ranking_gains(table, sizes, problem.min_leaf, rankings)
        best, cut = divmod(first_best(gains), len(codes) - 1)
        chosen = rankings[best].argsort() <= cut
    if gains.max() == -np.inf:
        return None
    left = chosen == chosen[0]
    return Groups(column, (tuple(codes[left].tolist()), tuple(codes[~left].tolist())))


def category_scores(problem: Problem, rows: Ints) -> Floats:
    """The score of `best_groups` on each categorical column, or −∞, for all columns at once."""
    present = problem.counts(rows) > 0
    codes = problem.categories[rows]
    C, M = codes.shape[1], int(codes.max()) + 1
    cell = codes + M * np.arange(C)
    sizes = np.bincount(cell.ravel(), minlength=C * M).reshape(C, M)
    tables = problem.table(rows.repeat(C), cell.ravel(), C * M)[present].reshape(-1, C, M)

    scores = np.full(C, -np.inf)
    values = np.count_nonzero(sizes, axis=1)
    for count in set(values.tolist()) - {1}:  # columns with equally many values go together
        same_count = values == count
        seen = (sizes > 0) & same_count[:, None]
        table, size = (
            tables[:, seen].reshape(len(tables), -1, count),
            sizes[seen].reshape(-1, count),
        )
        scores[same_count] = _best_scores(problem, table, size)
    return scores


def _best_scores(problem: Problem, table: Floats, sizes: Ints) -> Floats:
    """For `table[class, column, category]`, each column's best score."""
    if problem.criterion != "gini":
        scores = split_scores(table[:, 0].sum(axis=1), table.mT, problem.criterion)
        return np.where((sizes >= problem.min_leaf).sum(axis=1) >= 2, scores, -np.inf)
    if sizes.shape[1] <= MAX_FOR_EVERY_SUBSET:
        return np.asarray(_subset_gains(table, sizes, problem.min_leaf).max(axis=1))
    gains = _ranking_gains(table, sizes, problem.min_leaf, _rankings(table))
    return np.asarray(gains.max(axis=(0, 2)))


@cache
def _subsets(M: int) -> Floats:
    """Count in binary, a digit a category. The last stays out, since sides can be swapped."""
    return np.asarray((np.arange(1, 2 ** (M - 1)) >> np.arange(M)[:, None]) % 2, dtype=float)


def _subset_gains(table: Floats, sizes: Ints, min_leaf: int) -> Floats:
    """[…, subset]: the gain of every subset of the categories of `table[class, …, category]`."""
    subsets = _subsets(sizes.shape[-1])
    table = _as_shares(table)
    gains = gini_gains(_excess(table) @ subsets, table.sum(axis=0) @ subsets)
    return gains if min_leaf == 1 else _allowed(gains, sizes @ subsets, sizes, min_leaf)


def _rankings(table: Floats) -> Ints:
    """The categories ranked by their share of a class, for each class.

    With two classes and min_leaf = 1 the best subset is a cut of a ranking (Breiman's theorem).
    Otherwise it may not be.
    """
    return np.argsort(table / table.sum(axis=0), axis=-1, kind="stable")


def _ranking_gains(table: Floats, sizes: Ints, min_leaf: int, rankings: Ints) -> Floats:
    """[ranking, …, cut]: the gain of each cut of each ranking."""
    table = _as_shares(table)
    cells = rankings[..., :-1] + np.arange(sizes.size).reshape(sizes.shape)[..., :1]
    left_excess = _excess(table).reshape(len(table), -1).take(cells, axis=1).cumsum(axis=-1)
    gains = gini_gains(left_excess, table.sum(axis=0).take(cells).cumsum(axis=-1))
    return _allowed(gains, sizes.take(cells).cumsum(axis=-1), sizes, min_leaf)


def _as_shares(table: Floats) -> Floats:
    return np.asarray(table / table.sum(axis=(0, -1), keepdims=True))


def _excess(table: Floats) -> Floats:
    """Each class's share in each category, less what the node's proportions would give it."""
    return np.asarray(table - table.sum(axis=-1, keepdims=True) * table.sum(axis=0))


def _allowed(gains: Floats, on_left: Floats | Ints, sizes: Ints, min_leaf: int) -> Floats:
    smaller = np.minimum(on_left, sizes.sum(axis=-1, keepdims=True) - on_left)
    return np.where(smaller < min_leaf, -np.inf, gains)

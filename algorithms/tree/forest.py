"""A random forest: the majority vote of trees that differ by chance.

Each tree grows on a bootstrap sample, N rows drawn from the N with replacement, and each of its
splits chooses among a few features, drawn afresh. With every feature on offer, this is bagging.

A sample misses about 1/e of the rows, which are then out of bag. The vote of the trees that never
saw a row tests the forest on it, with no rows held out.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_groups, as_inputs, require_integer
from algorithms.tree.problem import Problem, make_problem
from algorithms.tree.random_trees import (
    RandomTrees,
    batch_size,
    bootstrap_counts,
    grow_random_trees,
)
from algorithms.types import Floats, Ints, Labels

Features = int | Literal["sqrt"] | None
NO_VOTE = -1


@dataclass(frozen=True, eq=False)
class Forest:
    """The vote of the first `trees` trees. A tied vote goes to the first class."""

    problem: Problem = field(repr=False)
    batches: tuple[RandomTrees, ...] = field(repr=False)
    trees: int

    @property
    def classes(self) -> Labels:
        return self.problem.classes

    @property
    def drawn(self) -> Ints:
        """(trees, N): how many times each tree's bootstrap sample drew each training row."""
        return np.vstack([batch.drawn[:count] for batch, count in self.voters()])

    def voters(self) -> Iterator[tuple[RandomTrees, int]]:
        """Each batch, with how many of its trees vote."""
        size = len(self.batches[0].drawn)
        return ((batch, min(size, self.trees - k * size)) for k, batch in enumerate(self.batches))

    def votes(self, X: ArrayLike) -> Ints:
        """(trees, rows): the position in `classes` that each tree votes for."""
        inputs = as_inputs(X, self.problem.X.shape[1])
        return np.vstack([batch.votes(inputs, count) for batch, count in self.voters()])

    def posterior(self, X: ArrayLike) -> Floats:
        """Each class's share of the votes."""
        return tally(self.votes(X), len(self.classes)) / self.trees

    def predict(self, X: ArrayLike) -> Labels:
        return np.asarray(self.classes[self.posterior(X).argmax(axis=1)])

    @cached_property
    def oob_error(self) -> float:
        """On the rows that some tree never saw; NaN if there are none."""
        votes = np.where(self.drawn == 0, self.votes(self.problem.X), NO_VOTE)
        return vote_error(tally(votes, len(self.classes)), self.problem.y)

    def gain_shares(self) -> Floats:
        """Each column's share of the impurity that the trees' splits remove."""
        gains = np.zeros(self.problem.X.shape[1])
        for batch, count in self.voters():
            np.add.at(gains, batch.nodes.columns, batch.gains * (batch.nodes.roots() < count))
        return gains / (gains.sum() or 1)


def tally(votes: Ints, K: int) -> Ints:
    """(rows, K): how many of `votes[tree, row]` each class has."""
    return np.column_stack([(votes == k).sum(axis=0, dtype=np.int32) for k in range(K)])


def vote_error(counts: Ints, y: Ints) -> float:
    """The share of mistakes among the rows that got a vote."""
    wrong = (counts.argmax(axis=1) != y)[counts.any(axis=1)]
    return float(wrong.mean()) if len(wrong) else math.nan


def tree_correlation(votes: Ints, y: Ints) -> float:
    """The mean, over pairs of trees, of the correlation between their mistakes on these rows.

    A tree that is always right, or always wrong, has no correlation and is left out.
    """
    wrong = (votes != y).astype(np.float64)
    wrong = wrong[np.ptp(wrong, axis=1) > 0]
    if (B := len(wrong)) < 2:
        return math.nan
    z = (wrong - wrong.mean(axis=1, keepdims=True)) / wrong.std(axis=1, keepdims=True)
    return float((np.mean(z.sum(axis=0) ** 2) - B) / (B * (B - 1)))  # the sum of B has B + Σρ


def forest_steps(
    X: ArrayLike,
    y: ArrayLike,
    rng: np.random.RandomState,
    *,
    features: Features = "sqrt",
    max_depth: int | None = None,
    groups: ArrayLike | None = None,
) -> Iterator[Forest]:
    """The forest after each tree, without end."""
    problem = make_problem(X, y)
    if max_depth is not None:
        require_integer("max_depth", max_depth, 0)
    N, D = problem.X.shape
    group = np.arange(N) if groups is None else as_groups(groups, N)
    return add_trees(problem, group, features_per_split(features, D), max_depth, rng)


def add_trees(
    problem: Problem, group: Ints, features: int, max_depth: int | None, rng: np.random.RandomState
) -> Iterator[Forest]:
    batches: tuple[RandomTrees, ...] = ()
    trees = 0
    while True:
        # The trees are independent, so several can grow at once, which is quicker.
        drawn = bootstrap_counts(group, batch_size(problem, features), rng)
        batches += (grow_random_trees(problem, drawn, features, max_depth, rng),)
        for _ in drawn:
            trees += 1
            yield Forest(problem, batches, trees)


def features_per_split(features: Features, D: int) -> int:
    if features is None:
        return D
    if isinstance(features, str) and features == "sqrt":
        return math.isqrt(D)
    if isinstance(features, bool) or not isinstance(features, int | np.integer):
        raise CannotFit(f'features must be "sqrt", None or a whole number, not {features!r}.')
    if not 1 <= features <= D:
        raise CannotFit(f"features must lie between 1 and the {D} columns of X, not {features}.")
    return int(features)


def fit_forest(
    X: ArrayLike,
    y: ArrayLike,
    trees: int,
    rng: np.random.RandomState,
    *,
    features: Features = "sqrt",
    max_depth: int | None = None,
    groups: ArrayLike | None = None,
) -> Forest:
    """Each split chooses among `features` columns: ⌊√D⌋, a given number, or with None, all.

    Rows with the same value in `groups`, such as copies of one row, are drawn together. Otherwise
    a tree that saw one copy would vote on another as if it were new.
    """
    require_integer("trees", trees, 1)
    steps = forest_steps(X, y, rng, features=features, max_depth=max_depth, groups=groups)
    return next(islice(steps, trees - 1, None))

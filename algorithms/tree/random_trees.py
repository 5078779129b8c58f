"""Grow a batch of a forest's trees together, as one level after another."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from algorithms.tree.arrays import TreeArrays
from algorithms.tree.cuts import Cuts, best_cuts, class_scorer
from algorithms.tree.level import Level
from algorithms.tree.problem import Problem
from algorithms.types import Bools, Floats, Ints

MAX_BATCH = 25
BATCH_VALUES = 100_000  # rows × features × classes
SMALL_BATCH = 5  # may hold twice as many: the deep levels of so few trees are nearly empty


@dataclass(frozen=True, eq=False)
class RandomTrees:
    drawn: NDArray[np.int16]  # (trees, N): how many times each tree's sample holds each row
    nodes: TreeArrays
    majority: Ints  # of each node; of classes that tie, the first
    gains: Floats  # of each node: the fall in Gini impurity × its rows

    def votes(self, X: Floats, trees: int) -> Ints:
        return self.majority.take(self.nodes.destinations(X, trees))


def batch_size(problem: Problem, features: int) -> int:
    """It does not depend on how many trees are wanted, so a larger forest only adds trees."""
    values = len(problem.y) * features * len(problem.classes)
    return max(
        1, min(MAX_BATCH, BATCH_VALUES // values), min(SMALL_BATCH, 2 * BATCH_VALUES // values)
    )


def bootstrap_counts(group: Ints, trees: int, rng: np.random.RandomState) -> NDArray[np.int16]:
    """(trees, N): how many times each row's group comes up in G draws from the G groups."""
    G = int(group.max()) + 1
    samples = rng.randint(G, size=(trees, G), dtype=np.int32)
    return np.array([np.bincount(sample, minlength=G)[group] for sample in samples], np.int16)


def grow_random_trees(
    problem: Problem,
    drawn: NDArray[np.int16],
    features: int,
    max_depth: int | None,
    rng: np.random.RandomState,
) -> RandomTrees:
    """A tree for each row of `drawn`. A point that was drawn twice has twice the weight."""
    K, in_bag = len(problem.classes), drawn > 0
    level = Level.of(in_bag.nonzero()[1], drawn[in_bag].astype(float), in_bag.sum(axis=1))
    levels: list[Cuts] = []
    counts = []
    while len(level):
        counts.append(level.counts(problem.y, K))
        may_split = ((counts[-1] > 0).sum(axis=1) > 1) & (len(levels) != max_depth)
        levels.append(_random_cuts(problem, level, may_split, features, rng))
        level = levels[-1].children(problem.columns, level)
    nodes, every_count = TreeArrays.of(levels), np.vstack(counts)
    gains = np.concatenate([cuts.scores for cuts in levels]).clip(0) * every_count.sum(axis=1)
    majority = every_count.argmax(axis=1).astype(np.min_scalar_type(-K))
    return RandomTrees(drawn, nodes, majority, gains)


def _random_cuts(
    problem: Problem, level: Level, may_split: Bools, features: int, rng: np.random.RandomState
) -> Cuts:
    """Each node's best cut on its own draw of features. If all of those are constant there, it
    draws again from the rest."""
    D, K = problem.X.shape[1], len(problem.classes)
    cuts, (waiting,) = Cuts.none(len(level)), may_split.nonzero()
    if features < D:
        columns = rng.random_sample((len(waiting), D)).argsort(axis=1).T
    else:
        columns = np.arange(D).repeat(len(waiting)).reshape(D, -1)
    while columns.size:
        level = level.only(may_split)
        scorer = class_scorer(level, problem.y, K, "gini")
        found = best_cuts(problem.columns, level, columns[:features], scorer, may_split[may_split])
        for whole, part in zip(cuts, found, strict=True):
            whole[waiting] = part
        may_split = ~found.made
        waiting, columns = waiting[may_split], columns[features:, may_split]
    return cuts

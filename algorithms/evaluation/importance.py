"""Which features matter to a model.

Permutation importance is the rise in error when a feature is shuffled. Shuffling a column
among the held-out rows keeps its values, and breaks their relation to the target.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from algorithms.boosting.adaboost import Ensemble
from algorithms.checks import as_inputs, require_column
from algorithms.evaluation.metrics import error_rate
from algorithms.evaluation.validation import Loss
from algorithms.tree import Tree
from algorithms.types import Floats, Labels


def shuffled_error(
    predict: Callable[[Floats], Labels],
    X: ArrayLike,
    y: ArrayLike,
    columns: Sequence[int],
    rng: np.random.RandomState,
    *,
    loss: Loss = error_rate,
) -> float:
    """The error with these columns shuffled together, as a category's indicators must be."""
    shuffled = as_inputs(X)
    for column in columns:
        require_column(column, shuffled.shape[1])
    shuffled[:, columns] = shuffled[:, columns][rng.permutation(len(shuffled))]
    return loss(np.asarray(y), predict(shuffled))


def gain_shares(tree: Tree) -> Floats:
    """Each column's share of the impurity that the tree's splits remove."""
    mass = {n: node.counts.sum() * tree.impurity(node) for n, node in tree.nodes.items()}
    gains = np.zeros(tree.columns)
    for node in tree.splits:
        assert node.question is not None
        gains[node.question.column] += mass[node.number] - sum(mass[n] for n in node.children)
    return gains / (gains.sum() or 1)


def vote_shares(model: Ensemble) -> Floats:
    """Each column's share of the votes. Each α is divided equally among its classifier's splits."""
    votes = np.zeros(model.columns)
    for alpha, rule in zip(model.alphas, model.rules, strict=True):
        for question in rule.questions:
            votes[question.column] += alpha / len(rule.questions)
    return votes / (votes.sum() or 1)

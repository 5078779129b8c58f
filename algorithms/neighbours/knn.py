"""k nearest neighbours: the k training points nearest to x vote on its class.

    P(class c given x) = (neighbours of class c) / k

A tie in distance goes to the earlier row, and a tie in the vote to the nearest of the tied classes.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_classes, as_inputs, require_choice, require_integer
from algorithms.neighbours.search import METRICS, distances, nearest, require_near
from algorithms.neighbours.shortcut import UNKNOWN, certain_winners
from algorithms.solvers.whitening import as_columns, require_safe_range
from algorithms.types import Floats, Ints, Labels

RATIO_ROWS = 200


@dataclass(frozen=True, eq=False)
class KNN:
    classes: Labels
    X: Floats
    labels: Ints  # each training point's position in `classes`
    k: int
    metric: str

    def neighbours(self, X: ArrayLike) -> Ints:
        """The training rows nearest to each x, (M, k), the nearest first."""
        return nearest(require_near(as_inputs(X, self.X.shape[1])), self.X, self.k, self.metric)

    def posterior(self, X: ArrayLike) -> Floats:
        return count_votes(self.labels[self.neighbours(X)], len(self.classes)) / self.k

    def predict(self, X: ArrayLike) -> Labels:
        queries = require_near(as_inputs(X, self.X.shape[1]))
        winners = certain_winners(queries, self.X, self.labels, self.k, self.metric)
        rest = winners == UNKNOWN
        winners[rest] = majority(self.labels[self.neighbours(queries[rest])], len(self.classes))
        return np.asarray(self.classes[winners])


def fit_knn(X: ArrayLike, y: ArrayLike, k: int, *, metric: str = "euclidean") -> KNN:
    """There is nothing to learn: the model is the training set."""
    require_integer("k", k, 1)
    require_choice("metric", metric, METRICS)
    inputs = as_inputs(X)
    require_safe_range(as_columns(inputs))
    classes, labels = as_classes(y, len(inputs))
    if k > len(inputs):
        raise CannotFit(f"k is {k}, and cannot be above the number of points, {len(inputs)}.")
    return KNN(classes, inputs, labels, int(k), metric)


def count_votes(votes: Ints, K: int) -> Ints:
    """From each neighbour's class, (M, k), to each class's votes, (M, K)."""
    M = len(votes)
    return np.bincount((votes + K * np.arange(M)[:, None]).ravel(), minlength=M * K).reshape(M, K)


def majority(votes: Ints, K: int) -> Ints:
    """The class of the nearest neighbour among those whose class has the most votes."""
    rows = np.arange(len(votes))
    support = count_votes(votes, K)[rows[:, None], votes]
    return np.asarray(votes[rows, support.argmax(axis=1)])


def distance_ratio(X: ArrayLike) -> float:
    """A point's distance to its nearest neighbour over that to its farthest, on average.

    It tends to 1 as independent features are added. At most 200 evenly spaced rows are asked.
    """
    inputs = as_inputs(X)
    if len(inputs) < 2:
        raise CannotFit("A point needs another to be its neighbour.")
    asked = inputs[:: -(-len(inputs) // RATIO_ROWS)]
    ordered = np.sort(distances(asked, inputs, "euclidean"), axis=1)
    near, far = ordered[:, 1], ordered[:, -1]  # the first is the point itself
    return float(np.divide(near, far, out=np.ones(len(far)), where=far > 0).mean())

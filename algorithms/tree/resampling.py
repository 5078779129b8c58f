"""The variance of a tree: grow it again on a bootstrap sample, and compare."""

from dataclasses import replace

import numpy as np

from algorithms.tree.model import Tree
from algorithms.tree.problem import Columns, Problem
from algorithms.types import Floats


def resample(problem: Problem, rng: np.random.RandomState) -> Problem:
    """N rows drawn from the N, with replacement."""
    N = len(problem.y)
    drawn = rng.randint(N, size=N)
    columns = Columns(problem.X[drawn])
    return replace(problem, columns=columns, y=problem.y[drawn], weights=problem.weights[drawn])


def disagreement(one: Tree, other: Tree, X: Floats) -> float:
    """The share of the points to which two trees give different classes."""
    return float(np.mean(one.predict(X) != other.predict(X)))

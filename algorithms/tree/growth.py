"""Grow a tree greedily, level by level: each impure node asks the question that is best now.

It does so even when the best gain is 0, since in XOR only the second question helps.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import require_integer
from algorithms.tree.impurity import Criterion
from algorithms.tree.model import Node, Tree
from algorithms.tree.problem import Problem, make_problem
from algorithms.tree.splits import best_question
from algorithms.types import Ints


@dataclass(frozen=True, eq=False)
class Step:
    """One node, split or left as a leaf, and the training rows that decided it."""

    node: Node
    rows: Ints


def grow(problem: Problem, max_depth: int | None = None) -> Iterator[Step]:
    if max_depth is not None:
        require_integer("max_depth", max_depth, 0)
    queue = deque([(0, 0, problem.rows)])
    next_number = 1
    while queue:
        number, depth, rows = queue.popleft()
        counts = problem.counts(rows)
        may_split = np.count_nonzero(counts) > 1 and depth != max_depth
        question = best_question(problem, rows) if may_split else None
        if question is None:
            yield Step(Node(number, depth, counts), rows)
            continue
        children = tuple(range(next_number, next_number + question.branches))
        next_number += question.branches
        yield Step(Node(number, depth, counts, question, children), rows)
        branch = question.answer(problem.X[:, question.column][rows])
        for b, child in enumerate(children):
            queue.append((child, depth + 1, rows[branch == b]))


def grow_tree(problem: Problem, max_depth: int | None = None) -> Tree:
    nodes = {step.node.number: step.node for step in grow(problem, max_depth)}
    return Tree(problem.classes, problem.X.shape[1], problem.criterion, nodes)


def fit_tree(
    X: ArrayLike,
    y: ArrayLike,
    *,
    criterion: Criterion = "gini",
    max_depth: int | None = None,
    min_leaf: int = 1,
    categorical: Iterable[int] = (),
) -> Tree:
    """A classification tree that cuts at midpoints and sends x ≤ θ to the left.

    `categorical` lists the columns that hold category codes. "gini" splits them in two, as CART
    does; "entropy" and "gain_ratio" give each value a branch, as C4.5 does. At least two
    branches of every split hold `min_leaf` rows or more.
    """
    problem = make_problem(X, y, criterion=criterion, min_leaf=min_leaf, categorical=categorical)
    return grow_tree(problem, max_depth)

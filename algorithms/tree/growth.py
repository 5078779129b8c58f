"""Grow a tree greedily, level by level: each impure node asks the question that is best now.

It does so even when the best gain is 0, since in XOR only the second question helps.
"""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import NamedTuple

from numpy.typing import ArrayLike

from algorithms.checks import require_integer
from algorithms.tree.impurity import Criterion
from algorithms.tree.model import Node, Tree
from algorithms.tree.problem import Problem, make_problem
from algorithms.tree.splits import best_questions, next_level
from algorithms.types import Ints


class Step(NamedTuple):
    """One node, split or left as a leaf, and the training rows that decided it."""

    node: Node
    rows: Ints


def grow(problem: Problem, max_depth: int | None = None) -> Iterator[Step]:
    if max_depth is not None:
        require_integer("max_depth", max_depth, 0)
    level = problem.level(problem.rows)  # the nodes at one depth, each with its rows
    depth, numbers, new_numbers = 0, count(0), count(1)
    while level:
        counts = level.counts(problem.y, len(problem.classes))
        may_split = ((counts > 0).sum(axis=1) > 1) & (depth != max_depth)
        questions = best_questions(problem, level, may_split)
        for rows, node_counts, question in zip(level, counts, questions, strict=True):
            children = tuple(islice(new_numbers, question.branches)) if question else ()
            yield Step(Node(next(numbers), depth, node_counts, question, children), rows)
        level, depth = next_level(problem, level, questions), depth + 1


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

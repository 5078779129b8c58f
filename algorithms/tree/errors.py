"""The error of every smaller tree inside a tree, from one pass of the points.

A split changes the prediction only for the points that pass through it. So a subtree's mistakes
are the root's, less those that each of its splits corrects.
"""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_inputs, class_positions
from algorithms.tree.model import Tree
from algorithms.types import Floats, Ints


def errors_by_depth(tree: Tree, X: ArrayLike, y: ArrayLike) -> Floats:
    """The share of mistakes with the tree cut at depth 0, 1, …, `tree.depth`."""
    depths = np.array([node.depth for node in tree.splits], dtype=np.intp)
    return staged_errors(tree, X, y, depths, np.arange(tree.depth + 1))


def staged_errors(
    tree: Tree, X: ArrayLike, y: ArrayLike, ranks: Ints | Floats, limits: Ints | Floats
) -> Floats:
    """For each limit, the error of the subtree made of the splits whose rank is below it."""
    inputs = as_inputs(X, tree.columns)
    truth = class_positions(tree.classes, y, len(inputs))
    corrected = {node.number: 0 for node in tree.splits}
    for node, rows in tree.visits(inputs):
        parent = tree.parents.get(node.number)
        if parent is not None and parent.majority != node.majority:
            here = truth[rows]
            corrected[parent.number] += int(np.count_nonzero(here == node.majority))
            corrected[parent.number] -= int(np.count_nonzero(here == parent.majority))
    order = np.argsort(ranks)
    saved = np.cumsum([0, *np.array(list(corrected.values()))[order]])
    at_root = np.count_nonzero(truth != tree.root.majority)
    errors: Floats = (at_root - saved[np.searchsorted(ranks[order], limits)]) / len(inputs)
    return errors

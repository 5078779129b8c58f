"""Prints a digest of each of several trees and forests. It needs only NumPy and `algorithms`."""

import hashlib
import json

import numpy as np

from algorithms import fit_forest, fit_gradient_boosting, fit_regression_tree, fit_tree
from algorithms.tree import grow_tree, make_problem, resample

rng = np.random.RandomState


def digest(*arrays):
    parts = (np.asarray(array, np.float64).tobytes() for array in arrays)
    return hashlib.sha256(b"".join(parts)).hexdigest()


def of_tree(tree):
    return digest([(node.question.column, node.question.threshold) for node in tree.splits])


def of_forest(forest):
    nodes = [part for b in forest.batches for part in (b.nodes.columns, b.nodes.thresholds)]
    return digest(forest.drawn, forest.votes(forest.problem.X + 0.3), forest.oob_error, *nodes)


def of_regression(tree):
    return digest(tree.nodes.columns, tree.nodes.thresholds, tree.sizes)


def digests():
    found = {}
    for N, D in (60, 2), (2000, 9):  # whose keys fit into 32 bits, and do not
        X = rng(0).uniform(size=(N, D)).round(2)
        t = X[:, 0] + X[:, 1] + rng(1).uniform(size=N)
        y = (1.2 * t).astype(int)
        for criterion in ("gini", "entropy", "gain_ratio"):
            found[f"{criterion} {N}"] = of_tree(fit_tree(X, y, criterion=criterion))
        found[f"bootstrap {N}"] = of_tree(grow_tree(resample(make_problem(X, y), rng(2))))
        found[f"forest {N}"] = of_forest(fit_forest(X, y, 12, rng(3)))
        found[f"bagging {N}"] = of_forest(fit_forest(X, y > 1, 4, rng(3), features=None))
        found[f"boosting {N}"] = list(map(of_regression, fit_gradient_boosting(X, t, 10).trees))
    x = rng(4).permutation(70_000).astype(np.float64)
    wide = fit_regression_tree(x[:, None], x)
    assert max(wide.nodes.widths[:-1]) * len(x) > 2**31  # a key before its position is added
    return found | {"wide": of_regression(wide)}


if __name__ == "__main__":
    print(json.dumps({"bits": np.iinfo(np.int_).bits, "digests": digests()}))

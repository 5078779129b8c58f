"""How far two ways of grouping the same points agree, whatever the groups are called."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_classes, as_labels


def _pairs(counts: ArrayLike) -> int:
    return sum(n * (n - 1) // 2 for n in np.ravel(counts).tolist())


def adjusted_rand_index(labels: ArrayLike, clusters: ArrayLike) -> float:
    """From the pairs of points that both put together: 1 if they agree, and about 0 by chance."""
    N = as_labels(labels).size
    (rows, i), (columns, j) = as_classes(labels, N), as_classes(clusters, N)
    counts = np.zeros((len(rows), len(columns)), dtype=np.int64)
    np.add.at(counts, (i, j), 1)
    both, first, second = _pairs(counts), _pairs(counts.sum(axis=1)), _pairs(counts.sum(axis=0))
    if both == first == second:
        return 1.0
    chance = first * second / (N * (N - 1) // 2)
    return (both - chance) / ((first + second) / 2 - chance)

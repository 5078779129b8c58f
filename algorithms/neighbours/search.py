"""The exact nearest neighbours of many points, without measuring every distance.

The queries are halved again and again. By the triangle inequality, a group that lies within r of
its centre has all its neighbours within 2r of the centre's own k-th, so the rest are dropped.
"""

import numpy as np

from algorithms.checks import CannotFit
from algorithms.solvers.distances import squared_distances_to
from algorithms.types import Floats, Ints

METRICS = ("euclidean", "manhattan")
BLOCK = 80_000  # distances that are measured at once; so many stay in the processor's cache
MIN_QUERIES = 64  # fewer would not repay the cost of a group
# Of a distance's 52 bits, these last are rounded away, so that round-off decides no tie.
ROUNDED_BITS = 16


def distances(X: Floats, Z: Floats, metric: str) -> Floats:
    """With a row for each x and a column for each z."""
    ranks = _ranking_distances(X, Z, metric)
    return np.sqrt(ranks) if metric == "euclidean" else ranks


def lengths(vectors: Floats, metric: str) -> Floats:
    """Of each column."""
    return np.asarray(np.linalg.norm(vectors, 2 if metric == "euclidean" else 1, axis=0))


def require_near(queries: Floats) -> Floats:
    if np.abs(queries).max(initial=0) > 1e150:
        raise CannotFit("A point lies so far from the data that its distances overflow.")
    return queries


def nearest(queries: Floats, points: Floats, k: int, metric: str) -> Ints:
    """For each query, the rows of its k nearest points in order, with ties to the earlier row."""
    found = np.empty((len(queries), k), dtype=np.intp)
    bits = max(ROUNDED_BITS, len(points).bit_length())
    groups = [(np.arange(len(queries)), np.arange(len(points)))] if len(queries) else []
    while groups:
        asked, rows = groups.pop()
        X = queries.take(asked, axis=0)
        if len(asked) <= MIN_QUERIES or len(asked) * len(rows) <= BLOCK:
            ranks = _ranking_distances(X, points.take(rows, axis=0), metric)
            found[asked] = _smallest(ranks, rows, k, bits)
            continue
        widest = X[:: len(X) // 32].std(axis=0).argmax()
        for half in np.array_split(X[:, widest].argpartition(len(X) // 2), 2):
            near = _within_reach(X.take(half, axis=0), points.take(rows, axis=0), k, metric)
            groups.append((asked[half], rows[near]))
    return found


def _ranking_distances(X: Floats, Z: Floats, metric: str) -> Floats:
    """Euclidean distances are left squared, which keeps their order."""
    if metric == "euclidean":
        return squared_distances_to(Z)(X)
    total = np.zeros((len(X), len(Z)))
    for x, z in zip(X.T, np.ascontiguousarray(Z.T), strict=True):
        difference = x[:, None] - z
        total += np.abs(difference, out=difference)
    return total


def _within_reach(X: Floats, Z: Floats, k: int, metric: str) -> Ints:
    """The rows of Z that can be among the k nearest to any row of X."""
    both = np.vstack([X, Z]).T.copy()
    own = both[:, : len(X)]
    offsets = both - (own.min(axis=1, keepdims=True) + own.max(axis=1, keepdims=True)) / 2
    from_centre = lengths(offsets, metric)
    radius, to_centre = from_centre[: len(X)].max(), from_centre[len(X) :]
    reach = np.partition(to_centre, k - 1)[k - 1] + 2 * radius
    return np.flatnonzero(to_centre <= reach * (1 + 1e-6))


def _smallest(values: Floats, rows: Ints, k: int, bits: int) -> Ints:
    """Floats from 0 up sort as their bits do. With the row in the last bits, one sort does all."""
    keys, last_bits = values.view(np.int64), np.int64((1 << bits) - 1)
    keys += last_bits // 2
    keys &= ~last_bits
    keys |= rows
    if k == 1:
        return np.asarray(keys.min(axis=1, keepdims=True) & last_bits, dtype=np.intp)
    if 4 * k < len(rows):
        keys.partition(k - 1, axis=1)
        keys = keys[:, :k]
    keys.sort(axis=1)
    return np.asarray(keys[:, :k] & last_bits, dtype=np.intp)

"""The votes of many queries in few dimensions, most of them without a search of their own.

A move of r changes no distance by more than r. So if one class has a majority of the k nearest
points with more than 2r to spare, it also wins everywhere within r.
"""

import math

import numpy as np

from algorithms.neighbours.search import lengths, nearest
from algorithms.types import Floats, Ints

MIN_QUERIES = 1500
QUERIES_A_CELL = 12
MAX_COLUMNS = MAX_CLASSES = 3
UNKNOWN = -1


def certain_winners(queries: Floats, points: Floats, labels: Ints, k: int, metric: str) -> Ints:
    """Each query's class, where the middle of its cell settles it. Otherwise UNKNOWN."""
    (M, D), K = queries.shape, int(labels.max()) + 1
    if M < MIN_QUERIES or not (0 < D <= MAX_COLUMNS and 1 < K <= MAX_CLASSES):
        return np.full(M, UNKNOWN)
    cell, middles = _cells(queries)
    enough = k // 2 + 1  # votes for a majority
    too_many = (k - enough) // (K - 1) + 1  # if every rival has fewer, they cannot prevent one
    ranked = [_ranked(middles, points[labels == c], (enough, too_many), metric) for c in range(K)]
    own, rival = np.stack(ranked, axis=1)
    winner = own.argmin(axis=0)
    threat = np.where(np.arange(K)[:, None] == winner, np.inf, rival).min(axis=0)
    moved = lengths((queries - middles[cell]).T, metric)
    certain = (own.min(axis=0)[cell] + 2 * moved) * (1 + 1e-6) < threat[cell]
    return np.where(certain, winner[cell], UNKNOWN)


def _cells(queries: Floats) -> tuple[Ints, Floats]:
    """Each query's cell of a lattice, and the mean of each cell's queries."""
    columns = np.ascontiguousarray(queries.T)
    side = math.ceil((len(queries) / QUERIES_A_CELL) ** (1 / len(columns)))
    place = np.zeros(len(queries), np.intp)
    for x in columns:
        place = side * place + ((side - 0.01) * (x - x.min()) / (np.ptp(x) or 1)).astype(np.intp)
    cell = (np.bincount(place) > 0).cumsum()[place] - 1
    return cell, np.column_stack([np.bincount(cell, x) / np.bincount(cell) for x in columns])


def _ranked(X: Floats, Z: Floats, ranks: tuple[int, int], metric: str) -> Floats:
    """(2, rows of X): the distance to the z of each rank, or ∞ if there are too few."""
    found = np.full((2, len(X)), np.inf)
    if depth := min(max(ranks), len(Z)):
        rows = nearest(X, Z, depth, metric)
        for distance, rank in zip(found, ranks, strict=True):
            if rank <= depth:
                distance[:] = lengths((X - Z[rows[:, rank - 1]]).T, metric)
    return found

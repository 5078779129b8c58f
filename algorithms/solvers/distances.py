"""Squared distances between two sets of points."""

from collections.abc import Callable
from functools import partial

import numpy as np

from algorithms.types import Floats

FEW_COLUMNS = 3
# A squared distance below this share of ‖x‖² has lost too many digits to cancellation.
CANCELLATION_RATIO = 1e-2


def squared_distances_to(Z: Floats) -> Callable[[Floats], Floats]:
    """X → ‖x − z‖², with a row for each x and a column for each z."""
    if Z.shape[1] <= FEW_COLUMNS or not len(Z) or np.abs(Z).max() > 1e100:
        return partial(_by_differences, np.ascontiguousarray(Z.T))
    centre = Z.mean(axis=0)
    offsets = Z - centre
    z_norms = np.einsum("nd,nd->n", offsets, offsets)

    def by_products(X: Floats) -> Floats:
        """‖x‖² − 2x·z + ‖z‖², about the centre of Z."""
        if np.abs(X).max(initial=0) > 1e100:
            return _by_differences(Z.T, X)
        x = X - centre
        x_norms = np.einsum("nd,nd->n", x, x)[:, None]
        distances: Floats = (-2 * x) @ offsets.T
        distances += z_norms
        distances += x_norms
        close = np.flatnonzero(distances < CANCELLATION_RATIO * x_norms)
        for start in range(0, len(close), 1024):
            pairs = close[start : start + 1024]
            differences = X[pairs // len(Z)] - Z[pairs % len(Z)]
            distances.flat[pairs] = np.einsum("nd,nd->n", differences, differences)
        return distances

    return by_products


@np.errstate(over="ignore")
def _by_differences(z_columns: Floats, X: Floats) -> Floats:
    if not len(z_columns):
        return np.zeros((len(X), z_columns.shape[1]))
    distances: Floats = X[:, :1] - z_columns[0]
    distances *= distances
    for j in range(1, len(z_columns)):
        difference = X[:, j, None] - z_columns[j]
        difference *= difference
        distances += difference
    return distances

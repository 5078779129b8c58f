"""Inputs for a model that takes only numbers: categories as indicators, and columns on one scale.

The scale is learned from the training rows alone, or the held-out rows would leak into the fit.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class Preparation:
    levels: Mapping[int, int]  # the columns of category codes, and how many values each has
    mean: Floats | float
    spread: Floats | float

    def __call__(self, X: Floats) -> Floats:
        return (with_indicators(X, self.levels) - self.mean) / self.spread


def with_indicators(X: Floats, levels: Mapping[int, int]) -> Floats:
    """The numeric columns, then a 0/1 column for each value of a category but its first."""
    indicators = [X[:, [j]] == np.arange(1, count) for j, count in levels.items()]
    return np.hstack([np.delete(X, list(levels), axis=1), *indicators])


def fit_preparation(X: Floats, levels: Mapping[int, int], *, standardize: bool) -> Preparation:
    if not standardize:
        return Preparation(levels, 0.0, 1.0)
    Z = with_indicators(X, levels)
    return Preparation(levels, Z.mean(axis=0), np.where(np.ptp(Z, axis=0) > 0, Z.std(axis=0), 1))

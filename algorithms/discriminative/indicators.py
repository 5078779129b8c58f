"""Least squares as a classifier: regress each class's 0/1 indicator on x, and take the largest.

Squared error also penalises outputs beyond the target, so distant points shift the boundary.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_indicators, as_inputs
from algorithms.regression.linear import fit_linear
from algorithms.types import Floats, Labels


@dataclass(frozen=True, eq=False)
class IndicatorRegression:
    classes: Labels
    weights: Floats  # (K, D)
    intercept: Floats  # (K,)

    def outputs(self, X: ArrayLike) -> Floats:
        """(N, K). They sum to 1, but are not probabilities: they can lie outside [0, 1]."""
        return (self.weights @ as_inputs(X, self.weights.shape[1]).T + self.intercept[:, None]).T

    def decision(self, X: ArrayLike) -> Floats:
        """For two classes the fit to t = ±1, (N,); otherwise the outputs."""
        outputs = self.outputs(X)
        return outputs[:, 1] - outputs[:, 0] if len(self.classes) == 2 else outputs

    def predict(self, X: ArrayLike) -> Labels:
        return np.asarray(self.classes[self.outputs(X).argmax(axis=1)])


def fit_indicators(X: ArrayLike, y: ArrayLike) -> IndicatorRegression:
    inputs = as_inputs(X)
    classes, T = as_indicators(y, len(inputs))
    fits = [fit_linear(inputs, t) for t in T]
    return IndicatorRegression(
        classes, np.array([fit.weights for fit in fits]), np.array([fit.intercept for fit in fits])
    )

"""A straight boundary between two classes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_inputs
from algorithms.types import Floats, Labels


@dataclass(frozen=True, eq=False)
class LinearClassifier:
    classes: Labels
    weights: Floats
    intercept: float
    converged: bool

    def decision(self, X: ArrayLike) -> Floats:
        """y(x) = wᵀx + b, which is positive for the second class."""
        return as_inputs(X, len(self.weights)) @ self.weights + self.intercept

    def predict(self, X: ArrayLike) -> Labels:
        return np.asarray(self.classes[(self.decision(X) > 0).astype(np.intp)])

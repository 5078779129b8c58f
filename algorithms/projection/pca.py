"""Principal components: the orthonormal directions along which the points vary most.

They are the eigenvectors of the covariance S = (1/N) Σ (xₙ − x̄)(xₙ − x̄)ᵀ, and each eigenvalue is
the variance along its direction. The SVD of the centred X gives both without forming S, which
would square the round-off.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, raise_on_overflow, require_integer
from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class PCA:
    mean: Floats
    components: Floats  # a row each, the largest variance first
    variances: Floats

    def transform(self, X: ArrayLike) -> Floats:
        """Each point's coordinates along the components."""
        return (as_inputs(X, len(self.mean)) - self.mean) @ self.components.T

    def inverse_transform(self, Z: ArrayLike) -> Floats:
        """The point that has these coordinates, and none along any other direction."""
        return self.mean + as_inputs(Z, len(self.components)) @ self.components


def fit_pca(X: ArrayLike, components: int | None = None) -> PCA:
    """The first few components, or all min(N, D) of them."""
    inputs = as_inputs(X)
    N, D = inputs.shape
    if components is not None:
        require_integer("components", components, 1)
        if components > min(N, D):
            raise CannotFit(f"{N} points in {D} columns have at most {min(N, D)} components.")
    with raise_on_overflow():
        mean = inputs.mean(axis=0)
        _, singular, directions = np.linalg.svd(inputs - mean, full_matrices=False)
        variances = singular**2 / N
    return PCA(mean, flip_signs(directions[:components]), variances[:components])


def flip_signs(directions: Floats) -> Floats:
    """A direction has no sign of its own, so each row's largest entry is made positive."""
    largest = np.take_along_axis(directions, np.abs(directions).argmax(axis=1)[:, None], axis=1)
    return np.where(largest < 0, -directions, directions)

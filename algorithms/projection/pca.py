"""Principal components: the orthonormal directions along which the points vary most.

They are the eigenvectors of the covariance S = (1/N) Σ (xₙ − x̄)(xₙ − x̄)ᵀ, and each eigenvalue is
the variance along its direction. Forming S squares the round-off, so where some variances are tiny
beside the rest, both come from the SVD of the centred X.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, raise_on_overflow, require_integer
from algorithms.types import Floats

WELL_CONDITIONED = 1e-5  # the least variance over the largest: S then gives both to 11 digits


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
        mean, offsets = _centred(inputs)
        variances, directions = _eigenvectors(offsets)
    return PCA(mean, flip_signs(directions[:components]), variances[:components])


def _centred(X: Floats) -> tuple[Floats, Floats]:
    """Measured from the first row, so that a constant column's offsets are exactly 0."""
    offsets = X - X[0]
    shift = np.full(len(X), 1 / len(X)) @ offsets
    offsets -= shift
    return X[0] + shift, offsets


def _eigenvectors(offsets: Floats) -> tuple[Floats, Floats]:
    """The covariance's eigenvalues, the largest first, and its eigenvectors, a row each."""
    N, D = offsets.shape
    if N > D:
        variances, vectors = np.linalg.eigh(offsets.T @ offsets / N)
        if variances[0] > WELL_CONDITIONED * variances[-1]:
            return variances[::-1], vectors.T[::-1]
        offsets = np.asarray(np.linalg.qr(offsets, mode="r"))
    _, singular, directions = np.linalg.svd(offsets, full_matrices=False)
    return singular**2 / N, directions


def flip_signs(directions: Floats) -> Floats:
    """A direction has no sign of its own, so each row's largest entry is made positive.

    Of entries that differ only by round-off, as with two standardised columns, it is the first.
    """
    first = np.abs(directions).round(9).argmax(axis=1)
    largest = np.take_along_axis(directions, first[:, None], axis=1)
    return np.where(largest < 0, -directions, directions)

"""Coordinates in which the points have mean 0 and variance 1, whatever their units.

Points are stored as `columns`, Xᵀ of shape (D, N): NumPy is quick along a long last axis.
"""

from dataclasses import dataclass

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Floats

# A standard deviation below this share of the whole data's is round-off.
ZERO_SD = 1e-9
# Replaces a standard deviation of 0, as a share of the whole data's in the same direction.
FALLBACK_SD = 1e-5


@dataclass(frozen=True, eq=False)
class Whitening:
    """z = forward (x − mean) and x = mean + back z. Directions of zero variance are left out."""

    forward: Floats  # (rank, D)
    back: Floats  # (D, rank)
    log_volume: float  # ln of the volume in x of a unit cube in z


def as_columns(X: Floats) -> Floats:
    return np.ascontiguousarray(X.T)


def centred(columns: Floats) -> tuple[Floats, Floats]:
    """The mean, and the offsets from it, which are exactly 0 in a constant column."""
    first = columns[:, :1]
    shifted = columns - first
    mean = shifted.mean(axis=1, keepdims=True)
    return (first + mean)[:, 0], shifted - mean


def feature_sds(offsets: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("dn,dn->d", offsets, offsets) / offsets.shape[1]))


def require_safe_range(columns: Floats) -> None:
    low, high = columns.min(axis=1), columns.max(axis=1)
    if max(high.max(), -low.min()) > 1e100 or ((low < high) & (high - low < 1e-100)).any():
        raise CannotFit(
            "A variance is a sum of squares, and a column is too large (beyond 1e100) or too "
            "narrow (within 1e-100) to be squared safely. Change its unit."
        )


def rescaling(scales: Floats) -> Whitening:
    """Divide each column by its scale, and leave it out if that is 0."""
    kept = np.flatnonzero(scales)
    axes = np.eye(len(scales))[:, kept]
    return Whitening((axes / scales[kept]).T, axes * scales[kept], np.log(scales[kept]).sum())


def principal_axes(offsets: Floats) -> tuple[Floats, Floats]:
    """Perpendicular axes (D, D), one a column, and the points' standard deviation along each."""
    D, N = offsets.shape
    # Factoring the points, and not their covariance, keeps small variances accurate.
    axes, singular_values, _ = np.linalg.svd(np.transpose(np.linalg.qr(offsets.T, mode="r")))
    return axes, np.concatenate([singular_values, np.zeros(D - len(singular_values))]) / np.sqrt(N)


def whitening(offsets: Floats) -> Whitening:
    """Rescale, then rotate and scale so that the covariance is the identity."""
    units = rescaling(feature_sds(offsets))
    axes, sd = principal_axes(units.forward @ offsets)
    axes, sd = axes[:, sd > ZERO_SD], sd[sd > ZERO_SD]
    return Whitening(
        (axes / sd).T @ units.forward, units.back @ (axes * sd), units.log_volume + np.log(sd).sum()
    )

"""Several Gaussians at once, in coordinates where the whole data has variance 1.

A covariance is kept as its eigenvectors and eigenvalues. Raising the eigenvalues to a floor gives
the most likely covariance among those above that floor, so EM still never lowers the likelihood.
"""

from dataclasses import dataclass
from functools import reduce
from types import EllipsisType

import numpy as np

from algorithms.solvers.whitening import FALLBACK_SD
from algorithms.types import Bools, Floats

MIN_VARIANCE = FALLBACK_SD**2
BLOCK = 100_000  # offsets that are worked on at once: few enough to stay in the cache


@dataclass(frozen=True, eq=False)
class Shapes:
    """Σₖ = Uₖ diag(λₖ) Uₖᵀ."""

    axes: Floats | None  # U, (K, D, D); None if they are the coordinate axes
    variances: Floats  # λ, (K, D)

    @property
    def collapsed(self) -> Bools:
        return np.asarray((self.variances <= MIN_VARIANCE).any(axis=1))

    @property
    def roots(self) -> Floats:
        """A, with Σ = AAᵀ."""
        axes = np.eye(self.variances.shape[1]) if self.axes is None else self.axes
        return np.asarray(axes * np.sqrt(self.variances)[:, None])

    def repeated(self, K: int) -> "Shapes":
        axes = None if self.axes is None else self.axes.repeat(K, axis=0)
        return Shapes(axes, self.variances.repeat(K, axis=0))

    def log_density(self, offsets: Floats) -> Floats:
        """ln N(x | μₖ, Σₖ), (K, N), from the offsets x − μₖ, (K, D, N)."""
        exponent = np.empty((len(offsets), offsets.shape[2]))
        for points in _blocks(offsets):
            turned = offsets[points] if self.axes is None else self.axes.mT @ offsets[points]
            exponent[points] = ((-0.5 / self.variances)[:, None] @ (turned * turned))[:, 0]
        exponent -= 0.5 * np.log(2 * np.pi * self.variances).sum(axis=1, keepdims=True)
        return np.asarray(exponent)


def _blocks(offsets: Floats) -> list[tuple[EllipsisType, slice]]:
    K, D, N = offsets.shape
    size = max(BLOCK // max(K * D, 1), 256)
    return [np.s_[..., start : start + size] for start in range(0, N, size)]


def fit_shapes(offsets: Floats, shares: Floats, covariance: str) -> Shapes:
    """Σₖ = Σₙ sₖₙ (xₙ − μₖ)(xₙ − μₖ)ᵀ in the given form. Each row of the shares s adds up to 1."""
    axes = None
    if covariance == "full":
        parts = ((offsets[n] * shares[n][:, None]) @ offsets[n].mT for n in _blocks(offsets))
        variances, axes = np.linalg.eigh(reduce(np.add, parts))
    else:
        variances = ((offsets * offsets) @ shares[:, :, None])[:, :, 0]
    if covariance == "spherical" and variances.size:
        variances = variances.mean(axis=1, keepdims=True).repeat(variances.shape[1], axis=1)
    return Shapes(axes, np.maximum(variances, MIN_VARIANCE))


def normalised(log_joint: Floats) -> tuple[Floats, float]:
    """From ln πₖN(xₙ | μₖ, Σₖ): the responsibilities, and Σₙ ln p(xₙ).

    A responsibility is never exactly 0, so a component far from every point still has a mean.
    """
    top = log_joint.max(axis=0)
    joint = np.exp(np.maximum(log_joint - top, -300))
    total = joint.sum(axis=0)
    joint /= total
    return joint, float(top.sum() + np.log(total).sum())

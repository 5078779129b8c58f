"""Linear equations in a symmetric positive semi-definite matrix."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import LinAlgError, lapack

from algorithms.types import Floats

Solver = Callable[[Floats], Floats]

# The least of these fractions that lets a singular matrix through is added to its diagonal.
RIDGES = 1e-15, 1e-13, 1e-11, 1e-8


def dense_solver(A: Floats) -> Solver:
    """h → A⁻¹h"""
    for ridge in RIDGES:
        padded = A.copy()
        padded.flat[:: len(A) + 1] *= 1 + ridge
        factor, failed = lapack.dpotrf(padded.T, lower=1, overwrite_a=1, clean=0)
        if not failed:
            break
    else:
        raise LinAlgError("The matrix is not positive semi-definite.")
    return lambda h: lapack.dpotrs(factor, h, lower=1)[0]


def banded_solver(band: Floats, D: Floats) -> Solver:
    """h → (A + diag D)⁻¹h, where band[n, k] is A[n, n + k] and the rest of A is 0."""
    for ridge in RIDGES:
        padded = band.copy()
        padded[:, 0] = (padded[:, 0] + D) * (1 + ridge)
        factor, failed = lapack.dpbtrf(padded.T, lower=1, overwrite_ab=1)
        if not failed:
            break
    else:
        raise LinAlgError("The matrix is not positive semi-definite.")
    return lambda h: lapack.dpbtrs(factor, h, lower=1)[0]


def with_bias(solve: Solver, size: int) -> Callable[[Floats, float], tuple[Floats, float]]:
    """(h, total) → the d and b with A d + b = h and Σd = total, given the solver of A."""
    per_bias = solve(np.ones(size))

    def solve_both(h: Floats, total: float) -> tuple[Floats, float]:
        d = solve(h)
        b = (d.sum() - total) / per_bias.sum()
        return d - b * per_bias, b

    return solve_both

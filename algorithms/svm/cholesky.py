"""Linear equations in a symmetric positive semi-definite matrix, by its factor A = UᵀU.

NumPy has no banded or triangular solver, so both work on strips: a few rows of a matrix, from the
diagonal to the last column in which they are not 0.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from algorithms.types import Floats

Solver = Callable[[Floats], Floats]
# For each strip of U, the inverse of its triangle, and the columns beyond that.
Factor = list[tuple[Floats, Floats]]

# Relative jitter for the diagonal. The smallest with which the factorisation succeeds is used.
RIDGES = 1e-15, 1e-13, 1e-11, 1e-8
STRIP = 48


def dense_solver(A: Floats) -> Solver:
    """h → A⁻¹h"""
    return banded_solver([A[n : n + STRIP, n:] for n in range(0, len(A), STRIP)], np.zeros(len(A)))


def banded_solver(strips: Sequence[Floats], D: Floats) -> Solver:
    """h → (A + diag D)⁻¹h, given the strips of A. None may end before the one above it."""
    for ridge in RIDGES[:-1]:
        with suppress(np.linalg.LinAlgError):
            return _substitution(_factor(strips, D, ridge))
    return _substitution(_factor(strips, D, RIDGES[-1]))


def _factor(strips: Sequence[Floats], D: Floats, ridge: float) -> Factor:
    factor: Factor = []
    for k, strip in enumerate(strips):
        rest, size = strip.copy(), len(strip)
        diagonal = (strip.diagonal() + D[k * STRIP : k * STRIP + size]) * (1 + ridge)
        rest.flat[:: rest.shape[1] + 1] = diagonal
        for gap, (_, above) in enumerate(reversed(factor)):
            overlap = above[:, gap * STRIP :]
            if not overlap.size:
                break
            rest[: overlap.shape[1], : overlap.shape[1]] -= overlap[:, :size].T @ overlap
        L = np.linalg.cholesky(rest[:, :size])
        inverse, beyond = np.linalg.inv(L.T), rest[:, size:]
        if beyond.size:
            estimate = inverse.T @ beyond
            beyond = estimate + inverse.T @ (beyond - L @ estimate)  # iterative refinement
        factor.append((inverse, beyond))
    return factor


def _substitution(factor: Factor) -> Solver:
    """h → U⁻¹U⁻ᵀh"""
    if len(factor) == 1:
        inverse = factor[0][0]
        return lambda h: inverse @ (h @ inverse)

    def solve(h: Floats) -> Floats:
        x, parts = h.copy(), []
        for k, (inverse, beyond) in enumerate(factor):
            end = (k + 1) * STRIP
            own, later = x[k * STRIP : end], x[end : end + beyond.shape[1]]
            own[:] = own @ inverse
            later -= own @ beyond
            parts.append((own, later, inverse, beyond))
        for own, later, inverse, beyond in reversed(parts):
            own[:] = inverse @ (own - beyond @ later)
        return x

    return solve


def with_bias(solve: Solver, size: int) -> Callable[[Floats, float], tuple[Floats, float]]:
    """(h, total) → the d and b with A d + b = h and Σd = total, given the solver of A."""
    per_bias = solve(np.ones(size))

    def solve_both(h: Floats, total: float) -> tuple[Floats, float]:
        d = solve(h)
        b = (d.sum() - total) / per_bias.sum()
        return d - b * per_bias, b

    return solve_both

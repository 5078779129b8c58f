"""Sums of many Gaussian kernels at many points, to about ten digits.

In units where a kernel is exp(−(x − c)²), write x = g + u with g on a grid. Then

    Σ exp(−(x − c)²) = exp(−u²) Σₚ uᵖ Σ exp(−(c − g)²) (2(c − g))ᵖ / p!

so all the points near one g share a polynomial (the fast Gauss transform).
"""

import numpy as np

from algorithms.types import Floats

# Kernel values worked on at once: few enough to stay in the processor's cache.
BLOCK = 1 << 15
GRID_STEP = 0.5
TERMS = 18
# Further than this from every centre, the series would need more terms.
SERIES_RADIUS = 3


def log_kde(x: Floats, centres: Floats, h: float) -> Floats:
    """ln (1/N) Σₙ N(x; centreₙ, h²), for sorted x and centres."""
    x, centres = (x - centres[0]) / (h * np.sqrt(2)), (centres - centres[0]) / (h * np.sqrt(2))
    nearest = centres[np.searchsorted((centres[:-1] + centres[1:]) / 2, x)]
    min_squared = (x - nearest) ** 2
    # The series is faster only if many points share its set-up cost.
    near = (min_squared < SERIES_RADIUS**2) & (len(x) > 300 and len(x) * len(centres) > BLOCK)
    log_sums = np.empty(len(x))
    log_sums[~near] = _by_terms(x[~near], centres, min_squared[~near])
    if near.any():
        log_sums[near] = _by_series(x[near], centres)
    return np.asarray(log_sums - np.log(len(centres) * h * np.sqrt(2 * np.pi)))


def _by_terms(x: Floats, centres: Floats, min_squared: Floats) -> Floats:
    """Each sum is taken relative to its nearest centre's term, so that it cannot underflow."""
    sums = np.empty(len(x))
    rows = max(1, BLOCK // len(centres))
    for start in range(0, len(x), rows):
        block = slice(start, start + rows)
        exponents = min_squared[block, None] - np.square(x[block, None] - centres)
        sums[block] = np.exp(exponents.clip(-700, 0)).sum(axis=1)  # exp is slow to underflow
    return np.log(sums) - min_squared


def _by_series(x: Floats, centres: Floats) -> Floats:
    g = np.round(x / GRID_STEP) * GRID_STEP
    starts = np.flatnonzero(np.diff(g, prepend=-np.inf))
    rows = max(1, BLOCK // len(centres))
    chunks = [g[starts[n : n + rows]] for n in range(0, len(starts), rows)]
    coefficients = np.hstack([_coefficients(grid, centres) for grid in chunks])
    u, sums, counts = x - g, np.zeros(len(x)), np.diff(starts, append=len(x))
    for coefficient in coefficients[::-1]:  # Horner's rule
        sums *= u
        sums += coefficient.repeat(counts)
    return np.asarray(np.log(sums) - u**2)


def _coefficients(grid: Floats, centres: Floats) -> Floats:
    """(TERMS, len(grid)): the polynomial in u at each point of the grid."""
    distance = (centres - grid[:, None]).clip(-20, 20)
    terms, ones = np.exp(-(distance**2)), np.ones(len(centres))
    moments = np.empty((TERMS, len(grid)))
    for p in range(TERMS):
        moments[p] = terms @ ones
        terms *= distance
    return np.asarray(moments * np.cumprod([1, *2 / np.arange(1, TERMS)])[:, None])

"""Gaussian noise about a curve, under which the most likely fit is the least-squares one."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_numbers, raise_on_overflow, require_variance
from algorithms.regression.cost import residuals
from algorithms.types import Floats


@raise_on_overflow()
def noise_log_density(errors: ArrayLike, noise_variance: float) -> Floats:
    """ln N(e | 0, σ²) for each error e."""
    require_variance(noise_variance=noise_variance)
    squares = as_numbers(errors, "errors") ** 2
    return np.asarray(-squares / (2 * noise_variance) - 0.5 * np.log(2 * np.pi * noise_variance))


def noise_density(errors: ArrayLike, noise_variance: float) -> Floats:
    """N(e | 0, σ²) for each error e."""
    return np.exp(noise_log_density(errors, noise_variance))


def log_likelihood(y: ArrayLike, t: ArrayLike, noise_variance: float) -> float:
    """Σ ln N(tₙ | yₙ, σ²) = −J/σ² − (N/2) ln 2πσ², so it peaks where J is lowest."""
    return float(noise_log_density(residuals(y, t), noise_variance).sum())

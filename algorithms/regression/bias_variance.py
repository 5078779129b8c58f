"""Expected squared error = bias² + variance + noise.

Fit one model to many samples, and let ȳ be the average of the fitted curves and h the truth:

    E[(y − t)²] = (ȳ − h)² + E[(y − ȳ)²] + σ².

Each term is averaged over the points x at which the curves are given.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_numbers, raise_on_overflow, require_non_negative
from algorithms.regression.partly_linear import with_powers
from algorithms.solvers.least_squares import centre
from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class BiasVariance:
    mean_curve: Floats  # ȳ
    bias_squared: float
    variance: float
    noise: float

    @property
    def expected_error(self) -> float:
        return self.bias_squared + self.variance + self.noise


@raise_on_overflow()
def bias_variance(curves: ArrayLike, truth: ArrayLike, noise_variance: float) -> BiasVariance:
    """`curves` has a row for each sample's fit, evaluated at the same points as `truth`."""
    require_non_negative(noise_variance=noise_variance)
    y, h = as_numbers(curves, "curves"), as_numbers(truth, "truth")
    if y.ndim != 2 or y.size == 0 or y.shape[1:] != h.shape:
        raise CannotFit(
            "curves needs a row for each fit and a column for each value of the truth, "
            f"not shape {y.shape} against {h.shape}."
        )
    mean_curve, variance = y.mean(axis=0), float(y.var(axis=0).mean())
    bias_squared = float(((mean_curve - h) ** 2).mean())
    return BiasVariance(mean_curve, bias_squared, variance, float(noise_variance))


def ridge_curves(
    x: Floats, targets: Floats, degree: int, strengths: Iterable[float], x_eval: Floats
) -> Iterator[Floats]:
    """For each λ₂ > 0, the ridge polynomial of every row of `targets`, evaluated at `x_eval`.

    The samples share their x, so one SVD serves them all: ridge scales the part of the targets
    along each singular direction by s/(s² + λ₂), where least squares would use 1/s.
    """
    powers, mean_powers = centre(with_powers(x[:, None], degree))
    U, s, Vt = np.linalg.svd(powers, full_matrices=False)
    means = targets.mean(axis=1, keepdims=True)
    projections = (targets - means) @ U
    basis = Vt @ (with_powers(x_eval[:, None], degree) - mean_powers).T
    for l2 in strengths:
        yield means + (projections * s / (s**2 + l2)) @ basis

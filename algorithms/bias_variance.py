"""Expected squared error = bias² + variance + noise.

Fit one model to many samples, and let ȳ be the average of the fitted curves and h the truth:

    E[(y − t)²] = (ȳ − h)² + E[(y − ȳ)²] + σ².

Each term is averaged over the places x at which the curves are given.
"""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_numbers, require_non_negative
from algorithms.least_squares import within_range
from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class BiasVariance:
    mean_curve: Floats  # ȳ
    spread: Floats  # the standard deviation of the curves at each place
    bias_squared: float
    variance: float
    noise: float

    @property
    def expected_error(self) -> float:
        return self.bias_squared + self.variance + self.noise


@within_range()
def bias_variance(curves: ArrayLike, truth: ArrayLike, noise_variance: float) -> BiasVariance:
    """`curves` has a row for each sample's fit, evaluated at the same places as `truth`."""
    require_non_negative(noise_variance=noise_variance)
    y, h = as_numbers(curves, "curves"), as_numbers(truth, "truth")
    if y.ndim != 2 or y.size == 0 or y.shape[1:] != h.shape:
        raise CannotFit(
            "curves needs a row for each fit and a column for each value of the truth, "
            f"not shape {y.shape} against {h.shape}."
        )
    mean_curve, variance = y.mean(axis=0), y.var(axis=0)
    bias_squared = float(((mean_curve - h) ** 2).mean())
    return BiasVariance(
        mean_curve, variance**0.5, bias_squared, float(variance.mean()), float(noise_variance)
    )

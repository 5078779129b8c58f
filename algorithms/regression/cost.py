"""How badly a regression fits: J = ½ Σ(yₙ − tₙ)², and the penalty that may be added."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import (
    CannotFit,
    as_numbers,
    as_targets,
    raise_on_overflow,
    require_non_negative,
)
from algorithms.types import Floats


def residuals(y: ArrayLike, t: ArrayLike) -> Floats:
    """yₙ − tₙ, for predictions y."""
    y = as_numbers(y, "y")
    if y.ndim != 1:
        raise CannotFit(f"y needs one prediction for each point, not shape {y.shape}.")
    return y - as_targets(t, len(y))


@raise_on_overflow()
def cost(y: ArrayLike, t: ArrayLike) -> float:
    """J = ½ Σ(yₙ − tₙ)²."""
    return float(0.5 * (residuals(y, t) ** 2).sum())


@raise_on_overflow()
def rms_error(y: ArrayLike, t: ArrayLike) -> float:
    """E_RMS = √(2J/N), in the units of t. It is also the most likely σ of Gaussian noise."""
    errors = residuals(y, t)
    if len(errors) == 0:
        raise CannotFit("There are no points to measure the error on.")
    return float(np.sqrt((errors**2).mean()))


@raise_on_overflow()
def penalty(weights: ArrayLike, *, l1: float = 0, l2: float = 0) -> float:
    """(λ₂/2)‖w‖² + λ₁‖w‖₁, which E adds to J. Pass only the weights that are penalised."""
    require_non_negative(l1=l1, l2=l2)
    w = as_numbers(weights, "weights")
    return float(l2 / 2 * (w**2).sum() + l1 * np.abs(w).sum())

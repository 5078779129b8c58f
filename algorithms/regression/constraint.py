"""A penalty seen as a constraint.

The weights that minimise J + λ size(w) also minimise J among all w with size(w) ≤ τ, where τ is
their own size. Here λ = λ₁ + λ₂, ρ = λ₁/λ is the lasso's share of it, and

    size(w) = ρ‖w‖₁ + (1 − ρ) ½‖w‖².

For two weights, ρ = 1 gives the diamond, and ρ = 0 the disc of radius √(2τ).
"""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, require_non_negative
from algorithms.regression.cost import penalty
from algorithms.regression.cost_surface import circle
from algorithms.types import Floats


def split_penalty(strength: float, l1_ratio: float) -> tuple[float, float]:
    """(λ₁, λ₂) from λ and ρ."""
    require_non_negative(strength=strength, l1_ratio=l1_ratio)
    if l1_ratio > 1:
        raise CannotFit(f"l1_ratio is the lasso's share of the penalty: 0 to 1, not {l1_ratio!r}.")
    return strength * l1_ratio, strength * (1 - l1_ratio)


def constraint_size(weights: ArrayLike, l1_ratio: float) -> float:
    """The τ whose constraint has these weights on its boundary."""
    l1, l2 = split_penalty(1, l1_ratio)
    return penalty(weights, l1=l1, l2=l2)


def constraint_outline(tau: float, l1_ratio: float) -> Floats:
    """The closed curve size(w) = τ for two weights, with its corners among the points."""
    require_non_negative(tau=tau)
    l1, l2 = split_penalty(1, l1_ratio)
    directions = circle()
    if tau == 0:
        return np.zeros_like(directions)
    # Along a unit vector u the radius solves ½λ₂r² + br = τ, with b = λ₁‖u‖₁.
    b = l1 * np.abs(directions).sum(axis=1, keepdims=True)
    return np.asarray(directions * 2 * tau / (b + np.sqrt(b**2 + 2 * l2 * tau)))

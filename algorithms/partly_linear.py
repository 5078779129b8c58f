"""A polynomial in the first column, plus a straight line in each of the others.

    y = w₀ + w₁x + … + w_M x^M + Σₖ vₖzₖ

This is linear regression on the columns x, x², …, x^M and z.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, within_range
from algorithms.factorisations import lengths, triangle
from algorithms.least_squares import centre
from algorithms.linear import LinearFit, linear_fits
from algorithms.types import Floats

WORST_CONDITION = 1e12  # beyond this, under four digits of a fit would be right


@within_range()
def with_powers(X: Floats, degree: int) -> Floats:
    """The first column gives way to its powers 1 to M."""
    return np.hstack([np.vander(X[:, 0], degree + 1, increasing=True)[:, 1:], X[:, 1:]])


@within_range()
def require_distinct_powers(x: Floats, degree: int) -> None:
    """The powers that are independent on paper must be so in floating point too."""
    independent = min(degree, len(np.unique(x)) - 1)
    if independent < 2:
        return
    powers, _ = centre(with_powers(x[:, None], independent))
    stretch = np.linalg.svd(triangle(powers / lengths(powers)), compute_uv=False)
    if stretch[0] > WORST_CONDITION * stretch[-1]:
        raise CannotFit(
            f"Up to degree {degree}, the powers of x are the same column to within rounding. "
            "Standardise, or lower the degree."
        )


@dataclass(frozen=True, eq=False)
class PartlyLinearFit:
    degree: int
    linear: LinearFit

    @property
    def weights(self) -> Floats:
        """w₀…w_M, then the other columns' weights."""
        return np.append(self.linear.intercept, self.linear.weights)

    def predict(self, X: ArrayLike) -> Floats:
        return self.linear.predict(with_powers(as_inputs(X), self.degree))


def partly_linear_fits(
    X: Floats, t: Floats, degree: int, penalties: Iterable[tuple[float, float]]
) -> tuple[PartlyLinearFit, ...]:
    """A fit for each pair (λ₁, λ₂)."""
    require_distinct_powers(X[:, 0], degree)
    fits = linear_fits(with_powers(X, degree), t, penalties)
    return tuple(PartlyLinearFit(degree, fit) for fit in fits)

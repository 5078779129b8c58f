"""A polynomial in the first column, plus a straight line in each of the others.

    y = w₀ + w₁x + … + w_M x^M + Σₖ vₖzₖ

This is linear regression on the columns x, x², …, x^M and z.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, raise_on_overflow
from algorithms.regression.linear import LinearFit, linear_fits
from algorithms.solvers.factorisations import column_norms, qr_r
from algorithms.solvers.least_squares import centre
from algorithms.types import Floats

MAX_CONDITION = 1e12  # beyond this, under four digits of a fit would be right


@raise_on_overflow()
def with_powers(X: Floats, degree: int) -> Floats:
    """Replace the first column by its powers 1 to M."""
    return np.hstack([np.vander(X[:, 0], degree + 1, increasing=True)[:, 1:], X[:, 1:]])


@raise_on_overflow()
def require_distinct_powers(x: Floats, degree: int) -> None:
    """Refuse powers that are independent in exact arithmetic but not in floating point."""
    independent = min(degree, len(np.unique(x)) - 1)
    if independent < 2:
        return
    powers, _ = centre(with_powers(x[:, None], independent))
    singular_values = np.linalg.svd(qr_r(powers / column_norms(powers)), compute_uv=False)
    if singular_values[0] > MAX_CONDITION * singular_values[-1]:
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

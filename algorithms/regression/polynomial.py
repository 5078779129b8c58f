"""Polynomial curve fitting: y(x) = w₀ + w₁x + … + w_M x^M.

Minimise E(w) = ½ Σ(y(xₙ) − tₙ)² + (λ₂/2)‖w‖² + λ₁‖w‖₁. This is linear regression on the powers
of x, and the penalties apply to those very weights. The curve is also kept in Newton's basis,
where it can be evaluated accurately however large the weights grow.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import (
    CannotFit,
    as_targets,
    raise_on_overflow,
    require_integer,
    require_non_negative,
)
from algorithms.regression.lasso import minimise
from algorithms.solvers.factorisations import solve_triangular
from algorithms.solvers.least_squares import ReducedProblem
from algorithms.solvers.newton_basis import (
    NewtonBasis,
    PolynomialProblem,
    as_column,
    polynomial_problem,
)
from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    weights: Floats  # w₀…w_M, in powers of x
    basis: NewtonBasis
    coefficients: Floats  # the same curve in that basis

    @raise_on_overflow()
    def predict(self, x: ArrayLike) -> Floats:
        return self.basis.at(as_column(x)) @ self.coefficients


@raise_on_overflow()
def terms(weights: Floats, inputs: Floats) -> Floats:
    """wⱼxʲ for the first input x, then weight × input for any others.

    They add up to the prediction, to within the round-off of the largest.
    """
    powers = inputs[0] ** np.arange(len(weights) - len(inputs) + 1)
    products: Floats = weights * np.concatenate([powers, inputs[1:]])
    return products


def fit_polynomial(
    x: ArrayLike,
    t: ArrayLike,
    degree: int,
    *,
    l1: float = 0,
    l2: float = 0,
    penalize_intercept: bool = False,
) -> PolynomialFit:
    """With more weights than distinct x and no penalty, this is the limit of ridge as λ₂ → 0."""
    require_non_negative(l1=l1, l2=l2)
    return polynomial_fits(x, t, degree, [(l1, l2)], penalize_intercept=penalize_intercept)[0]


@raise_on_overflow()
def polynomial_fits(
    x: ArrayLike,
    t: ArrayLike,
    degree: int,
    penalties: Iterable[tuple[float, float]],
    *,
    penalize_intercept: bool = False,
) -> tuple[PolynomialFit, ...]:
    """A fit for each pair (λ₁, λ₂), from one pass over the data."""
    require_integer("degree", degree, 0)
    x = as_column(x)
    if len(x) == 0:
        raise CannotFit("There are no points to fit.")
    problem = polynomial_problem(x, as_targets(t, len(x)), degree)
    pairs = [(l1, l2) for l1, l2 in penalties]
    if pairs == [(0, 0)] and len(problem.c) > degree:
        a = solve_triangular(problem.U, problem.c)
        return (PolynomialFit(problem.basis.to_powers(a), problem.basis, a),)
    return _fit_in_powers(problem, pairs, penalize_intercept)


def _fit_in_powers(
    problem: PolynomialProblem, penalties: list[tuple[float, float]], penalize_intercept: bool
) -> tuple[PolynomialFit, ...]:
    powers, unseen = problem.in_powers()
    R, c = powers.R, powers.c
    # w₀ appears in the first row alone, so a free w₀ fits that row exactly.
    free = 0 if penalize_intercept else 1
    fits = []
    for w, fitted in minimise(
        ReducedProblem(R[free:, free:], c[free:], powers.noise[free:]), penalties
    ):
        if free:
            w = np.append((c[0] - R[0, 1:] @ w) / R[0, 0], w)
            fitted = np.append(c[0], fitted)
        fits.append(PolynomialFit(w, problem.basis, problem.coefficients(fitted, unseen @ w)))
    return tuple(fits)

"""One linear regression at many strengths λ of one penalty, with λ₁ = ρλ and λ₂ = (1 − ρ)λ."""

from dataclasses import dataclass

import numpy as np

from algorithms.checks import raise_on_overflow
from algorithms.regression.constraint import split_penalty
from algorithms.regression.lasso import lasso_path
from algorithms.regression.linear import linear_fits
from algorithms.solvers.least_squares import centre
from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class Sweep:
    strengths: Floats  # rising
    weights: Floats  # a row for each
    knots: Floats  # for the lasso, each λ > 0 at which a weight joins or leaves
    knot_weights: Floats
    x_mean: Floats
    t_mean: float

    @raise_on_overflow()
    def errors(self, X: Floats, t: Floats) -> Floats:
        """The RMS error on these points at each strength."""
        residuals = self.weights @ (X - self.x_mean).T - (t - self.t_mean)
        return np.asarray(np.sqrt(np.mean(residuals**2, axis=1)))


def sweep(X: Floats, t: Floats, strengths: Floats, l1_ratio: float) -> Sweep:
    """The lasso's weights come from its exact path, and the others' from a fit at each λ."""
    if l1_ratio == 1:
        path = lasso_path(X, t)
        weights, knots, knot_weights = (
            path.weights_at(strengths),
            path.penalties[:-1],
            path.weights[:-1],
        )
    else:
        # From the largest down, where each fit is a good start for the next.
        fits = linear_fits(X, t, [split_penalty(s, l1_ratio) for s in strengths[::-1]])
        weights = np.array([fit.weights for fit in fits[::-1]])
        knots, knot_weights = strengths[:0], weights[:0]
    return Sweep(strengths, weights, knots, knot_weights, centre(X)[1], float(t.mean()))


@raise_on_overflow()
def max_strength(X: Floats, t: Floats, l1_ratio: float) -> float:
    """The λ from which every weight is 0. For ridge, a λ at which all are nearly 0."""
    centred, _ = centre(X)
    if l1_ratio == 0:
        return float(50 * (centred**2).sum(axis=0).max())
    return float(np.abs(centred.T @ centre(t)[0]).max() / l1_ratio)

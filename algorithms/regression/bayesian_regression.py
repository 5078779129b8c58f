"""Bayesian curve fitting: a distribution over polynomials in place of a single one.

With the prior w ~ N(0, s²I), w₀ included, and noise of variance σ², the posterior is N(m, S):

    m = (ΦᵀΦ + λI)⁻¹Φᵀt,    S = σ²(ΦᵀΦ + λI)⁻¹,    λ = σ²/s²,

where Φ holds the powers of x. So its mode is ridge. QR gives T with TᵀT = ΦᵀΦ + λI, and then
w = m + σT⁻¹z is a draw from the posterior for each standard normal z.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import (
    CannotFit,
    as_targets,
    raise_on_overflow,
    require_integer,
    require_variance,
)
from algorithms.regression.cost_surface import circle
from algorithms.regression.polynomial import PolynomialFit
from algorithms.solvers.factorisations import column_norms, pivoted_qr, solve_triangular
from algorithms.solvers.least_squares import with_ridge
from algorithms.solvers.newton_basis import as_column, polynomial_problem
from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class BayesianFit:
    peak: PolynomialFit  # the most probable curve, which is also the mean
    noise_variance: float
    log_evidence: float  # ln p(t | x), with the weights integrated out
    weight_root: Floats  # σT⁻¹
    coefficient_root: Floats  # the same for the coefficients in the peak's basis

    @property
    def weights(self) -> Floats:
        """The posterior mean m."""
        return self.peak.weights

    @property
    def covariance(self) -> Floats:
        """The posterior covariance S."""
        return self.weight_root @ self.weight_root.T

    def predict(self, x: ArrayLike) -> Floats:
        return self.peak.predict(x)

    @raise_on_overflow()
    def curve_spread(self, x: ArrayLike) -> Floats:
        """The standard deviation of the curve itself, √(φᵀSφ)."""
        return column_norms((self.peak.basis.at(as_column(x)) @ self.coefficient_root).T)

    def spread(self, x: ArrayLike) -> Floats:
        """The standard deviation of a new target, √(σ² + φᵀSφ)."""
        return np.sqrt(self.noise_variance + self.curve_spread(x) ** 2)

    def ellipse(self, deviations: float) -> Floats:
        """The contour of w₀ and w₁ that lies this many standard deviations from their mean."""
        if len(self.weights) < 2:
            raise CannotFit("A polynomial of degree 0 has one weight, and an ellipse needs two.")
        axes, sds, _ = np.linalg.svd(self.weight_root[:2], full_matrices=False)
        return np.asarray(self.weights[:2] + (deviations * circle() * sds) @ axes.T)

    def draw(
        self, count: int, rng: np.random.RandomState | np.random.Generator
    ) -> tuple[PolynomialFit, ...]:
        """Curves drawn from the posterior."""
        require_integer("count", count, 0)
        # Rotate to the symmetric square root of S, so that draws do not depend on the pivots.
        U, _, Vt = np.linalg.svd(self.weight_root)
        return tuple(
            PolynomialFit(
                self.weights + self.weight_root @ z,
                self.peak.basis,
                self.peak.coefficients + self.coefficient_root @ z,
            )
            for z in rng.standard_normal((count, len(self.weights))) @ U @ Vt
        )


@raise_on_overflow()
def fit_bayesian_polynomial(
    x: ArrayLike, t: ArrayLike, degree: int, *, noise_variance: float, prior_variance: float
) -> BayesianFit:
    """With no points, the posterior is the prior."""
    require_integer("degree", degree, 0)
    require_variance(noise_variance=noise_variance, prior_variance=prior_variance)
    x = as_column(x)
    problem = polynomial_problem(x, as_targets(t, len(x)), degree)
    powers, unseen = problem.in_powers()
    N, D, seen = len(x), degree + 1, len(problem.c)
    l2 = np.float64(noise_variance) / prior_variance
    log_l2 = np.log(l2)

    ridge = with_ridge(powers, l2)
    Q, T, order = pivoted_qr(ridge.R)
    explained, unexplained = ridge.c @ Q[:, :D], ridge.c @ Q[:, D:]
    to_weights = solve_triangular(T, np.eye(D))[order.argsort()]
    to_coefficients = problem.coefficients(Q[:seen, :D], unseen @ to_weights)
    peak = PolynomialFit(to_weights @ explained, problem.basis, to_coefficients @ explained)

    E = (problem.residual_ss + unexplained @ unexplained) / 2  # the ridge cost at the peak
    occam = D / 2 * log_l2 - np.log(np.abs(T.diagonal())).sum()  # ln(posterior/prior volume)
    log_evidence = -E / noise_variance - N / 2 * np.log(2 * np.pi * noise_variance) + occam
    sigma = noise_variance**0.5
    return BayesianFit(
        peak, noise_variance, float(log_evidence), sigma * to_weights, sigma * to_coefficients
    )

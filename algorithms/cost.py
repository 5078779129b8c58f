"""How badly a regression fits: J = ½ Σ(yₙ − tₙ)², and what follows from it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, as_numbers, as_targets, require_non_negative
from algorithms.least_squares import centre, triangle, within_range
from algorithms.types import Floats


def residuals(y: ArrayLike, t: ArrayLike) -> Floats:
    """yₙ − tₙ, for predictions y."""
    y = as_numbers(y, "y")
    if y.ndim != 1:
        raise CannotFit(f"y needs one prediction for each point, not shape {y.shape}.")
    return y - as_targets(t, len(y))


@within_range()
def cost(y: ArrayLike, t: ArrayLike) -> float:
    """J = ½ Σ(yₙ − tₙ)²."""
    return float(0.5 * (residuals(y, t) ** 2).sum())


@within_range()
def rms_error(y: ArrayLike, t: ArrayLike) -> float:
    """E_RMS = √(2J/N), in the units of t. It is also the most likely σ of Gaussian noise."""
    errors = residuals(y, t)
    if len(errors) == 0:
        raise CannotFit("There are no points to measure the error on.")
    return float(np.sqrt((errors**2).mean()))


@within_range()
def penalty(weights: ArrayLike, *, l1: float = 0, l2: float = 0) -> float:
    """(λ₂/2)‖w‖² + λ₁‖w‖₁, which E adds to J. Pass only the weights that are penalised."""
    require_non_negative(l1=l1, l2=l2)
    w = as_numbers(weights, "weights")
    return float(l2 / 2 * (w**2).sum() + l1 * np.abs(w).sum())


def require_variance(**variances: float) -> None:
    require_non_negative(**variances)
    for name, value in variances.items():
        if value == 0:
            raise CannotFit(f"{name} must be above 0: a Gaussian with no spread has no density.")


@within_range()
def noise_log_density(errors: ArrayLike, noise_variance: float) -> Floats:
    """ln N(e | 0, σ²) for each error e."""
    require_variance(noise_variance=noise_variance)
    squares = as_numbers(errors, "errors") ** 2
    return np.asarray(-squares / (2 * noise_variance) - 0.5 * np.log(2 * np.pi * noise_variance))


def noise_density(errors: ArrayLike, noise_variance: float) -> Floats:
    """The bell that stands on each point of the fitted curve."""
    return np.exp(noise_log_density(errors, noise_variance))


def log_likelihood(y: ArrayLike, t: ArrayLike, noise_variance: float) -> float:
    """Σ ln N(tₙ | yₙ, σ²) = −J/σ² − (N/2) ln 2πσ², so it peaks where J is lowest."""
    return float(noise_log_density(residuals(y, t), noise_variance).sum())


@dataclass(frozen=True, eq=False)
class CostSurface:
    """J(θ) = ½‖Xθ − t‖², held as ½‖Rθ − c‖² so that its cost does not grow with N."""

    R: Floats
    c: Floats

    @property
    def minimum(self) -> Floats:
        """The θ at the bottom. If the bottom is a valley, the one nearest to 0."""
        return np.asarray(np.linalg.lstsq(self.R, self.c)[0])

    @within_range()
    def at(self, theta: ArrayLike) -> Floats:
        """J for one θ, or for each along the last axis of an array."""
        theta, D = as_numbers(theta, "θ"), self.R.shape[1]
        if theta.shape[-1:] != (D,):
            raise CannotFit(f"θ needs one weight for each of {D} columns, not shape {theta.shape}.")
        return np.asarray(0.5 * ((theta @ self.R.T - self.c) ** 2).sum(axis=-1))

    def grid(self, first: ArrayLike, second: ArrayLike, rest: ArrayLike = ()) -> Floats:
        """J with the first weight along each row, the second down each column, the rest held."""
        axes = np.meshgrid(as_numbers(first, "θ"), as_numbers(second, "θ"))
        left = self.c - self.R[:, 2:] @ as_numbers(rest, "θ")
        return CostSurface(self.R[:, :2], left).at(np.stack(axes, axis=-1))

    def contour(self, through: ArrayLike) -> Floats:
        """The closed ellipse of two weights on which J is what it is at `through`."""
        _, stretch, axes = np.linalg.svd(self.R, full_matrices=False)
        if axes.shape != (2, 2) or np.linalg.matrix_rank(self.R) < 2:
            raise CannotFit(
                "The contours of J are ellipses only for two independent columns. "
                "With dependent ones, a whole line of weights fits equally well."
            )
        bottom = self.minimum
        radius = np.sqrt(2 * np.maximum(self.at(through) - self.at(bottom), 0))
        return np.asarray(bottom + (radius * circle() / stretch) @ axes)


def circle() -> Floats:
    """A unit vector for each degree from 0 to 360, exact on the axes."""
    angles = np.radians(np.arange(361))
    return np.column_stack([np.cos(angles), np.sin(angles)]).round(15)


@within_range()
def cost_surface(X: ArrayLike, t: ArrayLike, *, free_intercept: bool = False) -> CostSurface:
    """With `free_intercept`, each θ is given the intercept that suits it best, as in fit_linear."""
    X = as_inputs(X)
    table = np.column_stack([X, as_targets(t, len(X))])
    R = triangle(centre(table)[0] if free_intercept else table)
    return CostSurface(R[:, :-1], R[:, -1])

"""The cost J as a surface over the weights: its values, its minimum and its contours."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import (
    CannotFit,
    as_inputs,
    as_numbers,
    as_targets,
    raise_on_overflow,
)
from algorithms.solvers.factorisations import qr_r
from algorithms.solvers.least_squares import centre
from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class CostSurface:
    """J(θ) = ½‖Xθ − t‖², held as ½‖Rθ − c‖² so that its cost does not grow with N."""

    R: Floats
    c: Floats

    @property
    def minimum(self) -> Floats:
        """The θ that minimises J. If there are many, the one of least norm."""
        return np.asarray(np.linalg.lstsq(self.R, self.c)[0])

    @raise_on_overflow()
    def at(self, theta: ArrayLike) -> Floats:
        """J for one θ, or for each along the last axis of an array."""
        theta, D = as_numbers(theta, "θ"), self.R.shape[1]
        if theta.shape[-1:] != (D,):
            raise CannotFit(f"θ needs one weight for each of {D} columns, not shape {theta.shape}.")
        return np.asarray(0.5 * ((theta @ self.R.T - self.c) ** 2).sum(axis=-1))

    def grid(self, first: ArrayLike, second: ArrayLike, rest: ArrayLike = ()) -> Floats:
        """J with the first weight along each row, the second down each column, the rest held."""
        axes = np.meshgrid(as_numbers(first, "θ"), as_numbers(second, "θ"))
        c = self.c - self.R[:, 2:] @ as_numbers(rest, "θ")
        return CostSurface(self.R[:, :2], c).at(np.stack(axes, axis=-1))

    def contour(self, through: ArrayLike) -> Floats:
        """The closed ellipse of two weights on which J is what it is at `through`."""
        _, singular_values, axes = np.linalg.svd(self.R, full_matrices=False)
        if axes.shape != (2, 2) or np.linalg.matrix_rank(self.R) < 2:
            raise CannotFit(
                "The contours of J are ellipses only for two independent columns. "
                "With dependent ones, a whole line of weights fits equally well."
            )
        minimum = self.minimum
        radius = np.sqrt(2 * np.maximum(self.at(through) - self.at(minimum), 0))
        return np.asarray(minimum + (radius * circle() / singular_values) @ axes)


def circle() -> Floats:
    """A unit vector for each degree from 0 to 360, exact on the axes."""
    angles = np.radians(np.arange(361))
    return np.column_stack([np.cos(angles), np.sin(angles)]).round(15)


@raise_on_overflow()
def cost_surface(X: ArrayLike, t: ArrayLike, *, free_intercept: bool = False) -> CostSurface:
    """With `free_intercept`, each θ is paired with its optimal intercept, as in fit_linear."""
    X = as_inputs(X)
    table = np.column_stack([X, as_targets(t, len(X))])
    R = qr_r(centre(table)[0] if free_intercept else table)
    return CostSurface(R[:, :-1], R[:, -1])

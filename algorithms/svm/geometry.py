"""Lines and planes: the margin of any line, and the lift that turns a circle into a plane."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, as_numbers, as_signs
from algorithms.types import Bools, Floats


@dataclass(frozen=True, eq=False)
class Line:
    """The line w·x + b = 0 with ‖w‖ = 1, and how it separates a set of points."""

    weights: Floats
    bias: float
    distances: Floats  # tₙ(w·xₙ + b), negative on the wrong side

    @property
    def mistakes(self) -> Bools:
        """The points on the wrong side, or on the line itself."""
        return self.distances <= 0

    @property
    def nearest(self) -> int:
        """The point that sets the margin."""
        return int(self.distances.argmin())

    @property
    def margin(self) -> float:
        """The distance to the nearest point; negative if one is on the wrong side."""
        return float(self.distances.min())


def line_through(p: ArrayLike, q: ArrayLike, X: ArrayLike, y: ArrayLike) -> Line:
    """The line through p and q, in the orientation that makes fewer mistakes."""
    X = _as_2d(X)
    _, t = as_signs(y, len(X))
    start, end = (_as_2d([as_numbers(point, "A point")])[0] for point in (p, q))
    dx, dy = end - start
    if dx == dy == 0:
        raise CannotFit("A line needs two different points.")
    length = math.hypot(dx, dy)  # dividing by it last keeps p and q at exactly 0
    distances = t * (dx * (X[:, 1] - start[1]) - dy * (X[:, 0] - start[0])) / length
    w = np.array([-dy, dx]) / length
    orientations = [Line(side * w, -side * float(w @ start), side * distances) for side in (1, -1)]
    return min(orientations, key=lambda line: (line.mistakes.sum(), -line.margin))


def project(X: ArrayLike, weights: Floats, bias: float, level: ArrayLike = 0) -> Floats:
    """For each row, the nearest point with w·x + b = level. A level of t gives its own margin."""
    X = as_inputs(X, len(weights))
    if not weights.any():
        raise CannotFit("With w = 0 every point has the same y(x), so there is no boundary.")
    excess = X @ weights + bias - as_numbers(level, "level")
    return np.asarray(X - np.outer(excess, weights) / (weights @ weights))


def margins_by_angle(X: ArrayLike, y: ArrayLike, degrees: Floats) -> Floats:
    """The widest margin of any line at each angle; negative where none separates the classes."""
    X = _as_2d(X)
    _, t = as_signs(y, len(X))
    normals = np.column_stack([-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
    above, below = normals @ X[t > 0].T, normals @ X[t < 0].T
    gaps = above.min(axis=1) - below.max(axis=1), below.min(axis=1) - above.max(axis=1)
    return np.asarray(np.maximum(*gaps) / 2)


def lift(X: ArrayLike, height: float = 1) -> Floats:
    """φ(x) = (x₁, x₂, height·(x₁² + x₂²)), which maps the plane onto a paraboloid."""
    X = _as_2d(X)
    return np.column_stack([X, height * np.sum(X**2, axis=1)])


def _as_2d(X: ArrayLike) -> Floats:
    X = as_inputs(X)
    if X.shape[1] != 2:
        raise CannotFit(f"Points in the plane have 2 columns, not {X.shape[1]}.")
    return X

"""Gradient descent on J(θ) = ½ Σ(θᵀxₙ − tₙ)².

Batch descent uses every point for each step:  θ ← θ + α Σ(tₙ − θᵀxₙ)xₙ.
LMS (Widrow–Hoff) uses one:                    θ ← θ + α (tₙ − θᵀxₙ)xₙ.

X is used as given, so the line passes through the origin unless `with_ones` has added x₀ = 1.
After k steps of LMS the step size is α / (1 + decay · k).
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import (
    CannotFit,
    as_inputs,
    as_numbers,
    as_targets,
    raise_on_overflow,
    require_integer,
    require_non_negative,
)
from algorithms.regression.cost_surface import cost_surface
from algorithms.solvers.factorisations import column_norms
from algorithms.types import Floats

GRADIENT_TOLERANCE = 1e-10  # for each partial derivative, relative to its column and initial error
DIVERGENCE_FACTOR = 1e12  # diverged: J is this many times what it was at the start, or at θ = 0

Status = Literal["running", "converged", "diverged", "out of steps"]
Update = tuple[Floats, float, int | None]  # the new θ, the step size, and the point that was used


@dataclass(frozen=True, eq=False)
class DescentStep:
    """The state after a step. Step 0 is the start, and only the last is not "running"."""

    number: int
    theta: Floats
    cost: float  # J(θ), on all the points
    gradient: Floats  # ∇J(θ), on all the points
    step_size: float  # the α that led here
    point: int | None  # the row that led here, in LMS
    status: Status

    def predict(self, X: ArrayLike) -> Floats:
        return as_inputs(X, len(self.theta)) @ self.theta


def with_ones(X: ArrayLike) -> Floats:
    """Put x₀ = 1 in front of each row, which makes θ₀ the intercept."""
    X = as_numbers(X, "X")
    if X.ndim != 2:
        raise CannotFit(f"X needs a row a point and a column a feature, not shape {X.shape}.")
    return np.column_stack([np.ones(len(X)), X])


@raise_on_overflow()
def step_limit(X: ArrayLike) -> float:
    """2/λ_max(XᵀX). Batch descent converges with any smaller step, and diverges with a larger."""
    curvature = np.linalg.norm(as_inputs(X), 2) ** 2
    return float(2 / curvature) if curvature else math.inf


@raise_on_overflow()
def lms_limit(X: ArrayLike) -> float:
    """2/max‖xₙ‖². With any smaller step, an update shrinks the error on the point that it uses."""
    longest = (as_inputs(X) ** 2).sum(axis=1).max()
    return float(2 / longest) if longest else math.inf


def batch_descent(
    X: ArrayLike,
    t: ArrayLike,
    step_size: float,
    *,
    steps: int = 100,
    start: ArrayLike | None = None,
) -> Iterator[DescentStep]:
    """Each step follows the negative gradient of J."""
    require_non_negative(step_size=step_size)
    X = as_inputs(X)
    t = as_targets(t, len(X))

    def update(_: int, theta: Floats) -> Update:
        gradient = (X @ theta - t) @ X
        return theta - step_size * gradient, step_size, None

    return _descend(X, t, update, steps, start, is_batch=True)


def lms(
    X: ArrayLike,
    t: ArrayLike,
    step_size: float,
    *,
    steps: int = 100,
    start: ArrayLike | None = None,
    decay: float = 0,
    rng: np.random.RandomState | np.random.Generator | None = None,
) -> Iterator[DescentStep]:
    """Cycles through the points: in their own order, or in one shuffled by `rng`."""
    require_non_negative(step_size=step_size, decay=decay)
    X = as_inputs(X)
    t = as_targets(t, len(X))
    order = np.arange(len(X)) if rng is None else rng.permutation(len(X))

    def update(k: int, theta: Floats) -> Update:
        n = int(order[k % len(X)])
        alpha = step_size / (1 + decay * k)
        return theta + alpha * (t[n] - theta @ X[n]) * X[n], alpha, n

    return _descend(X, t, update, steps, start, is_batch=False)


def _descend(
    X: Floats,
    t: Floats,
    update: Callable[[int, Floats], Update],
    steps: int,
    start: ArrayLike | None,
    *,
    is_batch: bool,
) -> Iterator[DescentStep]:
    require_integer("steps", steps, 0)
    D = X.shape[1]
    theta = np.zeros(D) if start is None else as_numbers(start, "start")
    if theta.shape != (D,):
        raise CannotFit(f"start needs one weight for each of {D} columns, not shape {theta.shape}.")
    surface = cost_surface(X, t)
    with raise_on_overflow():
        scale = float(surface.at([theta, np.zeros(D)]).max())
        tolerance = GRADIENT_TOLERANCE * column_norms(X) * math.sqrt(2 * scale)

    def evaluate(k: int, theta: Floats, alpha: float, n: int | None) -> DescentStep:
        errors = surface.R @ theta - surface.c
        J, gradient = float(errors @ errors / 2), errors @ surface.R
        status: Status = "running" if k < steps else "out of steps"
        if DIVERGENCE_FACTOR * scale < J:
            status = "diverged"
        # LMS stays at the minimum only if every residual is 0.
        elif (np.abs(gradient) <= tolerance).all() and (
            is_batch or GRADIENT_TOLERANCE**2 * scale >= J
        ):
            status = "converged"
        return DescentStep(k, theta, J, gradient, alpha, n, status)

    @np.errstate(over="raise", invalid="raise")
    def advance(step: DescentStep) -> DescentStep:
        return evaluate(step.number + 1, *update(step.number, step.theta))

    return _iterate(evaluate(0, theta, 0.0, None), advance)


def _iterate(
    step: DescentStep, advance: Callable[[DescentStep], DescentStep]
) -> Iterator[DescentStep]:
    """A step that would overflow is not taken, so every number that comes out is finite."""
    while step.status == "running":
        try:
            following = advance(step)
        except FloatingPointError:
            step = replace(step, status="diverged")
        else:
            yield step
            step = following
    yield step

"""The perceptron: go through the points in order, and add each mistake to the weights.

    if tₙ wᵀxₙ ≤ 0:  w ← w + tₙxₙ,    from w = 0, with x₀ = 1 for the intercept

If every ‖xₙ‖ ≤ R, and some unit vector u has every tₙ uᵀxₙ ≥ γ > 0, it stops within (R/γ)² updates
(Novikoff). If no line separates the classes, it never stops.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, as_signs, require_integer
from algorithms.discriminative.line import LinearClassifier
from algorithms.solvers.whitening import as_columns, centred, feature_sds, require_safe_range
from algorithms.svm import fit_svm
from algorithms.types import Floats, Labels

LOOK_AHEAD = 128  # points that are tested at once


@dataclass(frozen=True, eq=False)
class Update:
    epoch: int  # the pass through the points, from 1
    row: int  # the point that was wrong
    weights: Floats  # after the update
    intercept: float
    _classes: Labels
    _signed: Floats

    @cached_property
    def model(self) -> LinearClassifier:
        """It has converged if no point is left to correct."""
        done = _next_mistake(self._signed, np.append(self.intercept, self.weights), 0) is None
        return LinearClassifier(self._classes, self.weights, self.intercept, done)


def perceptron(X: ArrayLike, y: ArrayLike, *, epochs: int = 100) -> Iterator[Update]:
    """Each update, until a whole pass makes no mistake or the passes run out."""
    require_integer("epochs", epochs, 1)
    classes, signed = _signed_points(X, y)
    w = np.zeros(signed.shape[1])
    for epoch in range(1, epochs + 1):
        n = _next_mistake(signed, w, 0)
        if n is None:
            return
        while n is not None:
            w = w + signed[n]
            yield Update(epoch, n, w[1:], float(w[0]), classes, signed)
            n = _next_mistake(signed, w, n + 1)


def _signed_points(X: ArrayLike, y: ArrayLike) -> tuple[Labels, Floats]:
    """The classes, and a row tₙ(1, xₙ) for each point."""
    inputs = as_inputs(X)
    require_safe_range(as_columns(inputs))
    classes, t = as_signs(y, len(inputs))
    return classes, t[:, None] * np.column_stack([np.ones(len(t)), inputs])


def _next_mistake(signed: Floats, w: Floats, start: int) -> int | None:
    """The first point from `start` on that is on the boundary, or on its wrong side."""
    for first in range(start, len(signed), LOOK_AHEAD):
        wrong = (signed[first : first + LOOK_AHEAD] * w).sum(axis=1) <= 0
        if wrong.any():
            return first + int(wrong.argmax())
    return None


@dataclass(frozen=True)
class Bound:
    radius: float  # R
    margin: float  # γ; 0 if the classes are not separable

    @property
    def updates(self) -> float:
        ratio = self.radius / self.margin if self.margin else math.inf
        return ratio * ratio


def perceptron_bound(X: ArrayLike, y: ArrayLike) -> Bound:
    """With the largest γ or, where that is too small to compute, that of some separating line."""
    _, signed = _signed_points(X, y)
    radius, t = float(np.linalg.norm(signed, axis=1).max()), signed[:, 0]
    mean, offsets = centred(as_columns(t[:, None] * signed[:, 1:]))
    sds = feature_sds(offsets)
    sds[sds == 0] = 1
    normals = []
    with suppress(CannotFit):
        # Whether a line separates them does not depend on units, so ask in well-scaled ones.
        line = fit_svm(offsets.T / sds, t, C=math.inf)
        normals.append(np.append(line.bias - line.weights / sds @ mean, line.weights / sds))
        # The widest margin between these points and their mirror images passes through the origin.
        sides = np.repeat([1, -1], len(t))
        normals.append(fit_svm(np.vstack([signed, -signed]), sides, C=math.inf).weights)
    margins = (float((signed @ u).min() / np.linalg.norm(u)) for u in normals)
    return Bound(radius, max([0.0, *margins]))

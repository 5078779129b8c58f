"""The lasso and the elastic net, solved exactly.

Minimise ½‖Xw − t‖² + (λ₂/2)‖w‖² + λ₁‖w‖₁. Once the sign of every weight is known, ‖w‖₁ is
linear and the answer is one linear solve. The signs are right when each column's correlation
with the residual, xⱼᵀ(t − Xw), is λ₁ sign(wⱼ) where wⱼ ≠ 0, and at most λ₁ in size elsewhere.
`minimise` searches for those signs at a given penalty; `lasso_path` follows them as λ₁ falls.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_inputs, as_targets, require_non_negative, within_range
from algorithms.factorisations import factorise, lengths, substitute
from algorithms.least_squares import (
    ROUNDING,
    Reduced,
    least_squares,
    reduce_centred,
    ridge,
    with_ridge,
)
from algorithms.types import Floats, Ints

TIE = 1e-12  # penalties or correlations this close, relative to their size, are equal


class _Face:
    """The best weights with given signs. They are linear in λ₁, and so are the correlations."""

    def __init__(self, problem: Reduced, signs: Floats) -> None:
        self.problem = problem
        active = signs.nonzero()[0]
        Q, self.T, order = factorise(problem.R[:, active])
        self.active: Ints = active[order]
        self.span, self.rest = Q[:, : len(active)], Q[:, len(active) :]
        self.projection = problem.c @ self.span
        self.pull = substitute(self.T, signs[self.active], transposed=True)

    def weights(self, l1: float) -> Floats:
        w = np.zeros(self.problem.R.shape[1])
        w[self.active] = substitute(self.T, self.projection - l1 * self.pull)
        return w

    def fitted(self, l1: float) -> Floats:
        return self.span @ (self.projection - l1 * self.pull)

    def correlations(self) -> tuple[Floats, Floats, Floats]:
        """Their values at λ₁ = 0, their slopes, and each column's distance from the active ones."""
        R, c, noise = self.problem.R, self.problem.c, self.problem.noise
        outside = self.rest.T @ R
        distance = lengths(outside)
        if noise.any():
            distance[distance <= noise + noise[self.active] @ np.abs(self.recipe(R))] = 0
        distance[self.active] = 0
        return (c @ self.rest) @ outside * (distance > 0), (self.span @ self.pull) @ R, distance

    def recipe(self, columns: Floats) -> Floats:
        """The mix of active columns that comes closest to each of these."""
        return substitute(self.T, self.span.T @ columns)


def minimise(
    problem: Reduced, penalties: Iterable[tuple[float, float]]
) -> Iterator[tuple[Floats, Floats]]:
    """For each pair (λ₁, λ₂), the weights w and the fit Rw."""
    starts: dict[bool, Floats] = {}  # the last answer with λ₂, and the last without
    for l1, l2 in penalties:
        require_non_negative(l1=l1, l2=l2)
        if l1 == 0:
            w, fitted = ridge(problem, l2)
        else:
            stacked = with_ridge(problem, l2)
            start = starts[l2 > 0] if (l2 > 0) in starts else _guess(stacked, float(l1))
            w, fitted = _active_set(stacked, float(l1), start)
            starts[l2 > 0] = w
        yield w, fitted[: len(problem.c)]


def _active_set(problem: Reduced, l1: float, w: Floats) -> tuple[Floats, Floats]:
    """Every move lowers the cost, so no pattern of signs comes back, and the search ends."""
    seen = set()
    while True:
        signs = np.sign(w)
        face = _Face(problem, signs)
        best = face.weights(l1)
        if (best * signs < 0).any():
            w = _walk(w, best - w, 1.0)
            continue
        w = best
        at_zero, slope, distance = face.correlations()
        correlation = at_zero + l1 * slope
        excess = np.where(signs == 0, np.abs(correlation) - l1 * (1 + TIE), 0)
        if not (excess > 0).any() or signs.tobytes() in seen:
            return _without_specks(problem, w), face.fitted(l1)
        seen.add(signs.tobytes())

        # Let in the most correlated column, while the active ones make room for it.
        j = excess.argmax()
        direction = np.zeros(len(w))
        direction[face.active] = -face.recipe(problem.R[:, j])
        direction[j] = 1
        length = excess[j] / distance[j] / distance[j] if distance[j] else np.inf
        w = _walk(w, np.sign(correlation[j]) * direction, length)


def _without_specks(problem: Reduced, w: Floats) -> Floats:
    """At a knot or a tie, a weight that should be 0 can be left with nothing but rounding."""
    speck = np.abs(w) * lengths(problem.R) < 4 * ROUNDING * np.linalg.norm(problem.c)
    return np.where(speck, 0, w)


def _walk(w: Floats, direction: Floats, length: float) -> Floats:
    """Go `length` along the direction, but stop where a weight reaches 0."""
    shrinking = (np.sign(w) * direction < 0).nonzero()[0]
    reach = -w[shrinking] / direction[shrinking]
    length = float(reach.min(initial=length))
    w = w + length * direction
    w[shrinking[reach <= length * (1 + TIE)]] = 0
    return w


def _guess(problem: Reduced, l1: float) -> Floats:
    """A head start: take the signs of least squares, and drop all that the penalty overturns."""
    rows, D = problem.R.shape
    if rows < D:
        return np.zeros(D)
    signs = np.sign(least_squares(problem)[0])
    while ((w := _Face(problem, signs).weights(l1)) * signs < 0).any():
        signs = np.where(w * signs > 0, signs, 0)
    return w


@dataclass(frozen=True, eq=False)
class LassoPath:
    """The lasso at every λ₁: between two knots, each weight moves in a straight line."""

    penalties: Floats  # the knots in λ₁, falling to 0
    weights: Floats  # a row a knot

    def weights_at(self, l1: float | Floats) -> Floats:
        """For an array of penalties, a row for each."""
        require_non_negative(l1=float(np.min(l1)))
        rising = self.penalties[::-1]
        return np.array([np.interp(l1, rising, column[::-1]) for column in self.weights.T]).T


@within_range()
def lasso_path(X: ArrayLike, t: ArrayLike) -> LassoPath:
    """Lower λ₁ from where every weight is 0. At each knot a weight joins or leaves.

    Where least squares has many answers, the path ends on one with the least ‖w‖₁.
    """
    X = as_inputs(X)
    problem, _, _ = reduce_centred(X, as_targets(t, len(X)))
    l1, signs = np.inf, np.zeros(X.shape[1])
    knots: dict[float, Floats] = {}
    seen = {signs.tobytes()}
    while l1 > 0:
        face = _Face(problem, signs)
        changes, new_signs = _changes(face, signs)
        # Tied columns change one at a time, the first one first, and never go round in a circle.
        changes[changes >= l1 * (1 - TIE)] = l1
        for j in (-changes).argsort(kind="stable"):
            after = np.where(np.arange(len(signs)) == j, new_signs, signs)
            if changes[j] == 0 or after.tobytes() not in seen:
                break
        l1 = float(changes[j]) if after.tobytes() not in seen else 0.0
        if l1 not in knots:
            knots[l1] = _without_specks(problem, face.weights(l1))
        changing = (changes >= l1 * (1 - TIE)) & (l1 > 0)
        knots[l1] = np.where((knots[l1] * signs > 0) & ~changing, knots[l1], 0)
        signs = after
        seen.add(signs.tobytes())
    return LassoPath(np.array(list(knots)), np.array(list(knots.values())))


def _changes(face: _Face, signs: Floats) -> tuple[Floats, Floats]:
    """For each column, the λ₁ at which it would join or leave (0 for never), and its new sign."""
    at_zero, slope, distance = face.correlations()
    blur = face.problem.target_noise * len(signs)
    rounding = blur * distance + face.problem.noise * np.linalg.norm(face.problem.c @ face.rest)
    new_signs = np.where(np.abs(at_zero) > rounding, np.sign(at_zero), 0)
    changes = new_signs * at_zero / np.maximum(1 - new_signs * slope, ROUNDING)

    inverse = substitute(face.T, np.eye(len(face.active)))
    end, rate = inverse @ face.projection, inverse @ face.pull
    s = signs[face.active]
    crosses = (s * end < -blur * lengths(inverse.T)) & (s * rate < 0)
    changes[face.active[crosses]] = end[crosses] / rate[crosses]
    return changes, new_signs

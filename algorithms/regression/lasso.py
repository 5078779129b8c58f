"""The lasso and the elastic net, solved exactly.

Minimise ½‖Xw − t‖² + (λ₂/2)‖w‖² + λ₁‖w‖₁. Once the sign of every weight is known, ‖w‖₁ is
linear and the answer is one linear solve. The signs are right when each column's correlation
with the residual, xⱼᵀ(t − Xw), is λ₁ sign(wⱼ) where wⱼ ≠ 0, and at most λ₁ in size elsewhere.
`minimise` searches for those signs at a given penalty; `lasso_path` follows them as λ₁ falls.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_inputs, as_targets, raise_on_overflow, require_non_negative
from algorithms.solvers.factorisations import column_norms, pivoted_qr, solve_triangular
from algorithms.solvers.least_squares import (
    ROUND_OFF,
    ReducedProblem,
    least_squares,
    reduce_centred,
    ridge,
    with_ridge,
)
from algorithms.types import Floats, Ints

TIE = 1e-12  # penalties or correlations this close, relative to their size, are equal


class _SignedProblem:
    """The best weights with given signs. They are linear in λ₁, and so are the correlations."""

    def __init__(self, problem: ReducedProblem, signs: Floats) -> None:
        self.problem = problem
        active = signs.nonzero()[0]
        Q, self.T, order = pivoted_qr(problem.R[:, active])
        self.active: Ints = active[order]
        self.span, self.Q_perp = Q[:, : len(active)], Q[:, len(active) :]
        self.projection = problem.c @ self.span
        self.residual = problem.c @ self.Q_perp
        self.shrinkage = solve_triangular(self.T, signs[self.active], transposed=True)

    @cached_property
    def inverse(self) -> Floats:
        return solve_triangular(self.T, np.eye(len(self.active)))

    def weights(self, l1: float) -> Floats:
        w = np.zeros(self.problem.R.shape[1])
        w[self.active] = solve_triangular(self.T, self.projection - l1 * self.shrinkage)
        return w

    def fitted(self, l1: float) -> Floats:
        return self.span @ (self.projection - l1 * self.shrinkage)

    def correlations(self) -> tuple[Floats, Floats, Floats]:
        """Their values at λ₁ = 0, their slopes, and each column's distance from the active ones."""
        R, noise = self.problem.R, self.problem.noise
        outside = self.Q_perp.T @ R
        distance = column_norms(outside)
        if noise.any():
            coefficients = self.inverse @ (self.span.T @ R)
            distance[distance <= noise + noise[self.active] @ np.abs(coefficients)] = 0
        distance[self.active] = 0
        return (
            self.residual @ outside * (distance > 0),
            (self.span @ self.shrinkage) @ R,
            distance,
        )

    def regress(self, columns: Floats) -> Floats:
        """The least-squares coefficients of these columns on the active ones."""
        return solve_triangular(self.T, self.span.T @ columns)


def minimise(
    problem: ReducedProblem, penalties: Iterable[tuple[float, float]]
) -> Iterator[tuple[Floats, Floats]]:
    """For each pair (λ₁, λ₂), the weights w and the fit Rw."""
    starts: dict[bool, Floats] = {}  # the last answer with λ₂, and the last without
    for l1, l2 in penalties:
        require_non_negative(l1=l1, l2=l2)
        if l1 == 0:
            w, fitted = ridge(problem, l2)
        else:
            stacked = with_ridge(problem, l2)
            start = starts[l2 > 0] if (l2 > 0) in starts else _warm_start(stacked, float(l1))
            w, fitted = _active_set(stacked, float(l1), start)
            starts[l2 > 0] = w
        yield w, fitted[: len(problem.c)]


def _active_set(problem: ReducedProblem, l1: float, w: Floats) -> tuple[Floats, Floats]:
    """Every move lowers the cost, so no pattern of signs comes back, and the search ends."""
    seen = set()
    while True:
        signs = np.sign(w)
        signed = _SignedProblem(problem, signs)
        best = signed.weights(l1)
        if (best * signs < 0).any():
            w = _step(w, best - w, 1.0)
            continue
        w = best
        at_zero, slope, distance = signed.correlations()
        correlation = at_zero + l1 * slope
        excess = np.where(signs == 0, np.abs(correlation) - l1 * (1 + TIE), 0)
        if not (excess > 0).any() or signs.tobytes() in seen:
            return _zero_round_off(problem, w), signed.fitted(l1)
        seen.add(signs.tobytes())

        # Activate the most correlated column, and adjust the active weights to compensate.
        j = excess.argmax()
        direction = np.zeros(len(w))
        direction[signed.active] = -signed.regress(problem.R[:, j])
        direction[j] = 1
        length = excess[j] / distance[j] / distance[j] if distance[j] else np.inf
        w = _step(w, np.sign(correlation[j]) * direction, length)


def _zero_round_off(problem: ReducedProblem, w: Floats) -> Floats:
    """At a knot or a tie, a weight that should be 0 can be left as round-off."""
    columns, target = problem.norms
    return np.where(np.abs(w) * columns < 4 * ROUND_OFF * target, 0, w)


def _step(w: Floats, direction: Floats, length: float) -> Floats:
    """Go `length` along the direction, but stop where a weight reaches 0."""
    shrinking = (np.sign(w) * direction < 0).nonzero()[0]
    to_zero = -w[shrinking] / direction[shrinking]
    length = float(to_zero.min(initial=length))
    w = w + length * direction
    w[shrinking[to_zero <= length * (1 + TIE)]] = 0
    return w


def _warm_start(problem: ReducedProblem, l1: float) -> Floats:
    """Start from the signs of least squares, and drop each weight whose sign the penalty flips."""
    rows, D = problem.R.shape
    if rows < D:
        return np.zeros(D)
    signs = np.sign(least_squares(problem)[0])
    while ((w := _SignedProblem(problem, signs).weights(l1)) * signs < 0).any():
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


@raise_on_overflow()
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
        signed = _SignedProblem(problem, signs)
        changes, new_signs = _changes(signed, signs)
        # Tied columns change one at a time, lowest index first. `seen` prevents cycling.
        changes[changes >= l1 * (1 - TIE)] = l1
        for j in (-changes).argsort(kind="stable"):
            after = signs.copy()
            after[j] = new_signs[j]
            if changes[j] == 0 or after.tobytes() not in seen:
                break
        l1 = float(changes[j]) if after.tobytes() not in seen else 0.0
        if l1 not in knots:
            knots[l1] = _zero_round_off(problem, signed.weights(l1))
        changing = (changes >= l1 * (1 - TIE)) & (l1 > 0)
        knots[l1] = np.where((knots[l1] * signs > 0) & ~changing, knots[l1], 0)
        signs = after
        seen.add(signs.tobytes())
    return LassoPath(np.array(list(knots)), np.array(list(knots.values())))


def _changes(signed: _SignedProblem, signs: Floats) -> tuple[Floats, Floats]:
    """For each column, the λ₁ at which it would join or leave (0 for never), and its new sign."""
    at_zero, slope, distance = signed.correlations()
    noise = signed.problem.target_noise * len(signs)
    round_off = noise * distance + signed.problem.noise * math.hypot(*signed.residual)
    new_signs = np.where(np.abs(at_zero) > round_off, np.sign(at_zero), 0)
    changes = new_signs * at_zero / np.maximum(1 - new_signs * slope, ROUND_OFF)

    inverse = signed.inverse
    end, rate = inverse @ signed.projection, inverse @ signed.shrinkage
    s = signs[signed.active]
    crosses = (s * end < -noise * column_norms(inverse.T)) & (s * rate < 0)
    changes[signed.active[crosses]] = end[crosses] / rate[crosses]
    return changes, new_signs

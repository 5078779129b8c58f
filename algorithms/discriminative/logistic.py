"""Logistic regression, by Newton's method. With more than two classes, σ becomes a softmax.

    minimise  −Σₙ ln P(tₙ given xₙ) + (λ₂/2) ‖w‖²,    P(t = +1 given x) = σ(wᵀx + b)

If the classes are separable and λ₂ = 0, a longer w is always better, and there is no optimum. The
fit then stops at finite weights that separate them, with `.converged` False.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_indicators, as_inputs, require_non_negative
from algorithms.discriminative.softmax import cross_entropy, softmax, subtract_max
from algorithms.solvers.hessian import Hessian, NewtonSolver
from algorithms.solvers.whitening import (
    as_columns,
    centred,
    feature_sds,
    require_safe_range,
    whitening,
)
from algorithms.types import Floats, Labels

MAX_STEPS = 200
# With no penalty, a cost this low means that the classes are separated.
SEPARATED_COST = 1e-6
# Newton's method stops when a step's predicted decrease is below this share of the cost.
TOLERANCE = 1e-11
# At an optimum the last step barely moves the scores. If the weights diverge, it still does.
SCORE_TOLERANCE = 3e-3
# A step that leaves less than this share of the cost is worth doubling.
DOUBLING_RATIO = 0.8


@dataclass(frozen=True, eq=False)
class Logistic:
    classes: Labels
    weights: Floats  # (D,) for two classes; otherwise (K, D), with rows that sum to zero
    intercept: float | Floats
    converged: bool

    def decision(self, X: ArrayLike) -> Floats:
        """The log-odds wᵀx + b, (N,); with more than two classes, each one's score, (N, K)."""
        return as_inputs(X, self.weights.shape[-1]) @ self.weights.T + self.intercept

    def posterior(self, X: ArrayLike) -> Floats:
        return softmax(self._scores(X)).T

    def predict(self, X: ArrayLike) -> Labels:
        return np.asarray(self.classes[self._scores(X).argmax(axis=0)])

    @property
    def parameter_count(self) -> int:
        return (len(self.classes) - 1) * (int(self.weights.shape[-1]) + 1)

    def _scores(self, X: ArrayLike) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            a = self.decision(X)
            return subtract_max(np.array([np.zeros(len(a)), a]) if a.ndim == 1 else as_columns(a))


def fit_logistic(X: ArrayLike, y: ArrayLike, *, l2: float = 0) -> Logistic:
    """The most likely weights, less the penalty. The intercept is not penalised."""
    return deque(logistic_steps(X, y, l2=l2), maxlen=1)[0]


def logistic_steps(X: ArrayLike, y: ArrayLike, *, l2: float = 0) -> Iterator[Logistic]:
    """The model after each of Newton's steps. Only the last can have converged."""
    require_non_negative(l2=l2)
    columns = as_columns(as_inputs(X))
    require_safe_range(columns)
    N = columns.shape[1]
    classes, T = as_indicators(y, N)

    # The same problem, in whitened coordinates, where it is well conditioned.
    mean, offsets = centred(columns)
    forward = _coordinates(offsets, l2)
    Phi = np.vstack([np.ones(N), forward @ offsets])
    penalty = np.pad(l2 * forward @ forward.T, (1, 0))

    for theta, converged in _newton(Phi, T, penalty):
        W = theta[:, 1:] @ forward
        b = theta[:, 0] - W @ mean
        if len(classes) == 2:  # only the difference between the two scores matters
            yield Logistic(classes, W[1] - W[0], float(b[1] - b[0]), converged)
        else:
            yield Logistic(classes, W - W.mean(axis=0), b - b.mean(), converged)


def _newton(Phi: Floats, T: Floats, penalty: Floats) -> Iterator[tuple[Floats, bool]]:
    """θ ← θ − H⁻¹g, with a line search. The penalty is ½ θ·penalty·θᵀ."""
    contrasts = _contrasts(len(T))

    def cost(theta: Floats) -> float:
        return (
            cross_entropy(contrasts @ theta @ Phi, T) + float(np.vdot(theta @ penalty, theta)) / 2
        )

    penalised = penalty.any()
    theta = np.zeros((contrasts.shape[1], len(Phi)))
    solver = NewtonSolver()
    current = cost(theta)
    yield contrasts @ theta, False
    for _ in range(MAX_STEPS):
        if solver.exhausted or (not penalised and current < SEPARATED_COST):
            break
        scores = contrasts @ theta @ Phi
        P = softmax(scores)
        gradient = contrasts.T @ (_residuals(P, T) @ Phi.T) + theta @ penalty
        negligible = TOLERANCE * current
        step, solved = solver.solve(Hessian(Phi, P, contrasts, penalty), gradient, negligible)
        decrement = float(np.vdot(gradient, step))
        if decrement <= negligible:
            moving = np.abs(contrasts @ step @ Phi) > SCORE_TOLERANCE * (1 + np.abs(scores))
            if penalised or (solved and not moving.any()):
                yield contrasts @ (theta - step), True
            break
        rate = 1.0
        while (trial := cost(theta - rate * step)) > current - 1e-4 * rate * decrement:
            rate /= 2
            if rate < 1e-12:
                return
        while solver.iterative and SEPARATED_COST < trial < DOUBLING_RATIO * current:
            if (doubled := cost(theta - 2 * rate * step)) >= DOUBLING_RATIO * trial:
                break
            rate, trial = 2 * rate, doubled
        theta, current = theta - rate * step, trial
        yield contrasts @ theta, False


def _contrasts(K: int) -> Floats:
    """(K, K − 1), Helmert's. Only differences of scores matter, so the scores sum to zero."""
    if K == 2:
        return np.array([[-0.5], [0.5]])
    k = np.arange(1, K)
    return np.asarray(
        (np.triu(np.ones((K, K - 1))) - k * np.eye(K, K - 1, -1)) / np.sqrt(k * k + k)
    )


def _coordinates(offsets: Floats, l2: float) -> Floats:
    """The map that whitens the data and the penalty together, and leaves the penalty diagonal."""
    D, N = offsets.shape
    scale = np.sqrt(feature_sds(offsets) ** 2 + l2 / N + 1e-300)
    covariance = (offsets @ offsets.T + l2 * np.eye(D)) / N
    variances, axes = np.linalg.eigh(covariance / np.outer(scale, scale))
    if variances[0] > 1e-8:
        forward = (axes / np.sqrt(variances)).T / scale
    else:  # nearly dependent columns need the precision that forming a covariance loses
        forward = whitening(np.hstack([offsets, np.sqrt(l2) * np.eye(D)])).forward
    return np.asarray(np.linalg.svd(forward)[0].T @ forward if l2 else forward)


def _residuals(P: Floats, T: Floats) -> Floats:
    """P − T, with 1 − p summed from the other classes, which avoids cancellation when p ≈ 1."""
    wrong = P * (1 - T)
    return np.asarray(wrong - T * wrong.sum(axis=0))

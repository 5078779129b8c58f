"""Logistic regression, by Newton's method. With more than two classes, σ becomes a softmax.

    minimise  −Σₙ ln P(tₙ given xₙ) + (λ₂/2) ‖w‖²,    P(t = +1 given x) = σ(wᵀx + b)

If a line parts the classes and λ₂ = 0, a longer w is always better, and there is no optimum. The
fit then stops at finite weights that part them, with `.converged` False.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import helmert

from algorithms.checks import as_indicators, as_inputs, require_non_negative
from algorithms.softmax import below_the_top, cross_entropy, softmax
from algorithms.types import Floats, Labels
from algorithms.whitening import as_columns, centred, require_squarable, whitening

MOST_STEPS = 200
# With no penalty, a cost this low means that every point is on its own side, and sure of it.
PARTED = 1e-6
# Newton's method stops when a step promises less than this share of the cost.
NOTHING_TO_GAIN = 1e-11
# At an optimum the last step barely moves the scores. On the way to infinity it still does.
STILL_MOVING = 3e-3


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
            return below_the_top(np.array([np.zeros(len(a)), a]) if a.ndim == 1 else as_columns(a))


def fit_logistic(X: ArrayLike, y: ArrayLike, *, l2: float = 0) -> Logistic:
    """The most likely weights, less the penalty. The intercept is not penalised."""
    require_non_negative(l2=l2)
    columns = as_columns(as_inputs(X))
    require_squarable(columns)
    D, N = columns.shape
    classes, T = as_indicators(y, N)

    # The same problem, in coordinates where the data and the penalty together are round.
    mean, offsets = centred(columns)
    ridge = np.sqrt(l2) * np.eye(D)
    forward = whitening(np.hstack([offsets, ridge])).forward
    forward = np.linalg.svd(forward)[0].T @ forward  # turned so that the penalty is diagonal
    Phi = np.vstack([np.ones(N), forward @ offsets])
    root = np.vstack([np.zeros(D), forward @ ridge])
    # Adding one vector to every class's weights changes nothing, so keep their sum at zero.
    contrasts = np.array([[-0.5], [0.5]]) if len(T) == 2 else helmert(len(T)).T

    theta, converged = _newton(Phi, T, contrasts, root)
    W = theta[:, 1:] @ forward
    b = theta[:, 0] - W @ mean
    if len(classes) == 2:  # only the difference between the two scores matters
        return Logistic(classes, W[1] - W[0], float(b[1] - b[0]), converged)
    return Logistic(classes, W - W.mean(axis=0), b - b.mean(), converged)


def _newton(Phi: Floats, T: Floats, contrasts: Floats, root: Floats) -> tuple[Floats, bool]:
    """θ ← θ − H⁻¹g, halving any step that fails to lower the cost. The penalty is ½‖θ root‖²."""

    def cost(theta: Floats) -> float:
        return cross_entropy(contrasts @ theta @ Phi, T) + float(np.sum((theta @ root) ** 2)) / 2

    penalised = root.any()
    theta = np.zeros((contrasts.shape[1], len(Phi)))
    per_class = np.kron(contrasts, np.eye(len(Phi)))
    penalty_hessian = np.kron(np.eye(len(theta)), root @ root.T)
    now = cost(theta)
    for _ in range(MOST_STEPS):
        if not penalised and now < PARTED:
            break
        scores = contrasts @ theta @ Phi
        P = softmax(scores)
        gradient = contrasts.T @ _residuals(P, T) @ Phi.T + theta @ root @ root.T
        hessian = per_class.T @ _hessian(P, Phi) @ per_class + penalty_hessian
        # A penalty can curve one weight 1e20 times more than the next, so even them out.
        scale = np.sqrt(hessian.diagonal() + 1e-300) if penalised else np.ones(theta.size)
        step, curved = _solve(hessian, gradient, scale)
        promised = float(np.vdot(gradient, step))
        if promised <= NOTHING_TO_GAIN * now:
            moving = np.abs(contrasts @ step @ Phi) > STILL_MOVING * (1 + np.abs(scores))
            if penalised or (curved and not moving.any()):
                return contrasts @ (theta - step), True
            break
        rate = 1.0
        while (after := cost(theta - rate * step)) > now - 1e-4 * rate * promised:
            rate /= 2
            if rate < 1e-12:
                return contrasts @ theta, False
        theta, now = theta - rate * step, after
    return contrasts @ theta, False


def _residuals(P: Floats, T: Floats) -> Floats:
    """P − T, with 1 − p summed from the other classes, which keeps its digits when p ≈ 1."""
    wrong = P * (1 - T)
    return np.asarray(wrong - T * wrong.sum(axis=0))


def _hessian(P: Floats, Phi: Floats) -> Floats:
    """Block (j, k) is Σₙ pⱼ(δⱼₖ − pₖ) φφᵀ, so each row of blocks sums to zero."""
    K, M = len(P), len(Phi)
    weighted = (P[:, None] * Phi).reshape(K * M, -1)
    blocks = -(weighted @ weighted.T).reshape(K, M, K, M)
    k = np.arange(K)
    blocks[k, :, k] = 0
    blocks[k, :, k] = -blocks.sum(axis=2)
    return blocks.reshape(K * M, K * M)


def _solve(hessian: Floats, gradient: Floats, scale: Floats) -> tuple[Floats, bool]:
    """H⁻¹g in the directions where the cost still curves, and whether that is all of them."""
    curvature, directions = np.linalg.eigh(hessian / np.outer(scale, scale))
    curved = curvature > 1e-15 * curvature[-1]
    V = directions[:, curved] / scale[:, None]
    step = V @ (gradient.ravel() @ V / curvature[curved])
    return step.reshape(gradient.shape), bool(curved.all())

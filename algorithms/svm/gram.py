"""The Gram matrix Kₙₘ = k(xₙ, xₘ), held either as features or as rows.

The solvers work with the signed multipliers βₙ = αₙtₙ. Both forms turn β into `weights`, and
weights into the `scores` w·φ(xₙ) = (Kβ)ₙ. Both solve the equations of an interior-point step,

    scores(Δw) + Δb + D Δβ = h,    Δw = weights(Δβ) + drift,    ΣΔβ = −imbalance,

in which D is diagonal and positive, and drift is the round-off in weights(β) − w.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from algorithms.svm.cholesky import STRIP, banded_solver, dense_solver, with_bias
from algorithms.svm.kernels import Kernel
from algorithms.types import Floats, Ints

# (h, drift, imbalance) → (Δβ, Δw, Δb)
Newton = Callable[[Floats, Floats, float], tuple[Floats, Floats, float]]


class Features:
    """K = ΦΦᵀ, with few columns in Φ. A Newton step then takes time in proportion to N."""

    def __init__(self, Phi: Floats) -> None:
        # As Σβ = 0, moving the origin changes only the bias, and it reduces cancellation.
        self.origin: Floats = np.sort(Phi, axis=0)[len(Phi) // 2]
        self.with_ones = np.ones((len(Phi), Phi.shape[1] + 1), order="F")
        self.Phi: Floats = np.subtract(Phi, self.origin, out=self.with_ones[:, :-1])
        self.diagonal: Floats = np.sum(self.Phi**2, axis=1)

    def row(self, n: int) -> Floats:
        return np.asarray(self.Phi @ self.Phi[n])

    def block(self, points: Ints) -> Floats:
        chosen = self.Phi[points]
        return chosen @ chosen.T

    def weights(self, beta: Floats) -> Floats:
        return beta @ self.Phi

    def scores(self, w: Floats) -> Floats:
        return self.Phi @ w

    def newton(self, D: Floats) -> Newton:
        A = self.with_ones
        scaled = A / np.sqrt(D)[:, None]
        normal = scaled.T @ scaled
        normal.flat[: -1 : len(normal) + 1] += 1  # ½‖w‖² penalises w, but not b
        solve = dense_solver(normal)

        def step(h: Floats, drift: Floats, imbalance: float) -> tuple[Floats, Floats, float]:
            rhs = (h / D) @ A
            rhs[:-1] += drift
            rhs[-1] += imbalance
            change = solve(rhs)
            return (h - A @ change) / D, change[:-1], change[-1]

        return step


class KernelRows:
    """K itself, each row computed when it is first needed. The weights are just β."""

    def __init__(self, kernel: Kernel, X: Floats) -> None:
        self.kernel, self.X = kernel, X
        self.diagonal = kernel.diagonal(X)
        self._against_all = kernel.against(X)
        self._rows = np.empty((len(X), len(X)))
        self._slot = np.full(len(X), -1)
        self._points: list[int] = []

    def _compute(self, points: Ints) -> None:
        missing = points[self._slot[points] < 0]
        for start in range(0, len(missing), 32):  # chunks that fit the processor's cache
            chunk, used = missing[start : start + 32], len(self._points)
            self._rows[used : used + len(chunk)] = self._against_all(self.X[chunk])
            self._slot[chunk] = np.arange(used, used + len(chunk))
            self._points += chunk.tolist()

    def row(self, n: int) -> Floats:
        if self._slot[n] < 0:
            self._compute(np.array([n]))
        return np.asarray(self._rows[self._slot[n]])

    def block(self, points: Ints) -> Floats:
        return self.kernel(self.X[points], self.X[points])

    def weights(self, beta: Floats) -> Floats:
        return beta

    def scores(self, w: Floats) -> Floats:
        points = np.flatnonzero(w)
        self._compute(points)
        if 4 * len(points) < len(self._points):
            return np.asarray(w[points] @ self._rows[self._slot[points]])
        return w[self._points] @ self._rows[: len(self._points)]

    @cached_property
    def _band(self) -> tuple[Ints, list[Floats]]:
        """An order of the points, and the strips of K in that order, beyond which K is negligible.

        A narrow RBF kernel is local, so sorting along the first principal axis gives a thin band.
        """
        centred = self.X - self.X.mean(axis=0)
        order = np.argsort(np.linalg.svd(centred, full_matrices=False).U[:, 0])
        self._compute(order)
        strips: list[Floats] = []
        width = 0
        for start in range(0, len(order), STRIP):
            points = order[start : start + STRIP]
            strip = self._rows[self._slot[points]].take(order[start:], axis=1)
            significant = (np.abs(strip) >= 1e-14 * self.diagonal[points, None]).any(axis=0)
            width = max(width - STRIP, 1 + int(np.flatnonzero(significant)[-1]))
            strips.append(strip[:, :width].copy())
        return order, strips

    def newton(self, D: Floats) -> Newton:
        order, band = self._band
        solve = with_bias(banded_solver(band, D[order]), len(D))

        def step(h: Floats, drift: Floats, imbalance: float) -> tuple[Floats, Floats, float]:
            change = np.empty_like(h)
            change[order], bias_change = solve(h[order], -imbalance)
            return change, change, bias_change

        return step

    def as_features(self, max_rank: int, C: float) -> Features | None:
        """Φ with ΦΦᵀ ≈ K, by pivoted Cholesky, or None if that takes over `max_rank` columns."""
        tolerance = np.clip(1e-5 / C / C**0.5, 1e-13, 1e-5)  # large α magnify an error in K
        columns = np.empty((max_rank, len(self.X)))
        residual, negligible = self.diagonal.copy(), tolerance * np.median(self.diagonal)
        for rank in range(max_rank):
            n = int(residual.argmax())
            if rank and residual[n] <= negligible:
                return Features(columns[:rank].T)
            column = self.row(n) - columns[:rank, n] @ columns[:rank]
            columns[rank] = column / np.sqrt(residual[n])
            residual -= columns[rank] ** 2
        return None


Gram = Features | KernelRows

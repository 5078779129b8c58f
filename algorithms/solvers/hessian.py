"""The Newton step H⁻¹g of softmax regression, without writing out a large Hessian.

With K classes and M inputs, H has about (KM)² entries, but its product with a vector takes only
two passes over the data. Conjugate gradients find the step from such products. Their
preconditioner, an approximate inverse, is recomputed when convergence slows.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.types import Floats

Inverse = Callable[[Floats], Floats]

# Up to this many weights every step is solved directly.
MAX_DIRECT_WEIGHTS = 40
# Up to this many the preconditioner is the inverse of a dense Hessian.
MAX_DENSE_WEIGHTS = 250
# Beyond that it has a block for each class, or only a diagonal if the blocks pass this size.
MAX_BLOCK_ENTRIES = 4_000_000
MAX_PRODUCTS_PER_STEP = 150
MAX_PRODUCTS = 3000
# The relative residual at which conjugate gradients stop: in most steps, and in the last.
LOOSE_TOLERANCE, FINAL_TOLERANCE = 0.2, 1e-3


@dataclass(frozen=True, eq=False)
class Hessian:
    """Between classes j and k it is Σₙ pⱼ(δⱼₖ − pₖ) φφᵀ. It acts on weights in `contrasts`."""

    Phi: Floats  # (M, N)
    P: Floats  # (K, N)
    contrasts: Floats  # (K, K − 1)
    penalty: Floats  # (M, M)

    def matvec(self, v: Floats) -> Floats:
        change = self.contrasts @ v @ self.Phi
        change -= np.einsum("kn,kn->n", self.P, change)
        change *= self.P
        return self.contrasts.T @ (change @ self.Phi.T) + v @ self.penalty

    def dense(self) -> Floats:
        K, M = len(self.P), len(self.Phi)
        blocks = np.zeros((K, K, M, M))
        for j in range(K - 1):
            weighted = (self.P[j] * self.P[j + 1 :])[:, None] * self.Phi
            blocks[j, j + 1 :] = blocks[j + 1 :, j] = -(weighted @ self.Phi.T)
        k = np.arange(K)
        blocks[k, k] = -blocks.sum(axis=1)  # each row of blocks sums to zero
        blocks = np.tensordot(self.contrasts, np.tensordot(self.contrasts, blocks, (0, 1)), (0, 1))
        matrix = blocks.transpose(0, 2, 1, 3).reshape((K - 1) * M, -1)
        return matrix + np.kron(np.eye(K - 1), self.penalty)

    def inverse(self) -> tuple[Inverse, bool]:
        """H⁻¹ in the directions of positive curvature, and whether that is all of them."""
        H = self.dense()
        # A penalty can make diagonal entries differ by a factor of 1e20, so equilibrate them.
        scale = np.sqrt(H.diagonal() + 1e-300) if self.penalty.any() else np.ones(len(H))
        curvature, directions = np.linalg.eigh(H / np.outer(scale, scale))
        positive = curvature > 1e-15 * curvature[-1]
        V, curvature = directions[:, positive] / scale[:, None], curvature[positive]
        return lambda g: (V @ (g.ravel() @ V / curvature)).reshape(g.shape), bool(positive.all())

    def block_inverse(self) -> Inverse:
        """The inverse of H without its blocks between different classes."""
        inverses = np.empty((len(self.P), len(self.Phi), len(self.Phi)))
        for k, variance in enumerate(self.P * (1 - self.P)):
            significant = np.flatnonzero(variance > 1e-12 * variance.max())
            weighted = self.Phi.take(significant, axis=1) * np.sqrt(variance[significant])
            ridge = self.penalty.diagonal() + 1e-12 * variance.sum() + 1e-100
            inverses[k] = np.linalg.inv(weighted @ weighted.T + np.diag(ridge))
        return lambda g: self.contrasts.T @ np.matvec(inverses, self.contrasts @ g)

    def diagonal_inverse(self) -> Inverse:
        diagonal = (self.P * (1 - self.P)) @ (self.Phi**2).T + self.penalty.diagonal() + 1e-100
        return lambda g: self.contrasts.T @ (self.contrasts @ g / diagonal)


class NewtonSolver:
    """Solves the steps of one fit, and reuses the preconditioner between them."""

    def __init__(self) -> None:
        self._preconditioner: Inverse | None = None
        self._products = 0

    @property
    def iterative(self) -> bool:
        return self._preconditioner is not None

    @property
    def exhausted(self) -> bool:
        return self._products > MAX_PRODUCTS

    def solve(self, H: Hessian, g: Floats, negligible: float) -> tuple[Floats, bool]:
        """The step, and whether it was found in every direction.

        A step whose predicted decrease is `negligible` is the last, and gets a tighter tolerance.
        """
        if g.size <= MAX_DIRECT_WEIGHTS:
            inverse, positive = H.inverse()
            return inverse(g), positive
        K, M = len(H.P), len(H.Phi)
        self._preconditioner = self._preconditioner or H.diagonal_inverse()
        # About as many products as a new inverse would cost.
        step, solved = self._conjugate_gradients(H, g, self._preconditioner, negligible, 5 + M // 5)
        if solved:
            return step, True
        if g.size <= MAX_DENSE_WEIGHTS:
            self._preconditioner, positive = H.inverse()
            return self._preconditioner(g), positive
        fits = K * M * M <= MAX_BLOCK_ENTRIES
        self._preconditioner = H.block_inverse() if fits else H.diagonal_inverse()
        return self._conjugate_gradients(
            H, g, self._preconditioner, negligible, MAX_PRODUCTS_PER_STEP
        )

    def _conjugate_gradients(
        self, H: Hessian, g: Floats, inverse: Inverse, negligible: float, limit: int
    ) -> tuple[Floats, bool]:
        step, residual, direction = np.zeros_like(g), g, inverse(g)
        size = first = float(np.vdot(g, direction))
        for _ in range(limit):
            self._products += 1
            product = H.matvec(direction)
            curvature = np.vdot(direction, product)
            if curvature <= 0:
                break
            step = step + size / curvature * direction
            residual = residual - size / curvature * product
            preconditioned = inverse(residual)
            size, before = float(np.vdot(residual, preconditioned)), size
            if (
                size
                <= (FINAL_TOLERANCE if np.vdot(g, step) <= negligible else LOOSE_TOLERANCE) ** 2
                * first
            ):
                return step, True
            direction = preconditioned + size / before * direction
        return step, not g.any()

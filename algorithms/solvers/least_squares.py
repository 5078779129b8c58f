"""Least squares by QR factorisation, for every regression model.

The normal equations (XᵀX + λI)w = Xᵀt square the condition number, and lose every digit by
degree 9. A rotation changes no length, so we rotate instead: the N rows of ‖Xw − t‖² shrink to
the few of ‖Rw − c‖², and what follows costs the same for any N.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.solvers.factorisations import column_norms, pivoted_qr, qr_r, solve_triangular
from algorithms.types import Floats

ROUND_OFF = 8 * float(np.finfo(np.float64).eps)


@dataclass(frozen=True, eq=False)
class ReducedProblem:
    """The problem ½‖Rw − c‖², in which the rows of R are independent."""

    R: Floats
    c: Floats
    noise: Floats  # for each column, the norm below which it is only round-off
    target_noise: float = 0  # the same for c

    @cached_property
    def norms(self) -> tuple[Floats, float]:
        """Of each column of R, and of c."""
        return column_norms(self.R), float(np.linalg.norm(self.c))


def with_ridge(problem: ReducedProblem, l2: float) -> ReducedProblem:
    """λ₂‖w‖² is the squared error on one more point for each weight: √λ₂ wⱼ should be 0."""
    if l2 == 0:
        return problem
    D = problem.R.shape[1]
    R = np.concatenate([problem.R, float(l2) ** 0.5 * np.eye(D)])
    return ReducedProblem(R, np.concatenate([problem.c, np.zeros(D)]), np.zeros(D))


def least_squares(problem: ReducedProblem) -> tuple[Floats, Floats]:
    """The shortest w that minimises ‖Rw − c‖, and Rw, which is found without cancellation."""
    R, c = problem.R, problem.c
    rows, D = R.shape
    if rows < D:
        # Many w fit exactly. The shortest, to which ridge tends, is a sum of the rows of R.
        Q, T, order = pivoted_qr(R.T)
        return Q[:, :rows] @ solve_triangular(T, c[order], transposed=True), c
    Q, T, order = pivoted_qr(R)
    projection = c @ Q[:, :D]
    w = np.empty(D)
    w[order] = solve_triangular(T, projection)
    return w, Q[:, :D] @ projection


def ridge(problem: ReducedProblem, l2: float) -> tuple[Floats, Floats]:
    """The w that minimises ‖Rw − c‖² + λ₂‖w‖², and Rw."""
    R, c = problem.R, problem.c
    rows, D = R.shape
    if rows >= D or l2 == 0:
        w, fitted = least_squares(with_ridge(problem, l2))
        return w, fitted[:rows]
    # The shortest (w, u) with Rw + √λ₂ u = c is ridge too, and stays accurate as λ₂ → 0.
    root = float(l2) ** 0.5
    both, _ = least_squares(
        ReducedProblem(np.hstack([R, root * np.eye(rows)]), c, np.zeros(D + rows))
    )
    return both[:D], c - root * both[D:]


def centre(A: Floats) -> tuple[Floats, Floats]:
    """A less its column means, and the means. A constant column becomes exactly 0."""
    shifted = A - A[0]
    mean = shifted.mean(axis=0)
    return shifted - mean, A[0] + mean


def reduce_centred(X: Floats, t: Floats) -> tuple[ReducedProblem, Floats, float]:
    """The reduced problem for centred X and t, and the means x̄ and t̄."""
    N, D = X.shape
    centred, means = centre(np.vstack([X.T, t]).T)
    norms = column_norms(centred)
    noise = ROUND_OFF * (norms * (N + D) ** 0.25 + np.abs(means) * N**0.5 / 8)
    # Large columns go first, so that their round-off is not taken for a small column's signal.
    order = (-norms[:D]).argsort(kind="stable")
    R = _independent_rows(qr_r(centred[:, [*order, D]]), noise[order], max_rank=N - 1)
    return (
        ReducedProblem(R[:, order.argsort()], R[:, D], noise[:D], noise[D]),
        means[:D],
        float(means[D]),
    )


def _independent_rows(R: Floats, noise: Floats, max_rank: int) -> Floats:
    """Echelon form: a column gets a pivot unless it depends on earlier ones, within round-off."""
    D = len(noise)
    if max_rank >= D:
        # The same test for all columns at once: usually none depends on the others.
        with suppress(FloatingPointError):
            if (noise @ np.abs(solve_triangular(R[:D, :D], np.eye(D))) < 1).all():
                return R[:D]
    pivots: list[int] = []
    for j in range(D):
        rank = len(pivots)
        if rank == max_rank:
            break
        coefficients = solve_triangular(R[:rank, pivots], R[:rank, j])
        if np.linalg.norm(R[rank:, j]) <= noise[j] + np.abs(coefficients) @ noise[pivots]:
            R[rank:, j] = 0
            continue
        if R[rank + 1 :, j].any():
            rest = qr_r(R[rank:, j:])
            R[rank:, j:] = 0
            R[rank : rank + len(rest), j:] = rest
        pivots.append(j)
    return R[: len(pivots)]

"""Newton's basis, in which polynomials are evaluated without cancellation.

On data such as years, the powers 1, x, x², … are nearly the same column, and a fitted curve is
a small difference of huge terms. Newton's basis 1, (x − z₀), (x − z₀)(x − z₁), … spans the same
polynomials, and stays well conditioned when each node z is the data point at which the product
so far is largest (Leja's order).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_numbers
from algorithms.solvers.factorisations import qr_r, solve_triangular
from algorithms.solvers.least_squares import ReducedProblem
from algorithms.types import Floats


def as_column(x: ArrayLike) -> Floats:
    array = as_numbers(x, "x")
    if array.ndim == 0 or array.shape[1:] not in [(), (1,)]:
        raise CannotFit(f"A polynomial takes one x for each point, not shape {array.shape}.")
    return array.ravel()


@dataclass(frozen=True, eq=False)
class NewtonBasis:
    """π₀ = 1, and πⱼ₊₁(x) = πⱼ(x) (x − nodes[j]) / scales[j]."""

    nodes: Floats
    scales: Floats

    def at(self, x: Floats) -> Floats:
        """A row a point, and a column a basis function."""
        values = np.ones((len(self.nodes) + 1, len(x)))
        values[1:] = (x - self.nodes[:, None]) / self.scales[:, None]
        for j in range(1, len(self.nodes)):
            values[j + 1] *= values[j]
        return values.T

    def to_powers(self, coefficients: Floats) -> Floats:
        """Multiply Σ aⱼπⱼ(x) out, from the innermost bracket."""
        w = coefficients.copy()
        for j in reversed(range(len(self.nodes))):
            w[j + 1 :] /= self.scales[j]
            w[j:-1] -= self.nodes[j] * w[j + 1 :]
        return w

    def from_powers(self) -> Floats:
        """The matrix whose column j writes xʲ in this basis."""
        times_x = np.diag(np.append(self.nodes, 0)) + np.diag(self.scales, -1)
        columns = np.eye(len(times_x))
        for j in range(len(self.nodes)):
            columns[j + 1] = times_x @ columns[j]
        return columns.T


@dataclass(frozen=True, eq=False)
class PolynomialProblem:
    """Σ(y(xₙ) − tₙ)² = ‖Ua − c‖² + residual_ss, for the curve y = Σ aⱼπⱼ.

    U is square. With k distinct x, only the first k basis functions are non-zero on the data.
    """

    basis: NewtonBasis
    U: Floats
    c: Floats
    residual_ss: float

    def in_powers(self) -> tuple[ReducedProblem, Floats]:
        """The same problem in w₀…w_M, and the map from w to the coefficients beyond the first k."""
        change, seen = self.basis.from_powers(), len(self.c)
        return ReducedProblem(self.U @ change[:seen], self.c, np.zeros(len(change))), change[seen:]

    def coefficients(self, fitted: Floats, unseen: Floats) -> Floats:
        return np.concatenate([solve_triangular(self.U, fitted), unseen])


def polynomial_problem(x: Floats, t: Floats, degree: int) -> PolynomialProblem:
    nodes, scales = np.zeros(degree + 1), np.ones(degree + 1)
    if len(x) == 0:
        return PolynomialProblem(NewtonBasis(nodes[1:], scales[1:]), np.empty((0, 0)), t, 0.0)
    columns = [np.ones(len(x))]
    nodes[:] = x[np.abs(x).argmin()]
    for j in range(degree):
        product = columns[j] * (x - nodes[j])
        largest = np.abs(product).argmax()
        if product[largest] == 0:
            break
        nodes[j + 1], scales[j] = x[largest], product[largest]
        columns.append(product / scales[j])
    seen = len(columns)
    R = qr_r(np.array([*columns, t]).T)
    basis = NewtonBasis(nodes[:-1], scales[:-1])
    return PolynomialProblem(basis, R[:seen, :seen], R[:seen, seen], float((R[seen:] ** 2).sum()))

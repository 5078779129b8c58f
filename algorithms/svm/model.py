"""A support vector machine: y(x) = Σαₙtₙk(xₙ, x) + b, and how near it is to the optimum."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.polynomial.chebyshev import chebpts2, chebvander
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, as_numbers
from algorithms.svm.kernels import RBF, Kernel, Linear, Polynomial
from algorithms.types import Bools, Floats, Labels

TOLERANCE = 1e-6
# Slack this small is round-off, which a huge C would otherwise turn into a cost.
ROUND_OFF = 1e-9


@dataclass(frozen=True, eq=False)
class SVM:
    classes: Labels
    X: Floats
    t: Floats
    C: float
    kernel: Kernel
    alpha: Floats
    bias: float
    dual_objective: float  # Σα − ½ΣΣαₙαₘtₙtₘk(xₙ, xₘ)
    functional_margins: Floats  # tₙy(xₙ)
    squared_norm: float  # ‖w‖²
    feature_weights: Floats | None  # w = Σαₙtₙφ(xₙ), where φ is short enough to write out

    @property
    def support(self) -> Bools:
        return self.alpha > 0

    @property
    def at_bound(self) -> Bools:
        """The support vectors with α = C. The others lie on the margin."""
        return self.alpha >= self.C

    @property
    def balance(self) -> float:
        """Σαₙtₙ, which the dual holds at 0."""
        return float(self.alpha @ self.t)

    @cached_property
    def slack(self) -> Floats:
        """ξₙ = max(0, 1 − tₙy(xₙ))"""
        shortfall = 1 - self.functional_margins
        return np.where(shortfall > ROUND_OFF, shortfall, 0.0)

    @property
    def margin(self) -> float:
        """1/‖w‖, the distance from the boundary to the margin, in feature space."""
        return 1 / math.sqrt(self.squared_norm) if self.squared_norm else math.inf

    @property
    def weights(self) -> Floats:
        """w, for the linear kernel."""
        if not isinstance(self.kernel, Linear):
            raise AttributeError("Only with the linear kernel is there a weight for each column.")
        if self.feature_weights is None:
            return (self.alpha * self.t) @ self.X
        return self.feature_weights

    @property
    def primal_objective(self) -> float:
        """½‖w‖² + CΣξ. The hard margin has no second term."""
        penalty = self.C * float(self.slack.sum()) if math.inf > self.C else 0.0
        return self.squared_norm / 2 + penalty

    @property
    def gap(self) -> float:
        """(primal − dual)/max(1, |primal|). The optimum lies between the two."""
        return (self.primal_objective - self.dual_objective) / max(1, self.primal_objective)

    @property
    def converged(self) -> bool:
        feasible = math.inf > self.C or self.slack.max() <= TOLERANCE
        return bool(feasible and abs(self.gap) <= TOLERANCE)

    def decision(self, X: ArrayLike) -> Floats:
        """y(x) for each row of X."""
        X = as_inputs(X, self.X.shape[1])
        if self.feature_weights is not None and not isinstance(self.kernel, RBF):
            return self.kernel.features(X) @ self.feature_weights + self.bias
        vectors, beta = self._expansion
        chunks = np.array_split(X, 1 + len(X) * len(vectors) // 50_000)  # each fits the cache
        kernel = self.kernel.against(vectors)
        return np.concatenate([kernel(chunk) @ beta for chunk in chunks]) + self.bias

    def predict(self, X: ArrayLike) -> Labels:
        return self.classes[(self.decision(X) > 0).astype(np.intp)]

    def shares(self, x: ArrayLike) -> Floats:
        """αₙtₙk(xₙ, x) for one point x. With the bias they sum to y(x)."""
        point = as_inputs(as_numbers(x, "x").reshape(1, -1), self.X.shape[1])
        return self.alpha * self.t * self.kernel(point, self.X).ravel()

    def decision_on_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """y(x) as (len(ys), len(xs)), for a model of two columns."""
        xs, ys = as_numbers(xs, "xs").ravel(), as_numbers(ys, "ys").ravel()
        if (columns := self.X.shape[1]) != 2:
            raise CannotFit(f"The model was fitted on {columns} columns, and the grid has 2.")
        if isinstance(self.kernel, RBF):
            # The kernel is a product over the columns, so the grid is one matrix product.
            vectors, beta = self._expansion
            along_x = self.kernel(vectors[:, :1], xs[:, None])
            along_y = self.kernel(ys[:, None], vectors[:, 1:])
            return (along_y * beta) @ along_x + self.bias
        # Along either axis y is a polynomial, so degree + 1 values fix all the others.
        degree = self.kernel.degree if isinstance(self.kernel, Polynomial) else 1
        (x_nodes, along_x), (y_nodes, along_y) = (
            _interpolation(xs, degree),
            _interpolation(ys, degree),
        )
        x, y = np.meshgrid(x_nodes, y_nodes)
        nodes = np.column_stack([x.ravel(), y.ravel()])
        return along_y @ self.decision(nodes).reshape(x.shape) @ along_x.T

    @cached_property
    def _expansion(self) -> tuple[Floats, Floats]:
        return self.X[self.support], (self.alpha * self.t)[self.support]


def _interpolation(axis: Floats, degree: int) -> tuple[Floats, Floats]:
    """Nodes, and the matrix that takes a polynomial's values there to its values on the axis."""
    if len(axis) <= degree + 1 or np.ptp(axis) == 0:
        return axis, np.eye(len(axis))
    middle, radius = (axis.max() + axis.min()) / 2, np.ptp(axis) / 2
    nodes = chebpts2(degree + 1)
    matrix = chebvander((axis - middle) / radius, degree) @ np.linalg.inv(chebvander(nodes, degree))
    return middle + radius * nodes, matrix

"""Linear regression: y(x) = w₀ + wᵀx.

Minimise E(w) = ½ Σ(y(xₙ) − tₙ)² + (λ₂/2)‖w‖² + λ₁‖w‖₁. The intercept w₀ is not penalised, so
the fit passes through the mean of the data, and the weights solve the centred problem.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from algorithms.checks import as_inputs, as_targets, raise_on_overflow
from algorithms.regression.lasso import minimise
from algorithms.solvers.least_squares import reduce_centred
from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class LinearFit:
    weights: Floats
    x_mean: Floats
    t_mean: float

    @property
    def intercept(self) -> float:
        return float(self.t_mean - self.x_mean @ self.weights)

    @raise_on_overflow()
    def predict(self, X: ArrayLike) -> Floats:
        # Centring avoids cancellation in a column that lies far from zero.
        return self.t_mean + (as_inputs(X, len(self.weights)) - self.x_mean) @ self.weights


def fit_linear(X: ArrayLike, t: ArrayLike, *, l1: float = 0, l2: float = 0) -> LinearFit:
    """Least squares, ridge (l2), the lasso (l1) or the elastic net (both).

    Where least squares has many answers, this is the limit of ridge as λ₂ → 0: the shortest.
    """
    return linear_fits(X, t, [(l1, l2)])[0]


@raise_on_overflow()
def linear_fits(
    X: ArrayLike, t: ArrayLike, penalties: Iterable[tuple[float, float]]
) -> tuple[LinearFit, ...]:
    """A fit for each pair (λ₁, λ₂), from one pass over the data."""
    X = as_inputs(X)
    problem, x_mean, t_mean = reduce_centred(X, as_targets(t, len(X)))
    return tuple(LinearFit(w, x_mean, t_mean) for w, _ in minimise(problem, penalties))

"""Logistic regression for two classes by gradient descent, which is slow but plain.

E = Σₙ ln(1 + exp(−tₙ y(xₙ))) + (λ₂/2) ‖w‖²,    ∇E = −Σₙ σ(−tₙ y(xₙ)) tₙ xₙ + λ₂ w
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_inputs, as_signs, require_integer, require_non_negative
from algorithms.discriminative.logistic import Logistic
from algorithms.solvers.whitening import as_columns, require_safe_range
from algorithms.types import Floats


def sigmoid(a: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -a))


def logistic_descent(
    X: ArrayLike, y: ArrayLike, *, l2: float = 0, steps: int = 200
) -> Iterator[Logistic]:
    """The model at w = 0, and after each step. None is marked as converged."""
    require_non_negative(l2=l2)
    require_integer("steps", steps, 0)
    inputs = as_inputs(X)
    require_safe_range(as_columns(inputs))
    classes, t = as_signs(y, len(inputs))
    Phi = np.column_stack([np.ones(len(t)), inputs])
    penalty = np.append(0, np.full(inputs.shape[1], l2))
    # One over the largest curvature that E can have, so that no step raises it.
    rate = 1 / (np.linalg.eigvalsh(Phi.T @ Phi)[-1] / 4 + l2)

    w = np.zeros(Phi.shape[1])
    for _ in range(steps + 1):
        yield Logistic(classes, w[1:], float(w[0]), False)
        gradient = -(t * sigmoid(-t * (Phi @ w))) @ Phi + penalty * w
        w = w - rate * gradient

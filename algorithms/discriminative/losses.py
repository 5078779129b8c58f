"""Straight boundaries that differ only in their loss, a function of the margin m = t·y(x).

    minimise  Σₙ loss(tₙ y(xₙ)) + (λ₂/2) ‖w‖²,    y(x) = wᵀx + b

The 0–1 loss counts the mistakes. It is flat wherever it has a slope, so the others stand in for it.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, as_signs, require_choice, require_non_negative
from algorithms.discriminative.line import LinearClassifier
from algorithms.discriminative.logistic import fit_logistic
from algorithms.regression.linear import fit_linear
from algorithms.solvers.whitening import as_columns, centred, feature_sds, require_safe_range
from algorithms.svm import fit_svm
from algorithms.types import Floats

MAX_STEPS = 200
TOLERANCE = 1e-12  # of a Newton step's predicted decrease, as a share of the cost

LOSSES: dict[str, Callable[[Floats], Floats]] = {
    "hinge": lambda m: np.maximum(0, 1 - m),
    "logistic": lambda m: np.logaddexp(0, -m),
    "exponential": lambda m: np.exp(-m),
    "squared": lambda m: (1 - m) ** 2,
}


def minimise_loss(X: ArrayLike, y: ArrayLike, loss: str, *, l2: float) -> LinearClassifier:
    require_choice("loss", loss, tuple(LOSSES))
    require_non_negative(l2=l2)
    if l2 == 0:
        raise CannotFit("l2 must be above 0, or separable classes would have no one best line.")
    inputs = as_inputs(X)
    require_safe_range(as_columns(inputs))
    classes, t = as_signs(y, len(inputs))
    if loss == "hinge":
        svm = fit_svm(inputs, t, C=1 / l2)
        return LinearClassifier(classes, svm.weights, svm.bias, svm.converged)
    if loss == "logistic":
        fit = fit_logistic(inputs, t, l2=l2)
        return LinearClassifier(classes, fit.weights, float(fit.intercept), fit.converged)
    if loss == "squared":  # (1 − ty)² = (t − y)², and least squares halves its sum
        line = fit_linear(inputs, t, l2=l2 / 2)
        return LinearClassifier(classes, line.weights, line.intercept, True)
    return LinearClassifier(classes, *_minimise_exponential(inputs, t, l2))


def _minimise_exponential(X: Floats, t: Floats, l2: float) -> tuple[Floats, float, bool]:
    """Newton's method, on centred and scaled columns. Gives w, b and whether it converged."""
    mean, offsets = centred(as_columns(X))
    scale = np.sqrt(feature_sds(offsets) ** 2 + l2 / len(t))
    signed = t * np.vstack([np.ones(len(t)), offsets / scale[:, None]])
    penalty = np.append(0, l2 / scale**2)

    @np.errstate(over="ignore")
    def cost(theta: Floats) -> float:
        return float(np.exp(-theta @ signed).sum() + penalty @ theta**2 / 2)

    theta, converged = np.zeros(len(signed)), False
    for _ in range(MAX_STEPS):
        losses, current = np.exp(-theta @ signed), cost(theta)
        gradient = penalty * theta - signed @ losses
        step = np.linalg.lstsq((signed * losses) @ signed.T + np.diag(penalty), gradient)[0]
        if converged := bool(gradient @ step <= TOLERANCE * current):
            theta = theta - step
            break
        while cost(theta - step) > current:
            step = step / 2
        theta = theta - step
    w = theta[1:] / scale
    return w, float(theta[0] - w @ mean), converged

"""The dual problem, in the signed multipliers βₙ = αₙtₙ.

    maximise  t·β − ½ βᵀKβ   with  Σβ = 0  and  0 ≤ βₙtₙ ≤ C

Its gradient t − Kβ holds the bias that would put each point on its margin. At the optimum some
bias b is at least the gradient of every β that can rise, and at most that of every β that can fall.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit, as_inputs, as_signs
from algorithms.svm.gram import Features, Gram, KernelRows
from algorithms.svm.kernels import RBF, Kernel
from algorithms.svm.model import ROUND_OFF, SVM
from algorithms.types import Bools, Floats, Labels

FEW_FEATURES = 130
MAX_KERNEL_VALUE = 1e60
NO_HARD_MARGIN = (
    "No hard margin exists: with this kernel no margin separates the classes, or only one too "
    "thin to compute. A finite C allows slack: a soft margin."
)


@dataclass(frozen=True, eq=False)
class Dual:
    X: Floats
    t: Floats
    classes: Labels
    C: float
    kernel: Kernel
    gram: Gram
    ceiling: float = math.inf  # a dual objective above this means that there is no hard margin

    @cached_property
    def lower(self) -> Floats:
        return np.where(self.t > 0, 0.0, -self.C)

    @cached_property
    def upper(self) -> Floats:
        return np.where(self.t > 0, self.C, 0.0)

    @cached_property
    def scale(self) -> float:
        """A typical k(x, x). An α is large or small in proportion to its inverse."""
        return float(np.median(self.gram.diagonal) or self.gram.diagonal.max() or 1)

    def free(self, beta: Floats) -> Bools:
        return (self.lower < beta) & (beta < self.upper)

    def bias(self, beta: Floats, gradient: Floats) -> float:
        """The free points' mean gradient; with none, the midpoint of the feasible interval."""
        free = self.free(beta)
        if free.any():
            return float(gradient[free].mean())
        return float(gradient[beta < self.upper].max() + gradient[beta > self.lower].min()) / 2

    def check_ceiling(self, beta: Floats, gram: Gram) -> None:
        """Any feasible β is a lower bound on the optimum, so a hard margin can fail early."""
        if self.ceiling < math.inf:
            total, squared_norm = self.t @ beta, beta @ gram.scores(gram.weights(beta))
            # The best multiple of β has a dual of (Σα)²/2‖w‖².
            if total**2 > 2 * abs(squared_norm) * self.ceiling:
                raise CannotFit(NO_HARD_MARGIN)

    def model(self, beta: Floats, w: Floats) -> SVM:
        scores = self.gram.scores(w)
        if np.ptp(scores) <= min(ROUND_OFF, 1e-14 * float(np.abs(beta) @ self.gram.diagonal)):
            # w is only round-off. Set it to 0, so that no boundary is drawn.
            w, scores = np.zeros_like(w), np.zeros_like(scores)
        bias = self.bias(beta, self.t - scores)
        alpha, margins = np.abs(beta), self.t * (scores + bias)
        problem = self.classes, self.X, self.t, self.C, self.kernel
        total = float(alpha.sum())
        if isinstance(self.gram, KernelRows):
            squared_norm = max(float(beta @ scores), 0.0)
            return SVM(*problem, alpha, bias, total - squared_norm / 2, margins, squared_norm, None)
        # The dual comes from α alone and the primal from w alone, so their gap bounds the error.
        value = total - float(np.sum(self.gram.weights(beta) ** 2)) / 2
        bias -= float(self.gram.origin @ w)
        return SVM(*problem, alpha, bias, value, margins, float(w @ w), w)


def make_dual(X: ArrayLike, y: ArrayLike, C: float, kernel: Kernel) -> Dual:
    """Check the problem, and choose the form in which to hold its Gram matrix."""
    X = as_inputs(X)
    classes, t = as_signs(y, len(X))
    if not (isinstance(C, Real) and 0 < float(C) <= math.inf):
        raise CannotFit(f"C is the price of slack, and must be more than 0, not {C!r}.")
    if math.inf != C and not 1e-30 <= C <= 1e30:
        raise CannotFit("C must lie between 1e-30 and 1e30, or be infinite for the hard margin.")
    if not isinstance(kernel, Kernel):
        raise CannotFit("kernel must be Linear(), Polynomial(degree) or RBF(gamma).")
    with np.errstate(over="ignore"):
        if kernel.diagonal(X).max() > MAX_KERNEL_VALUE:
            raise CannotFit(
                f"The kernel's values pass {MAX_KERNEL_VALUE:g}, and rounding would swamp a "
                "margin of 1. Standardise the columns, or lower the degree."
            )
    if isinstance(kernel, RBF) or kernel.dimension(X.shape[1]) > max(FEW_FEATURES, len(X) // 2):
        return Dual(X, t, classes, float(C), kernel, KernelRows(kernel, X))
    return Dual(X, t, classes, float(C), kernel, Features(kernel.features(X)))

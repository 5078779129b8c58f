"""SMO step by step. The dual is concave, so from any start it converges to the same value."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import require_integer
from algorithms.svm.dual import Dual, make_dual
from algorithms.svm.fit import LINEAR, fit_svm
from algorithms.svm.kernels import Kernel
from algorithms.svm.model import SVM
from algorithms.svm.smo import Pair, smo_moves
from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class Step:
    """The state of SMO after moving one pair."""

    pair: Pair | None  # the two points whose α moved; None at the start
    alpha: Floats
    bias: float
    dual_objective: float
    model: SVM


def smo_steps(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = 1,
    kernel: Kernel = LINEAR,
    seed: int | None = None,
    most_steps: int = 10_000,
) -> Iterator[Step]:
    """The start, then each step. It starts from α = 0, or with a seed from a random feasible α.

    A large C can take millions of steps. The last step's `model.converged` says if it got there.
    """
    require_integer("most_steps", most_steps, 0)
    dual = make_dual(X, y, C, kernel)
    if math.isinf(C):
        fit_svm(X, y, C=C, kernel=kernel)  # raises if the dual is unbounded
    start = np.zeros(len(dual.t)) if seed is None else _random_start(dual, seed)
    moves = islice(smo_moves(dual, start, tolerance=1e-10), most_steps)
    return (_step(dual, pair, beta) for pair, beta in chain([(None, start)], moves))


def _step(dual: Dual, pair: Pair | None, beta: Floats) -> Step:
    model = dual.model(beta, dual.gram.weights(beta))
    return Step(pair, model.alpha, model.bias, model.dual_objective, model)


def _random_start(dual: Dual, seed: int) -> Floats:
    """A β inside the box with Σβ = 0, and small enough that the dual starts above 0."""
    require_integer("seed", seed, 0)
    rng, t = np.random.RandomState(seed % 2**32), dual.t
    alpha = rng.uniform(size=len(t)) ** 4  # a few large ones, so that starts look different
    beta = t * alpha / np.where(t > 0, alpha[t > 0].sum(), alpha[t < 0].sum())
    squared_norm = float(beta @ dual.gram.scores(dual.gram.weights(beta)))
    # At s·β the dual is 2s − ½s²‖w‖², which is positive up to s = 4/‖w‖².
    largest = min(4 / squared_norm if squared_norm > 0 else math.inf, dual.C / np.abs(beta).max())
    return np.asarray(beta * largest * rng.uniform(0.3, 1))

"""An active-set method, which turns a nearly right β into the exact one.

Once it is known which α are 0 and which are C, the others follow from linear equations: their
points lie on the margin. Solve those; if an α meets a bound on the way, fix it there; and if a
fixed α violates the KKT conditions, release it.
"""

import math

import numpy as np

from algorithms.svm.cholesky import dense_solver, with_bias
from algorithms.svm.dual import Dual
from algorithms.svm.model import ROUND_OFF, SVM
from algorithms.types import Floats, Ints, Resumable

TOLERANCE = 1e-11


def active_set(dual: Dual, beta: Floats, budget: float) -> Resumable[tuple[SVM, bool]]:
    """The optimum to within round-off, and whether the budget of multiplications lasted."""
    gram = dual.gram
    beta = rebalance(dual, beta)
    # Update w incrementally, which is more accurate than recomputing it from β.
    w = gram.weights(beta)
    stalls, best_violation = 0, math.inf
    while budget > 0 and stalls < 2:
        gradient = dual.t - gram.scores(w)
        gradient -= dual.bias(beta, gradient)
        can_move = np.where(gradient > 0, beta < dual.upper, beta > dual.lower)
        violation = np.abs(gradient) * can_move
        if violation.max() <= TOLERANCE:
            break
        free = dual.free(beta)
        # The free points' remaining KKT violation estimates the round-off.
        violating = np.flatnonzero(violation > max(TOLERANCE, 2 * violation[free].max(initial=0)))
        released = violating[np.argsort(-violation[violating])[: 2 + free.sum() // 8]]
        points = np.concatenate([np.flatnonzero(free), released])
        moved, budget = yield from _maximise_over(dual, beta, gradient, points, budget - 2e7)
        same_active_set = dual.free(moved)[free].all() and np.array_equal(moved[~free], beta[~free])
        stalls = stalls + 1 if same_active_set and violation.max() > best_violation / 2 else 0
        best_violation = min(best_violation, violation.max()) if same_active_set else math.inf
        beta, w = moved, w + gram.weights(moved - beta)
    snapped = _snap_to_bounds(dual, beta)
    return dual.model(snapped, w + gram.weights(snapped - beta)), budget > 0


def _snap_to_bounds(dual: Dual, beta: Floats) -> Floats:
    """Set to its bound each β within round-off of it, if that changes no score measurably."""
    bound = np.where(np.abs(beta) < dual.C / 2, 0.0, dual.C * dual.t)
    distance = np.abs(beta - bound)
    round_off = (distance <= 1e-11 * np.abs(beta).max()) & (
        distance * dual.gram.diagonal <= ROUND_OFF
    )
    return np.where(round_off, bound, beta)


def _maximise_over(
    dual: Dual, beta: Floats, gradient: Floats, points: Ints, budget: float
) -> Resumable[tuple[Floats, float]]:
    """Maximise the dual over these points' β, fixing any that hit a bound. Also the budget left."""
    beta, gradient = beta.copy(), gradient[points]
    K = dual.gram.block(points)
    # As Σβ is fixed, a constant added to K changes no step, and it can make K invertible.
    K += np.median(K.diagonal()) or 1.0
    while len(points) and budget > 0:
        yield
        size, current = len(points), beta[points]
        budget -= size**3 / 3 + 200 * size**2 + 3e6
        step, _ = with_bias(dense_solver(K), size)(gradient, 0.0)
        step -= np.abs(step) * (step.sum() / (np.abs(step).sum() or 1.0))  # round-off in Σβ
        bound = np.where(step > 0, dual.upper[points], dual.lower[points])
        to_bound = np.divide(bound - current, step, out=np.full(size, math.inf), where=step != 0)
        length = min(1.0, to_bound.min())
        inside = to_bound > length * (1 + 1e-12)
        beta[points] = np.where(inside, current + length * step, bound)
        if inside.all():
            break
        gradient = (gradient - length * (K @ step))[inside]
        points, K = points[inside], K[inside].compress(inside, axis=1)
    return beta, budget


def rebalance(dual: Dual, beta: Floats) -> Floats:
    """Restore Σβ = 0, by changing only the free α if their bounds allow it."""
    beta, excess = beta.copy(), beta.sum()
    bound = dual.lower if excess > 0 else dual.upper
    room = np.minimum(np.abs(beta - bound), np.abs(beta)) * dual.free(beta)
    if room.sum() > abs(excess):
        beta -= excess * room / room.sum()
    elif abs(excess) > 1e-14 * np.abs(beta).sum():
        heavier = np.sign(beta) == np.sign(excess)
        beta[heavier] *= 1 - excess / beta[heavier].sum()
    return beta

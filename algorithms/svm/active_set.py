"""An active-set method, which turns a nearly right β into the exact one.

Once it is known which α are 0 and which are C, the others follow from linear equations: their
points lie on the margin. Solve those; if an α meets a bound on the way, fix it there; and if a
fixed α violates the KKT conditions, release it.
"""

import math

import numpy as np

from algorithms.svm.cholesky import dense_solver
from algorithms.svm.dual import Dual
from algorithms.svm.model import ROUND_OFF, SVM
from algorithms.types import Bools, Floats, Ints, Resumable

TOLERANCE = 1e-11
CANCELLATION = 1e-6  # a difference this small, relative to its terms, is computed afresh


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
        moved, budget = yield from maximise_over(dual, beta, gradient, points, budget - 2e7)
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


def maximise_over(
    dual: Dual, beta: Floats, gradient: Floats, points: Ints, budget: float
) -> Resumable[tuple[Floats, float]]:
    """Maximise the dual over these points' β, fixing any that hit a bound. Also the budget left."""
    beta, gradient = beta.copy(), gradient[points]
    K = dual.gram.block(points)
    # As Σβ is fixed, a constant added to K changes no step, and it can make K invertible.
    K += dual.scale
    while len(points) > 1 and budget > 0:
        yield
        size, start = len(points), beta[points]
        lower, upper = dual.lower[points], dual.upper[points]
        beta[points], inside, finished = _newton_path(K, gradient, start, lower, upper)
        budget -= size**3 / 3 + 200 * size**2 + 3e6 + (size - inside.sum()) * 10 * size**2
        if finished:
            break
        gradient = (gradient - K @ (beta[points] - start))[inside]
        points, K = points[inside], K[inside].compress(inside, axis=1)
    return beta, budget


def _newton_path(
    K: Floats, gradient: Floats, beta: Floats, lower: Floats, upper: Floats
) -> tuple[Floats, Bools, bool]:
    """Follow the Newton step, turning at each bound. Also which β are inside, and if it ended.

    Each constraint (Σβ = 0, then each β that is fixed) takes a term vvᵀ from K⁻¹, which is far
    cheaper than factorising again. The path stops early once those terms cancel too many digits.
    """
    size, solve = len(beta), dense_solver(K)
    inside, terms = np.full(size, True), np.empty((size, size))
    column = solve(np.ones(size))
    terms[0] = column / math.sqrt(column.sum())
    step = solve(gradient)
    step -= column * (step.sum() / column.sum())
    negligible = CANCELLATION * np.abs(step).max()
    for fixed in range(1, size):
        sizes = np.abs(step)
        step -= sizes * (step.sum() / (sizes.sum() or 1.0))  # round-off in Σβ
        bound = np.where(step > 0, upper, lower)
        to_bound = np.divide(bound - beta, step, out=np.full(size, math.inf), where=step != 0)
        n = to_bound.argmin()
        length = min(1.0, to_bound[n])
        beta = np.where(to_bound > length * (1 + 1e-12), beta + length * step, bound)
        if length == 1:
            return beta, inside, True
        inside[n] = False
        whole = solve(np.eye(1, size, n)[0])
        column = whole - terms[:fixed, n] @ terms[:fixed]
        if column[n] < CANCELLATION * whole[n]:
            break
        terms[fixed] = column / math.sqrt(column[n])
        step = (step - column * (step[n] / column[n])) * inside * (1 - length)
        if np.abs(step).max() < negligible:
            break
    return beta, inside, False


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

"""An active-set method, which turns a nearly right β into the exact one.

Once it is known which α are 0 and which are C, the others follow from linear equations: their
points lie on the margin. Solve those; if an α meets a bound on the way, pin it there; and if a
pinned α would rather move, release it.
"""

import math

import numpy as np

from algorithms.svm.cholesky import dense_solver, with_bias
from algorithms.svm.dual import Dual
from algorithms.svm.model import ROUNDING, SVM
from algorithms.types import Floats, Ints, Pausing

TOLERANCE = 1e-11


def active_set(dual: Dual, beta: Floats, budget: float) -> Pausing[tuple[SVM, bool]]:
    """The optimum as near as rounding allows, and whether the budget of multiplications lasted."""
    gram = dual.gram
    beta = balanced(dual, beta)
    # w follows β by small corrections, which keep more digits than a new sum would.
    w = gram.weights(beta)
    stalls, least = 0, math.inf
    while budget > 0 and stalls < 2:
        gradient = dual.t - gram.scores(w)
        gradient -= dual.bias(beta, gradient)
        can_follow = np.where(gradient > 0, beta < dual.upper, beta > dual.lower)
        urge = np.abs(gradient) * can_follow
        if urge.max() <= TOLERANCE:
            break
        free = dual.free(beta)
        # What is left of the free points' urge tells how much of any urge is rounding.
        restless = np.flatnonzero(urge > max(TOLERANCE, 2 * urge[free].max(initial=0)))
        released = restless[np.argsort(-urge[restless])[: 2 + free.sum() // 8]]
        points = np.concatenate([np.flatnonzero(free), released])
        moved, budget = yield from _climb(dual, beta, gradient, points, budget - 2e7)
        same_pins = dual.free(moved)[free].all() and np.array_equal(moved[~free], beta[~free])
        stalls = stalls + 1 if same_pins and urge.max() > least / 2 else 0
        least = min(least, urge.max()) if same_pins else math.inf
        beta, w = moved, w + gram.weights(moved - beta)
    snapped = _snapped(dual, beta)
    return dual.model(snapped, w + gram.weights(snapped - beta)), budget > 0


def _snapped(dual: Dual, beta: Floats) -> Floats:
    """Put on its bound each β that only rounding keeps off it, and whose move no score feels."""
    bound = np.where(np.abs(beta) < dual.C / 2, 0.0, dual.C * dual.t)
    distance = np.abs(beta - bound)
    dust = (distance <= 1e-11 * np.abs(beta).max()) & (distance * dual.gram.diagonal <= ROUNDING)
    return np.where(dust, bound, beta)


def _climb(
    dual: Dual, beta: Floats, gradient: Floats, points: Ints, budget: float
) -> Pausing[tuple[Floats, float]]:
    """β with these points moved to the top of the dual or to a bound, and the budget left."""
    beta, gradient = beta.copy(), gradient[points]
    K = dual.gram.block(points)
    # As Σβ is fixed, a constant added to K changes no step, and it can make K invertible.
    K += np.median(K.diagonal()) or 1.0
    while len(points) and budget > 0:
        yield
        size, now = len(points), beta[points]
        budget -= size**3 / 3 + 200 * size**2 + 3e6
        step, _ = with_bias(dense_solver(K), size)(gradient, 0.0)
        step -= np.abs(step) * (step.sum() / (np.abs(step).sum() or 1.0))  # rounding in Σβ
        bound = np.where(step > 0, dual.upper[points], dual.lower[points])
        reach = np.divide(bound - now, step, out=np.full(size, math.inf), where=step != 0)
        length = min(1.0, reach.min())
        loose = reach > length * (1 + 1e-12)
        beta[points] = np.where(loose, now + length * step, bound)
        if loose.all():
            break
        gradient = (gradient - length * (K @ step))[loose]
        points, K = points[loose], K[loose].compress(loose, axis=1)
    return beta, budget


def balanced(dual: Dual, beta: Floats) -> Floats:
    """Restore Σβ = 0, with the free α if they have the room."""
    beta, excess = beta.copy(), beta.sum()
    bound = dual.lower if excess > 0 else dual.upper
    room = np.minimum(np.abs(beta - bound), np.abs(beta)) * dual.free(beta)
    if room.sum() > abs(excess):
        beta -= excess * room / room.sum()
    elif abs(excess) > 1e-14 * np.abs(beta).sum():
        heavier = np.sign(beta) == np.sign(excess)
        beta[heavier] *= 1 - excess / beta[heavier].sum()
    return beta

"""An active-set method, which turns a nearly right β into the exact one.

Once it is known which α are 0 and which are C, the others follow from linear equations: their
points lie on the margin. Solve those; if an α meets a bound on the way, pin it there; and if a
pinned α would rather move, release it.
"""

import numpy as np

from algorithms.svm.dual import Dual
from algorithms.svm.gram import bordered_solver
from algorithms.types import Floats, Ints

TOLERANCE = 1e-11
BUDGET = 2e10  # in multiplications, so that a problem beyond the arithmetic's reach still ends


def active_set(dual: Dual, beta: Floats) -> tuple[Floats, Floats]:
    """β at the optimum, and the weights that go with it."""
    gram = dual.gram
    beta = _balanced(dual, beta)
    # w follows β by small corrections, which keep more digits than a new sum would.
    w = gram.weights(beta)
    work, stalls, least = 0.0, 0, np.inf
    active_set.steps = 0
    while work < BUDGET and stalls < 3:
        gradient = dual.t - gram.scores(w)
        gradient -= dual.bias(beta, gradient)
        urge = np.where(np.where(gradient > 0, beta < dual.upper, beta > dual.lower), gradient, 0)
        urge = np.abs(urge)
        if urge.max() <= TOLERANCE:
            break
        free = dual.free(beta)
        restless = np.flatnonzero(~free & (urge > max(TOLERANCE, 2 * urge[free].max(initial=0))))
        released = restless[np.argsort(-urge[restless])[: 2 + free.sum() // 4]]
        points = np.concatenate([np.flatnonzero(free), released])
        moved, cost = _climb(dual, beta, gradient, points, BUDGET - work)
        settled = np.array_equal(dual.free(moved), free) and np.array_equal(moved[~free], beta[~free])
        stalls = stalls + 1 if settled and urge.max() > least / 2 else 0
        least = min(least, urge.max()) if settled else np.inf
        w = w + gram.weights(moved - beta)
        beta, work = moved, work + cost + 2e7
    return beta, w


def _climb(dual: Dual, beta: Floats, gradient: Floats, points: Ints, budget: float) -> tuple[Floats, float]:
    """Move the given points' β to the top of the dual, pinning each that meets a bound."""
    beta, gradient, work = beta.copy(), gradient[points], 0.0
    K = dual.gram.block(points)
    # As Σβ is fixed, a constant added to K changes no step, and it makes K invertible more often.
    lifted = K + (np.median(K.diagonal()) or 1.0)
    while len(points) and work < budget:
        active_set.steps += 1
        work += len(points) ** 3 / 3 + 100 * len(points) ** 2 + 5e6
        step, _ = bordered_solver(lifted)(gradient, 0.0)
        step -= np.abs(step) * (step.sum() / (np.abs(step).sum() or 1.0))
        bound = np.where(step > 0, dual.upper[points], dual.lower[points])
        reach = np.divide(bound - beta[points], step, out=np.full(len(step), np.inf), where=step != 0)
        length = min(1.0, reach.min())
        pinned = reach <= length * (1 + 1e-9)
        beta[points] = np.where(pinned, bound, beta[points] + length * step)
        if not pinned.any():
            break
        keep = ~pinned
        gradient = (gradient - length * (lifted @ step))[keep]
        points, lifted = points[keep], lifted[keep][:, keep]
    return beta, work


def _balanced(dual: Dual, beta: Floats) -> Floats:
    """Restore Σβ = 0, with the free α if they have the room."""
    beta, excess = beta.copy(), beta.sum()
    bound = dual.lower if excess > 0 else dual.upper
    room = np.minimum(np.abs(beta - bound), np.abs(beta))
    free = dual.free(beta)
    if room[free].sum() > abs(excess):
        beta[free] -= excess * room[free] / room[free].sum()
    elif abs(excess) > 1e-14 * np.abs(beta).sum():
        larger = beta * excess > 0
        beta[larger] *= 1 - excess / beta[larger].sum()
    return beta

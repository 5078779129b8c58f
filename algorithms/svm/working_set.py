"""SMO on working sets, which finds nearly the right β from few rows of K.

Each round takes the free points and some that violate the KKT conditions, and runs SMO on their
block of K alone. With a large C, or near the optimum, SMO zigzags among the free points, so such
a round ends with a Newton step on those.
"""

import math

import numpy as np

from algorithms.svm.active_set import maximise_over
from algorithms.svm.dual import Dual
from algorithms.types import Bools, Floats, Ints, Resumable

TOLERANCE = 1e-3
NEARLY_SOLVED = 0.1  # a violation below which the free points seldom change
REDUCTION = 0.15  # a round aims at this share of the largest violation


def solve_by_working_sets(dual: Dual, beta: Floats, rounds: int) -> Resumable[Floats]:
    """A better β, which is near the optimum unless the rounds ran out."""
    gradient = dual.t - dual.gram.scores(beta)
    rng = np.random.default_rng(rounds)
    for _ in range(rounds):
        yield
        rising = np.where(beta < dual.upper, gradient, -np.inf)
        falling = np.where(beta > dual.lower, gradient, np.inf)
        violation = rising.max() - falling.min()
        if violation <= TOLERANCE:
            break
        free, bias = dual.free(beta), dual.bias(beta, gradient)
        chosen = free.copy()
        chosen[_violators(rising - bias, free, rng)] = True
        chosen[_violators(bias - falling, free, rng)] = True
        points = np.flatnonzero(chosen)

        K, moved = dual.gram.block(points), beta.copy()
        # About as many steps as take the time of a Newton step.
        steps = len(points) + int(free.sum()) ** 2 // 200
        box = dual.lower[points], dual.upper[points]
        moved[points], finished = _smo(
            K, beta[points], gradient[points], *box, steps, REDUCTION * violation
        )
        if not finished or violation < NEARLY_SOLVED:
            now = gradient.copy()
            now[points] -= K @ (moved - beta)[points]
            moved, _ = yield from maximise_over(
                dual, moved, now - bias, np.flatnonzero(dual.free(moved)), math.inf
            )
        beta, gradient = moved, gradient - dual.gram.scores(moved - beta)
        dual.check_ceiling(beta, dual.gram)
    return beta


def _violators(violation: Floats, free: Bools, rng: np.random.Generator) -> Ints:
    """The worst violators lie close together, so random weights spread the choice."""
    weights = rng.random(len(free))
    priority = np.where(violation > 0, violation * weights * weights * weights, violation)
    priority[violation.argmax()] = np.inf
    priority[free] = -np.inf
    count = round(1.4 * math.sqrt(len(free)))
    return np.argpartition(-priority, count)[:count]


def _smo(
    K: Floats,
    start: Floats,
    gradient: Floats,
    lower: Floats,
    upper: Floats,
    steps: int,
    tolerance: float,
) -> tuple[Floats, bool]:
    """The moves of `smo_moves` in a quarter of the array operations. Also whether they finished."""
    diagonal = K.diagonal()
    least_curvature = 1e-12 * (diagonal.max() or 1.0)  # it is 0 for duplicate points
    curvature = -2 * K
    curvature += diagonal
    curvature += diagonal[:, None] + least_curvature
    inverse_root = np.reciprocal(np.sqrt(curvature, out=curvature), out=curvature)
    rising = np.where(start < upper, gradient, -np.inf)
    falling = np.where(start > lower, gradient, np.inf)
    beta, low, high = start.tolist(), lower.tolist(), upper.tolist()
    for _ in range(steps):
        i = rising.argmax()
        highest = rising.item(i)
        j = ((highest - falling) * inverse_root[i]).argmax()
        slope = highest - falling.item(j)
        if slope <= tolerance and highest - falling[falling.argmin()] <= tolerance:
            return np.array(beta), True
        room_i, room_j = high[i] - beta[i], beta[j] - low[j]
        step = min(slope * inverse_root.item(i, j) ** 2, room_i, room_j)

        falling[i], rising[j] = highest, falling[j]
        beta[i] += step
        beta[j] -= step
        if step >= room_i * (1 - 1e-12):
            beta[i], rising[i] = high[i], -math.inf
        if step >= room_j * (1 - 1e-12):
            beta[j], falling[j] = low[j], math.inf
        change = step * (K[i] - K[j])
        rising -= change
        falling -= change
    return np.array(beta), False

"""Sequential minimal optimisation: maximise the dual over two α at a time.

Two is the fewest that can move while Σαₙtₙ stays 0. Along such a move the dual is a parabola, so
the step is to its maximum, or to the edge of the box if that comes first.
"""

from collections.abc import Iterator

import numpy as np

from algorithms.svm.dual import Dual
from algorithms.types import Floats

Pair = tuple[int, int]


def smo_moves(dual: Dual, beta: Floats, tolerance: float) -> Iterator[tuple[Pair, Floats]]:
    """Each pair that moves and the β = αt that results, until no pair's slope passes tolerance."""
    gram, lower, upper = dual.gram, dual.lower, dual.upper
    gradient = dual.t - gram.scores(gram.weights(beta))
    least_curvature = 1e-12 * (gram.diagonal.max() or 1.0)  # it is 0 for duplicate points
    # Added to the gradient, these hide each β that is already at that end of its range.
    cannot_rise = np.where(beta < upper, 0.0, -np.inf)
    cannot_fall = np.where(beta > lower, 0.0, np.inf)
    while True:
        # βᵢ has most to gain by rising. βⱼ falls by as much, and is chosen for the largest gain.
        i = int((gradient + cannot_rise).argmax())
        slope = gradient[i] - (gradient + cannot_fall)
        if slope.max() <= tolerance:
            return
        curvature = gram.diagonal - 2 * gram.row(i) + (gram.diagonal[i] + least_curvature)
        j = int((slope * np.abs(slope) / curvature).argmax())
        room_i, room_j = upper[i] - beta[i], beta[j] - lower[j]
        step = min(slope[j] / curvature[j], room_i, room_j)

        beta = beta.copy()
        beta[i] = upper[i] if step >= room_i * (1 - 1e-12) else beta[i] + step
        beta[j] = lower[j] if step >= room_j * (1 - 1e-12) else beta[j] - step
        gradient -= step * (gram.row(i) - gram.row(j))
        for n in i, j:
            cannot_rise[n] = 0.0 if beta[n] < upper[n] else -np.inf
            cannot_fall[n] = 0.0 if beta[n] > lower[n] else np.inf
        yield (i, j), beta

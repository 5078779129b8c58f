"""Few support vectors, where many α give the same optimum.

When a crowd of points lies exactly on the margin, as with categories, an interior-point method
shares α among them all. Any change of their β with Σβφ(x) = 0 and Σβ = 0 leaves w and the dual as
they are, so follow such changes until no more α are free than there are weights.
"""

import math

import numpy as np

from algorithms.svm.dual import Dual
from algorithms.svm.gram import Features
from algorithms.types import Floats, Resumable


def sparse_multipliers(dual: Dual, gram: Features, beta: Floats) -> Resumable[Floats]:
    A = gram.with_ones / np.abs(gram.with_ones).max(axis=0, initial=1e-300)
    beta, size = beta.copy(), A.shape[1]
    while len(free := np.flatnonzero(dual.free(beta))) > size:
        yield
        points = free[: 2 * size + 16]
        lower, upper, own = dual.lower[points], dual.upper[points], beta[points]
        changes = np.linalg.svd(A[points])[0].T[size:]
        while len(changes):
            step = changes[0]
            bound = np.where(step > 0, upper, lower)
            to_bound = np.divide(bound - own, step, np.full(len(own), math.inf), where=step != 0)
            n = to_bound.argmin()
            own = np.clip(own + to_bound[n] * step, lower, upper)
            own[n] = bound[n]
            # Eliminate point n from the other changes, so that it stays at its bound.
            pivot = np.abs(changes[:, n]).argmax()
            changes = changes - np.outer(changes[:, n] / changes[pivot, n], changes[pivot])
            changes = np.delete(changes, pivot, axis=0)
            changes[:, n] = 0
        beta[points] = own
    return beta

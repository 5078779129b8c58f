"""The support vector machine: minimise ½‖w‖² + CΣξₙ, with tₙy(xₙ) ≥ 1 − ξₙ and ξₙ ≥ 0.

We solve its dual in two stages. SMO or an interior-point method finds roughly which α are 0 and
which are C, and an active-set method then makes the answer exact.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import CannotFit
from algorithms.svm.active_set import active_set, rebalance
from algorithms.svm.dual import NO_HARD_MARGIN, Dual, make_dual
from algorithms.svm.gram import Features, Gram, KernelRows
from algorithms.svm.interior_point import interior_point
from algorithms.svm.kernels import Kernel, Linear
from algorithms.svm.model import SVM
from algorithms.svm.sparsity import sparse_multipliers
from algorithms.svm.working_set import solve_by_working_sets
from algorithms.types import Floats, Resumable

LINEAR = Linear()
FEW_POINTS = 64
LOW_RANK = 80
FIRST_ROUNDS = 3  # of SMO, which show roughly how many support vectors there will be
MAX_ROUNDS = 100
MANY_VECTORS = 350
WIDE_KERNEL = 0.3  # a mean of k(x, z)², relative to k(x, x)²
SHRINKING_GAP = 0.1  # a duality gap below which the points near the margin are known
FEW_MISSED = 8  # so few are cheaper to add by the active set than by solving again
FEW_PER_WEIGHT = 3  # so few free α stay as they are, so that a symmetric problem keeps equal ones
# Counted in multiplications, not time, so that an ill-conditioned problem stops reproducibly.
BUDGET = 1.2e10
TRIAL_BUDGET = 1500  # for each entry of K, before turning to the interior point


def fit_svm(X: ArrayLike, y: ArrayLike, *, C: float = 1, kernel: Kernel = LINEAR) -> SVM:
    """The maximum-margin classifier for two classes. `C=math.inf` gives the hard margin."""
    *_, model = svm_solver_steps(X, y, C, kernel)
    assert model is not None
    return model


def svm_solver_steps(X: ArrayLike, y: ArrayLike, C: float, kernel: Kernel) -> Iterator[SVM | None]:
    """None wherever the work can be paused, and last the model."""
    dual = make_dual(X, y, C, kernel)
    yield (yield from _solve(dual) if math.inf > C else _solve_hard_margin(dual))


def _solve_hard_margin(dual: Dual) -> Resumable[SVM]:
    # The hard margin is the soft one with a C that no α reaches. Its dual optimum is ½‖w‖² = ½Σα,
    # and past this ceiling round-off would exceed the margin.
    ceiling = (1e14 if isinstance(dual.gram, Features) else 1e9) / dual.scale
    model = yield from _solve(replace(dual, C=2 * ceiling, ceiling=ceiling))
    if model.dual_objective > ceiling or model.functional_margins.min() <= 0:
        raise CannotFit(NO_HARD_MARGIN)
    return replace(model, C=math.inf)


def _solve(dual: Dual) -> Resumable[SVM]:
    """An interior-point step is cheap if K is small or of low rank. Otherwise SMO goes first."""
    gram, N = dual.gram, len(dual.t)
    if isinstance(gram, Features):
        return (yield from _solve_in_features(dual, gram))
    if N <= FEW_POINTS:
        return (yield from _solve_by_interior_point(dual, gram))
    beta = yield from solve_by_working_sets(dual, np.zeros(N), FIRST_ROUNDS)
    if low_rank := _low_rank_if_quicker(dual, gram, beta):
        return (yield from _solve_by_interior_point(dual, low_rank))
    beta = yield from solve_by_working_sets(dual, beta, MAX_ROUNDS)
    model, finished = yield from active_set(dual, beta, TRIAL_BUDGET * max(N, 1000) ** 2)
    if not finished:
        beta = yield from _solve_near_margin(dual, model)
        model, finished = yield from active_set(dual, beta, BUDGET)
    if finished:
        return _shared_among_duplicates(dual, model)
    return (yield from _solve_by_interior_point(dual, gram.as_features(N // 3, dual.C) or gram))


def _solve_by_interior_point(dual: Dual, approximation: Gram) -> Resumable[SVM]:
    beta, _ = yield from interior_point(dual, approximation)
    return (yield from active_set(dual, beta, BUDGET))[0]


def _low_rank_if_quicker(dual: Dual, gram: KernelRows, estimate: Floats) -> Features | None:
    """SMO's time grows with the support vectors. A wide kernel's features do not depend on them."""
    N = len(dual.t)
    inside_margin = np.count_nonzero(dual.model(estimate, estimate).functional_margins < 1)
    if inside_margin < MANY_VECTORS:
        return None
    wide = np.mean(gram.block(np.arange(0, N, N // 32)) ** 2) > WIDE_KERNEL * dual.scale**2
    return gram.as_features(LOW_RANK, dual.C) if wide else None


def _shared_among_duplicates(dual: Dual, model: SVM) -> SVM:
    """Only the sum of α over equal points is determined. Give each an equal share."""
    if len(np.unique(dual.X[:, :1])) == len(dual.t):
        return model
    _, group = np.unique(np.column_stack([dual.X, dual.t]), axis=0, return_inverse=True)
    share = (np.bincount(group, model.alpha) / np.bincount(group))[group]
    beta = dual.t * np.where(np.bincount(group, ~model.at_bound)[group] > 0, share, dual.C)
    return dual.model(beta, beta)


def _solve_near_margin(dual: Dual, estimate: SVM) -> Resumable[Floats]:
    """Shrinking: solve on the points near the estimated margin, then add any that violate it."""
    cutoff = 1 + estimate.gap / 4 if estimate.gap < SHRINKING_GAP else 1
    near = estimate.support | (estimate.functional_margins < cutoff)
    while True:
        X, beta = dual.X[near], np.zeros(len(near))
        gram = KernelRows(dual.kernel, X)
        smaller = replace(dual, X=X, t=dual.t[near], gram=gram)
        beta[near], _ = yield from interior_point(
            smaller, gram.as_features(len(X) // 3, dual.C) or gram
        )
        missed = ~near & (dual.model(beta, beta).functional_margins < 1)
        if missed.sum() <= FEW_MISSED:
            return beta
        near = near | missed


def _solve_in_features(dual: Dual, gram: Features) -> Resumable[SVM]:
    beta, w = yield from interior_point(dual, gram)
    model, _ = yield from active_set(dual, beta, BUDGET)
    if model.converged:
        beta = model.alpha * dual.t
        if dual.free(beta).sum() <= FEW_PER_WEIGHT * gram.with_ones.shape[1]:
            return model
        beta = yield from sparse_multipliers(dual, gram, beta)
        sparse, _ = yield from active_set(dual, beta, BUDGET)
        return sparse if sparse.converged else model
    # With badly scaled columns, K loses the small ones to round-off. This w does not.
    matched = dual.model(_match_weights(dual, gram, beta, w), w)
    return min(model, matched, key=lambda candidate: abs(candidate.gap))


def _match_weights(dual: Dual, gram: Features, beta: Floats, w: Floats) -> Floats:
    """β with its free entries adjusted so that Σβₙφ(xₙ) = w and Σβ = 0."""
    free, beta = dual.free(beta), beta.copy()
    A = gram.with_ones[free].T
    units = np.abs(gram.with_ones).max(axis=0, initial=1e-300)
    missing = np.append(w, 0) - beta @ gram.with_ones
    beta[free] += np.linalg.lstsq(A / units[:, None], missing / units)[0]
    return rebalance(dual, np.clip(beta, dual.lower, dual.upper))

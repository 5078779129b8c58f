"""Mehrotra's interior-point method, which takes some 10 to 30 steps whatever C is.

At the optimum tₙy(xₙ) = 1 + surplusₙ − ξₙ, with αₙ·surplusₙ = 0 and (C − αₙ)·ξₙ = 0. The method
keeps all four factors positive, asks each product to equal μ, and lets μ fall by Newton steps.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algorithms.svm.dual import Dual
from algorithms.svm.gram import Features, Gram
from algorithms.types import Floats, Resumable

MAX_STEPS = 60
TOLERANCE = 1e-10


class Iterate(NamedTuple):
    """The method's variables, or a step in them."""

    factors: Floats  # four rows: α and C − α, then their complementary slacks, the surplus and ξ
    w: Floats
    b: float


def interior_point(dual: Dual, gram: Gram) -> Resumable[tuple[Floats, Floats]]:
    """β and w near the optimum, with each α that is heading for a bound put on it.

    `gram` is the dual's own, or a low-rank approximation that is quicker to solve with.
    """
    t, C = dual.t, dual.C
    alpha = C / 2 * np.where(t > 0, np.mean(t < 0), np.mean(t > 0))  # Σαt = 0
    # Features let w start from 0, apart from α, which serves widely scaled columns better.
    w = gram.weights(0 * t if isinstance(gram, Features) else alpha * t)
    factors, b = np.array([alpha, C - alpha, np.ones_like(t), np.ones_like(t)]), 0.0

    for _ in range(MAX_STEPS):
        yield
        alpha, products = factors[0], factors[:2] * factors[2:]
        newton_step = _newton(gram, t, Iterate(factors, w, b))
        affine = newton_step(np.zeros_like(products)).factors
        if products.sum() <= TOLERANCE * alpha.sum():
            break
        dual.check_ceiling(alpha * t, gram)
        # The further the affine (predictor) step to μ = 0 could go, the lower μ is set.
        reached = factors + _longest_step(factors, affine) * affine
        mu = products.mean() * (np.vdot(reached[:2], reached[2:]) / products.sum()) ** 3
        change = _centred_step(newton_step, factors, mu, target=mu - affine[:2] * affine[2:])
        length = 0.995 * _longest_step(factors, change.factors)
        factors = factors + length * change.factors
        w, b = w + length * change.w, b + length * change.b

    # In each complementary pair, the one that shrinks faster ends at 0.
    rate = affine / factors
    at_zero, at_C = rate[:2] < np.minimum(rate[2:], -0.5)
    return t * np.where(at_zero, 0.0, np.where(at_C, C, np.minimum(factors[0], C))), w


def _newton(gram: Gram, t: Floats, point: Iterate) -> Callable[[Floats], Iterate]:
    """target → the Newton step from this point after which the products would equal the target."""
    multipliers, slacks = point.factors[:2], point.factors[2:]
    beta = multipliers[0] * t
    shortfall = 1 - t * (gram.scores(point.w) + point.b)
    drift = gram.weights(beta) - point.w
    solve = gram.newton((slacks / multipliers).sum(axis=0))

    def newton_step(target: Floats) -> Iterate:
        target_slacks = target / multipliers
        d_beta, d_w, d_b = solve(
            t * (shortfall + target_slacks[0] - target_slacks[1]), drift, beta.sum()
        )
        change = np.empty_like(point.factors)
        change[0] = d_beta * t
        change[1] = -change[0]
        change[2:] = target_slacks - slacks * (1 + change[:2] / multipliers)
        return Iterate(change, d_w, d_b)

    return newton_step


def _centred_step(
    newton_step: Callable[[Floats], Iterate], factors: Floats, mu: float, target: Floats
) -> Iterate:
    """Gondzio's correction: where a few products far from μ shorten a step, re-centre them."""
    change = newton_step(target)
    for _ in range(2):
        length = _longest_step(factors, change.factors)
        if length > 0.9:
            break
        further = factors + min(1, length + 0.3) * change.factors
        products = further[:2] * further[2:]
        target = target + np.maximum(np.clip(products, mu / 10, mu * 10) - products, -10 * mu)
        corrected = newton_step(target)
        if _longest_step(factors, corrected.factors) <= length:
            break
        change = corrected
    return change


def _longest_step(factors: Floats, change: Floats) -> float:
    """The largest step length, at most 1, that keeps every factor non-negative."""
    return 1 / max(1.0, -float((change / factors).min()))

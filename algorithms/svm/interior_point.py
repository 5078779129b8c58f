"""Mehrotra's interior-point method, which takes some 10 to 30 steps whatever C is.

At the optimum tₙy(xₙ) = 1 + surplusₙ − ξₙ, with αₙ·surplusₙ = 0 and (C − αₙ)·ξₙ = 0. The method
keeps all four factors positive, asks each product to equal μ, and lets μ fall by Newton steps.
"""

import numpy as np

from algorithms.svm.gram import Features, Gram
from algorithms.types import Floats

MOST_STEPS = 60
TOLERANCE = 1e-10


def interior_point(gram: Gram, t: Floats, C: float) -> Floats:
    """β near the optimum, with each α that is heading for a bound put on it."""
    alpha = C / 2 * np.where(t > 0, np.mean(t < 0), np.mean(t > 0))
    # Rows α, C − α, surplus and ξ: each of the first two is paired with the one two below it.
    state = np.array([alpha, C - alpha, np.ones_like(t), np.ones_like(t)])
    w, b = gram.weights(alpha * t), 0.0
    if isinstance(gram, Features):
        w = 0 * w

    for it in range(MOST_STEPS):
        alpha, room, surplus, slack = state
        products = state[:2] * state[2:]
        shortfall = 1 - t * (gram.scores(w) + b)
        drift, imbalance = gram.weights(alpha * t) - w, float(alpha @ t)
        newton = gram.newton(surplus / alpha + slack / room)

        def towards(target: Floats) -> tuple[Floats, Floats, float]:
            """The Newton step after which the products would equal the target."""
            wanted = target / state[:2]
            d_beta, d_w, d_b = newton(t * (shortfall + wanted[0] - wanted[1]), drift, imbalance)
            change = np.empty_like(state)
            change[0] = d_beta * t
            change[1] = -change[0]
            change[2:] = wanted - state[2:] * (1 + change[:2] / state[:2])
            return change, d_w, d_b

        bold, _, _ = towards(np.zeros_like(products))
        if products.sum() <= TOLERANCE * alpha.sum():
            break
        # The further a step to μ = 0 could go, the lower μ is set.
        reached = state + _longest_step(state, bold) * bold
        mu = products.mean() * (np.vdot(reached[:2], reached[2:]) / products.sum()) ** 3
        change, d_w, d_b = towards(mu - bold[:2] * bold[2:])
        length = 0.995 * _longest_step(state, change)
        state, w, b = state + length * change, w + length * d_w, b + length * d_b

    interior_point.steps = it
    # Of each pair, the factor that shrinks faster is the one that ends at 0.
    rate = bold / state
    at_zero, at_C = rate[:2] < np.minimum(rate[2:], -0.5)
    return t * np.where(at_zero, 0.0, np.where(at_C, C, np.minimum(state[0], C)))


def _longest_step(state: Floats, change: Floats) -> float:
    """The most of the change, up to all of it, that leaves nothing negative."""
    return 1 / max(1.0, -float((change / state).min()))

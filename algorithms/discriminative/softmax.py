"""From scores to probabilities. Scores are (K, N): a row a class, a column a point."""

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Floats


def safe_log(probabilities: Floats) -> Floats:
    """ln p, with ln 0 = −∞ and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def subtract_max(scores: Floats) -> Floats:
    """Shift each point's scores so that the highest is 0, which changes no probability."""
    top: Floats = scores.max(axis=0)
    if not np.isfinite(top).all():
        raise CannotFit(
            "A point lies so far from the data that even the logarithms of its probabilities "
            "overflow, so the classes cannot be compared there."
        )
    return scores - top


def softmax(scores: Floats) -> Floats:
    """exp(aₖ) / Σⱼ exp(aⱼ)."""
    weights = np.exp(subtract_max(scores))
    total: Floats = weights.sum(axis=0)
    return weights / total


def cross_entropy(scores: Floats, T: Floats) -> float:
    """−Σₙ ln P(tₙ given xₙ), where T holds a 1 at each point's class and 0 elsewhere."""
    shifted = scores - scores.max(axis=0)
    own = (T * shifted).sum(axis=0)
    # Σⱼ exp(aⱼ) − 1, summed to avoid cancellation when P(tₙ given xₙ) ≈ 1.
    excess = ((1 - T) * np.exp(shifted)).sum(axis=0) + np.expm1(own)
    return float((np.log1p(excess) - own).sum())

"""How mixed a node is, and how much a split helps.

    Gini = 1 − Σₖ pₖ²                 entropy = −Σₖ pₖ log₂ pₖ
    gain = I(node) − Σ_b share_b · I(branch b)
    gain ratio = gain / entropy of the shares

Classes run along the first axis of every array, so that one call scores many splits.
"""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np
from scipy.special import entr

from algorithms.types import Floats

Criterion = Literal["gini", "entropy", "gain_ratio"]

# Scores this close differ only by rounding, and count as equal.
TIE = 1e-12


def gini(p: Floats) -> Floats:
    purity: Floats = (p * p).sum(axis=0)
    return 1 - purity


def entropy(p: Floats) -> Floats:
    nats: Floats = entr(p).sum(axis=0)
    return nats / math.log(2)


IMPURITY: dict[Criterion, Callable[[Floats], Floats]] = {
    "gini": gini,
    "entropy": entropy,
    "gain_ratio": entropy,
}


def impurity(counts: Floats, criterion: Criterion) -> float:
    return float(IMPURITY[criterion](counts / counts.sum()))


def split_scores(counts: Floats, branches: Floats, criterion: Criterion) -> Floats:
    """The gain, or gain ratio, of parting a node's `counts` into `branches[class, branch, …]`."""
    I = IMPURITY[criterion]
    total, sizes = counts.sum(), branches.sum(axis=0)
    shares = sizes / total
    gain: Floats = I(counts / total) - (shares * I(branches / sizes)).sum(axis=0)
    gain = gain * (gain > TIE)  # or the ratio would magnify mere rounding
    if criterion == "gain_ratio":
        return gain / np.maximum(entropy(shares), TIE)
    return gain


def either_side(ranked: Floats) -> Floats:
    """[class, side, …, cut]: the weight left and right of each cut through `ranked[class, …, :]`.

    Each side is summed from its own end: total − left would round a light side away.
    """
    sides = np.empty((len(ranked), 2, *ranked.shape[1:-1], ranked.shape[-1] - 1))
    np.add.accumulate(ranked[..., :-1], axis=-1, out=sides[:, 0])
    np.add.accumulate(ranked[..., :0:-1], axis=-1, out=sides[:, 1, ..., ::-1])
    return sides


def first_best(scores: Floats) -> int:
    """The position of the highest score; of several that tie, the first."""
    return int((scores >= scores.max() - TIE).argmax())

"""How mixed a node is, and how much a split helps.

    Gini = 1 − Σₖ pₖ²                 entropy = −Σₖ pₖ log₂ pₖ
    gain = I(node) − Σ_b share_b · I(branch b)
    gain ratio = gain / entropy of the shares

Classes run along the first axis of every array, so that one call scores many splits.
"""

from collections.abc import Callable
from typing import Literal

import numpy as np

from algorithms.types import Floats

Criterion = Literal["gini", "entropy", "gain_ratio"]

# Scores this close differ only by round-off, and count as equal.
TIE = 1e-12


def gini(p: Floats) -> Floats:
    purity: Floats = (p * p).sum(axis=0)
    return 1 - purity


def entropy(p: Floats) -> Floats:
    bits: Floats = (p * np.log2(p + (p == 0))).sum(axis=0)  # 0 log 0 = 0
    return 0 - bits


IMPURITY: dict[Criterion, Callable[[Floats], Floats]] = {
    "gini": gini,
    "entropy": entropy,
    "gain_ratio": entropy,
}


def impurity(counts: Floats, criterion: Criterion) -> float:
    return float(IMPURITY[criterion](counts / counts.sum()))


def split_scores(counts: Floats, branches: Floats, criterion: Criterion) -> Floats:
    """The gain, or gain ratio, of splitting a node's `counts` into `branches[class, branch, …]`."""
    I = IMPURITY[criterion]
    total, sizes = counts.sum(), branches.sum(axis=0)
    shares = sizes / total
    gain: Floats = I(counts / total) - (shares * I(branches / sizes)).sum(axis=0)
    gain = gain * (gain > TIE)  # or the ratio would magnify round-off
    if criterion == "gain_ratio":
        return gain / np.maximum(entropy(shares), TIE)
    return gain


def gini_gains(left_excess: Floats, left_share: Floats) -> Floats:
    """The Gini gain of two branches, from the left one alone: Σₖ excessₖ² / (share (1 − share)).

    A class's excess is its weight on the left, less what the node's proportions would give it,
    as a share of the node's weight. The result equals `split_scores`, in far fewer passes. With a
    numeric target in place of a class's indicator, it is the fall in variance.
    """
    gain: Floats = np.add.reduce(left_excess * left_excess)
    gain /= np.maximum(left_share * (1 - left_share), 1e-15)  # a light side can round to 0
    return gain


def first_best(scores: Floats) -> int:
    """The position of the highest score; of several that tie, the first."""
    return int((scores >= scores.flat[scores.argmax()] - TIE).argmax())

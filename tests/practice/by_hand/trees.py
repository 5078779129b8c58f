from collections import Counter
from itertools import pairwise
from math import log2

from tests.practice.printed import clear_best


def entropy(labels):
    return sum(n / len(labels) * log2(len(labels) / n) for n in Counter(labels).values())


def gini(labels):
    """The chance that two draws differ."""
    return sum(a != b for a in labels for b in labels) / len(labels) ** 2


def worked(rows, j, threshold, impurity):
    yes, no = ([k for k, x in rows if (x[j] <= threshold) == side] for side in (True, False))
    root = impurity(yes + no)
    gain = root - (len(yes) * impurity(yes) + len(no) * impurity(no)) / len(rows)
    return {"root": root, "yes": impurity(yes), "no": impurity(no), "gain": gain}


def trees_gain(printed):
    rows, j = printed.labelled_points(), int("whether x₂" in printed.text)
    threshold = printed.number("≤ #, and")
    answers = worked(rows, j, threshold, entropy)
    information = entropy([x[j] <= threshold for _, x in rows])
    assert answers["gain"] > 0.05
    return answers | {"information": information, "ratio": answers["gain"] / information}


def trees_best_split(printed):
    rows = printed.labelled_points()
    splits = {
        f"x{'₁₂'[j]} ≤ {(low + high) / 2}".replace("-", "−"): worked(
            rows, j, (low + high) / 2, gini
        )
        for j in (0, 1)
        for low, high in pairwise(sorted({x[j] for _, x in rows}))
    }
    best = clear_best({label: split["gain"] for label, split in splits.items()}, lead=0.02)
    return splits[best] | {"split": best}

"""The best threshold for the rows of a node, from running sums along its sorted columns."""

import numpy as np

from algorithms.tree.impurity import first_best, gini_gains, left_right_sums, split_scores
from algorithms.tree.problem import Problem
from algorithms.tree.questions import Threshold, midpoint
from algorithms.types import Floats, Ints

# Running sums worked on at once: few enough to stay in the processor's cache.
BLOCK = 1 << 15


def best_threshold(problem: Problem, rows: Ints, columns: Ints) -> tuple[Threshold | None, float]:
    """The threshold with the highest score, and that score: None and −∞ if none is allowed."""
    if len(rows) < 2 or not len(columns):
        return None, -np.inf
    scores = score_cuts(problem, rows, columns)
    j, cut = divmod(first_best(scores), len(rows) - 1)
    if scores[j, cut] == -np.inf:
        return None, -np.inf
    x = problem.X[:, columns[j]][rows]
    x.sort()
    return Threshold(int(columns[j]), midpoint(x[cut], x[cut + 1])), float(scores[j, cut])


def score_cuts(problem: Problem, rows: Ints, columns: Ints) -> Floats:
    """For each column, the score of a cut after each of its sorted values: −∞ if not allowed."""
    counts = problem.counts(rows)
    gini = problem.criterion == "gini"
    per_class = _gini_terms(counts) if gini else np.eye(len(counts))[counts > 0]
    terms = per_class.take(problem.y[rows], axis=1)
    terms *= problem.weights[rows] / sum(counts.tolist()) if gini else problem.weights[rows]
    scores = np.empty((len(columns), len(rows) - 1))
    width = 1 + BLOCK // terms.size
    for j in range(0, len(columns), width):
        order, tied = problem.columns.order(rows, columns[j : j + width])
        if gini:
            left = np.add.accumulate(terms.take(order[:, :-1], axis=1), axis=-1)
            block = gini_gains(left[1:], left[0])
        else:
            branches = left_right_sums(terms.take(order, axis=1))
            block = split_scores(counts[counts > 0], branches, problem.criterion)
        block[tied] = -np.inf
        scores[j : j + width] = block
    if too_few := problem.min_leaf - 1:
        scores[:, :too_few] = scores[:, -too_few:] = -np.inf
    return scores


def _gini_terms(counts: Floats) -> Floats:
    """[term, class]: what a row adds to a branch's share and to each excess, per unit of share."""
    weights = counts.tolist()
    total, present = sum(weights), [k for k, weight in enumerate(weights) if weight]
    # Two classes have opposite excesses, so one can stand for both.
    present, scale = (present[:1], 2**0.5) if len(present) == 2 else (present, 1)
    terms = np.empty((1 + len(present), len(weights)))
    terms[0] = 1
    for term, k in enumerate(present, start=1):
        terms[term] = -scale * (weights[k] / total)
        terms[term, k] += scale
    return terms

"""Score the questions that a node could ask, and choose the best.

Ties go to the first column, then to the lowest threshold.
"""

from dataclasses import dataclass

import numpy as np

from algorithms.checks import CannotFit, as_numbers, require_column
from algorithms.tree.categories import best_groups, category_scores
from algorithms.tree.cuts import best_threshold, score_cuts
from algorithms.tree.impurity import (
    IMPURITY,
    TIE,
    Criterion,
    entropy,
    first_best,
    impurity,
    split_scores,
)
from algorithms.tree.problem import Problem
from algorithms.tree.questions import NO_BRANCH, Question, Threshold, midpoint
from algorithms.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class Split:
    """One question at one node, with every term of its gain."""

    question: Question
    counts: Floats  # (branches, K)
    before: float  # the node's impurity
    shares: Floats  # each branch's share of the node's weight
    impurities: Floats  # of each branch
    gain: float  # before − Σ shares · impurities
    split_information: float  # the entropy of the shares
    score: float  # what the criterion compares: the gain, or gain / split information


def best_question(problem: Problem, rows: Ints) -> Question | None:
    """The question with the highest score, or None if no column can split these rows."""
    threshold, score = best_threshold(problem, rows, problem.numeric)
    if not problem.categorical:
        return threshold
    scores = np.full(problem.X.shape[1], -np.inf)
    if threshold is not None:
        scores[threshold.column] = score
    scores[list(problem.categorical)] = category_scores(problem, rows)
    if scores.max() == -np.inf:
        return None
    column = first_best(scores)
    return best_groups(problem, rows, column) if column in problem.categorical else threshold


def best_question_on(problem: Problem, rows: Ints, column: int) -> Question | None:
    require_column(column, problem.X.shape[1])
    if column in problem.categorical:
        return best_groups(problem, rows, column)
    return best_threshold(problem, rows, np.array([column]))[0]


def gain_curve(problem: Problem, rows: Ints, column: int) -> tuple[Floats, Floats]:
    """Every threshold that a node may choose on a column, rising, and the score of each."""
    require_column(column, problem.X.shape[1])
    if column in problem.categorical:
        raise CannotFit("Categories have no order, so there is no threshold to move along them.")
    x, (scores,) = np.sort(problem.X[rows, column]), score_cuts(problem, rows, np.array([column]))
    cuts = np.flatnonzero(scores > -np.inf)
    thresholds = np.array([midpoint(x[cut], x[cut + 1]) for cut in cuts])
    return thresholds, np.where(scores[cuts] > TIE, scores[cuts], 0.0)


def evaluate_split(problem: Problem, rows: Ints, question: Question) -> Split:
    """Score a given question. One that sends all rows to one branch has zero gain."""
    require_column(question.column, problem.X.shape[1])
    if isinstance(question, Threshold):
        as_numbers(question.threshold, "The threshold")
    branch = question.answer(problem.X[rows, question.column])
    if (branch == NO_BRANCH).any():
        raise CannotFit("A split needs a branch for every category among the node's rows.")
    table = problem.table(rows, branch, question.branches)
    counts, sizes = table.sum(axis=1), table.sum(axis=0)
    shares, occupied = sizes / sizes.sum(), table[:, sizes > 0]
    measure: Criterion = "gini" if problem.criterion == "gini" else "entropy"
    impurities = np.zeros(question.branches)
    impurities[sizes > 0] = IMPURITY[measure](occupied / sizes[sizes > 0])
    return Split(
        question,
        counts=table.T,
        before=impurity(counts, measure),
        shares=shares,
        impurities=impurities,
        gain=float(split_scores(counts, occupied, measure)),
        split_information=float(entropy(shares)),
        score=float(split_scores(counts, occupied, problem.criterion)),
    )

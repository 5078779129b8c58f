"""Score the questions that a node could ask, and choose the best.

Ties go to the first column, then to the lowest threshold.
"""

from dataclasses import dataclass

import numpy as np

from algorithms.checks import CannotFit, as_numbers, require_column
from algorithms.tree.categories import best_groups
from algorithms.tree.impurity import (
    IMPURITY,
    Criterion,
    either_side,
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
    """The question with the highest score, or None if no column can part these rows."""
    if not problem.categorical:
        return _best_threshold(problem, rows, problem.numeric)
    offers: list[Question | None] = [best_groups(problem, rows, j) for j in problem.categorical]
    offers.append(_best_threshold(problem, rows, problem.numeric))
    questions = sorted(filter(None, offers), key=lambda question: question.column)
    if not questions:
        return None
    return questions[first_best(np.array([assess(problem, rows, q).score for q in questions]))]


def best_question_on(problem: Problem, rows: Ints, column: int) -> Question | None:
    require_column(column, problem.X.shape[1])
    if column in problem.categorical:
        return best_groups(problem, rows, column)
    return _best_threshold(problem, rows, np.array([column]))


def gain_curve(problem: Problem, rows: Ints, column: int) -> tuple[Floats, Floats]:
    """Every threshold that a node may choose on a column, rising, and the score of each."""
    require_column(column, problem.X.shape[1])
    if column in problem.categorical:
        raise CannotFit("Categories have no order, so there is no threshold to move along them.")
    (x,), (scores,) = _score_cuts(problem, rows, np.array([column]))
    cuts = np.flatnonzero(scores > -np.inf)
    return np.array([midpoint(x[cut], x[cut + 1]) for cut in cuts]), scores[cuts]


def assess(problem: Problem, rows: Ints, question: Question) -> Split:
    """Work out any question, good or bad. One that leaves all rows together gains nothing."""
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


def _best_threshold(problem: Problem, rows: Ints, columns: Ints) -> Threshold | None:
    if len(rows) < 2 or not len(columns):
        return None
    x, scores = _score_cuts(problem, rows, columns)
    j, cut = divmod(first_best(scores), len(rows) - 1)
    if scores[j, cut] == -np.inf:
        return None
    return Threshold(int(columns[j]), midpoint(x[j, cut], x[j, cut + 1]))


def _score_cuts(problem: Problem, rows: Ints, columns: Ints) -> tuple[Floats, Floats]:
    """Each column sorted, and the score of a cut after each value: −∞ where none is allowed."""
    x = problem.X.take(rows, axis=0).T.take(columns, axis=0)
    ranked = problem.class_weights.take(rows[x.argsort()], axis=1)
    x.sort()
    scores = split_scores(ranked[:, 0].sum(axis=1), either_side(ranked), problem.criterion)
    scores[x[:, 1:] == x[:, :-1]] = -np.inf
    if too_few := problem.min_leaf - 1:
        scores[:, :too_few] = scores[:, -too_few:] = -np.inf
    return x, scores

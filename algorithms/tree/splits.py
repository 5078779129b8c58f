"""Score the questions that a node could ask, and choose the best.

Ties go to the first column, then to the lowest threshold.
"""

import math
from dataclasses import dataclass
from itertools import compress

import numpy as np

from algorithms.checks import CannotFit, as_numbers, require_column
from algorithms.tree.categories import best_groups, category_scores
from algorithms.tree.cuts import Cuts, Scorer, best_cuts, class_scorer, score_cuts
from algorithms.tree.impurity import (
    IMPURITY,
    TIE,
    Criterion,
    entropy,
    first_best,
    impurity,
    split_scores,
)
from algorithms.tree.level import Level
from algorithms.tree.problem import Problem
from algorithms.tree.questions import NO_BRANCH, Groups, Question, Threshold, midpoints
from algorithms.types import Bools, Floats, Ints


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


def best_questions(problem: Problem, level: Level, may_split: Bools) -> list[Question | None]:
    """For each node that may split, the question with the highest score, if it has any."""
    cuts = _best_thresholds(problem, level, problem.numeric, may_split)
    questions = _as_questions(cuts)
    if problem.categorical:
        for n, rows in compress(enumerate(level), may_split):
            scores = np.full(problem.X.shape[1], -np.inf)
            scores[cuts.columns[n]] = cuts.scores[n]
            scores[list(problem.categorical)] = category_scores(problem, rows)
            if scores.max() > -np.inf and (column := first_best(scores)) in problem.categorical:
                questions[n] = best_groups(problem, rows, column)
    return questions


def best_question(problem: Problem, rows: Ints) -> Question | None:
    """For one node. None if no column can split these rows."""
    return best_questions(problem, problem.level(rows), np.array([True]))[0]


def best_question_on(problem: Problem, rows: Ints, column: int) -> Question | None:
    require_column(column, problem.X.shape[1])
    if column in problem.categorical:
        return best_groups(problem, rows, column)
    cuts = _best_thresholds(problem, problem.level(rows), np.array([column]), np.array([True]))
    return _as_questions(cuts)[0]


def _scorer(problem: Problem, level: Level) -> Scorer:
    return class_scorer(level, problem.y, len(problem.classes), problem.criterion)


def _best_thresholds(problem: Problem, level: Level, columns: Ints, may_split: Bools) -> Cuts:
    if not (len(columns) and may_split.any()):
        return Cuts.none(len(level))
    scorer = _scorer(problem, level)
    return best_cuts(problem.columns, level, columns[:, None], scorer, may_split, problem.min_leaf)


def _as_questions(cuts: Cuts) -> list[Question | None]:
    pairs = zip(cuts.columns.tolist(), cuts.thresholds.tolist(), strict=True)
    return [Threshold(column, at) if at < math.inf else None for column, at in pairs]


def next_level(problem: Problem, level: Level, questions: list[Question | None]) -> Level:
    """The children of the nodes that ask a question, each with the rows that give its answer."""
    columns = np.array([q.column if q else 0 for q in questions])
    thresholds = np.array([q.threshold if type(q) is Threshold else math.inf for q in questions])
    branches = 2 * (thresholds < math.inf)
    branch = (problem.columns.at(level, columns) > level.per_row(thresholds)).astype(np.intp)
    if problem.categorical:
        for n, (rows, question) in enumerate(zip(level, questions, strict=True)):
            if isinstance(question, Groups):
                branches[n], start = question.branches, level.starts[n]
                branch[start : start + len(rows)] = question.answer(
                    problem.X[rows, question.column]
                )
    return level.children(branches, branch)


def gain_curve(problem: Problem, rows: Ints, column: int) -> tuple[Floats, Floats]:
    """Every threshold that a node may choose on a column, rising, and the score of each."""
    require_column(column, problem.X.shape[1])
    if column in problem.categorical:
        raise CannotFit("Categories have no order, so there is no threshold to move along them.")
    level, columns = problem.level(rows), np.array([[column]])
    scorer = _scorer(problem, level)
    (scores,), _ = score_cuts(problem.columns, level, columns, scorer, problem.min_leaf)
    x, cuts = np.sort(problem.X[rows, column]), np.flatnonzero(scores > -np.inf)
    return midpoints(x[cuts], x[cuts + 1]), np.where(scores[cuts] > TIE, scores[cuts], 0.0)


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

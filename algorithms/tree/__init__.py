"""Decision trees: CART and C4.5, their pruning, regression trees and forests."""

from algorithms.tree.errors import errors_by_depth
from algorithms.tree.growth import Step, fit_tree, grow, grow_tree
from algorithms.tree.impurity import Criterion
from algorithms.tree.model import Box, Node, Tree
from algorithms.tree.problem import Problem, make_problem
from algorithms.tree.pruning import Pruning, best_subtree, fold_errors, prune
from algorithms.tree.questions import Groups, Question, Threshold
from algorithms.tree.resampling import disagreement, resample
from algorithms.tree.splits import (
    Split,
    best_question,
    best_question_on,
    evaluate_split,
    gain_curve,
)

__all__ = [
    "Box",
    "Criterion",
    "Groups",
    "Node",
    "Problem",
    "Pruning",
    "Question",
    "Split",
    "Step",
    "Threshold",
    "Tree",
    "best_question",
    "best_question_on",
    "best_subtree",
    "disagreement",
    "errors_by_depth",
    "evaluate_split",
    "fit_tree",
    "fold_errors",
    "gain_curve",
    "grow",
    "grow_tree",
    "make_problem",
    "prune",
    "resample",
]

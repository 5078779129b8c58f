"""Decision trees: CART and C4.5, grown split by split and pruned by cost and complexity."""

from algorithms.tree.errors import errors_by_depth, errors_by_split
from algorithms.tree.growth import Step, fit_tree, grow, grow_tree
from algorithms.tree.impurity import Criterion
from algorithms.tree.model import Box, Node, Tree
from algorithms.tree.problem import Problem, pose
from algorithms.tree.pruning import Pruning, Validation, cross_validate_pruning, prune
from algorithms.tree.questions import Groups, Question, Threshold
from algorithms.tree.splits import Split, assess, best_question, best_question_on, gain_curve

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
    "Validation",
    "assess",
    "best_question",
    "best_question_on",
    "cross_validate_pruning",
    "errors_by_depth",
    "errors_by_split",
    "fit_tree",
    "gain_curve",
    "grow",
    "grow_tree",
    "pose",
    "prune",
]

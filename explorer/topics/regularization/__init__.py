"""Why penalties work: constraints, weight paths, cross-validation, bias and variance."""

from algorithms.evaluation.validation import plain_folds
from algorithms.regression.bias_variance import bias_variance, ridge_curves
from algorithms.regression.constraint import constraint_outline, constraint_size
from algorithms.regression.lasso import lasso_path
from algorithms.regression.linear import linear_fits
from algorithms.regression.sweep import Sweep, sweep
from explorer.core.penalties import MIX
from explorer.core.topic import Topic, View
from explorer.topics.regularization import choice, corners, tradeoff, weight_paths
from explorer.topics.regularization.importance import FEATURES_VIEW
from explorer.topics.regularization.setup import DEGREE, LN_LAMBDA, PENALTY, SOURCE

TOPIC = Topic(
    [
        View(
            "corners",
            "Corners",
            "Why does the lasso give exact zeros?",
            corners.corners,
            sliders=[LN_LAMBDA],
            controls=[PENALTY, MIX],
            code=[constraint_size, constraint_outline, linear_fits],
        ),
        View(
            "paths",
            "Paths",
            "Which columns does λ keep?",
            weight_paths.paths,
            sliders=[LN_LAMBDA],
            controls=[PENALTY, MIX, DEGREE],
            code=[sweep, lasso_path],
        ),
        View(
            "validation",
            "Validation",
            "How do we choose λ?",
            choice.choice,
            sliders=[LN_LAMBDA],
            controls=[PENALTY, MIX, DEGREE],
            code=[plain_folds, sweep, Sweep],
        ),
        View(
            "variance",
            "Variance",
            "What does a penalty trade away?",
            tradeoff.tradeoff,
            sliders=[tradeoff.LN_RIDGE],
            controls=[tradeoff.CURVE, DEGREE, tradeoff.SIZE, tradeoff.SIGMA],
            uses_source=False,
            code=[bias_variance, ridge_curves],
        ),
        FEATURES_VIEW,
    ],
    SOURCE,
)

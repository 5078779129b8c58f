"""Why penalties work: constraints, weight paths, cross-validation, bias and variance."""

from algorithms.bias_variance import bias_variance, ridge_curves
from algorithms.constraint import constraint_outline, constraint_size
from algorithms.lasso import lasso_path
from algorithms.linear import linear_fits
from algorithms.sweep import Sweep, sweep
from algorithms.validation import plain_folds
from explorer.scenes.penalties import MIX
from explorer.scenes.regularization import choice, corners, tradeoff, weight_paths
from explorer.scenes.regularization.importance import FEATURES_VIEW
from explorer.scenes.regularization.setup import DEGREE, LN_LAMBDA, PANEL, PENALTY
from explorer.scenes.topic import Topic, View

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
            uses_panel=False,
            code=[bias_variance, ridge_curves],
        ),
        FEATURES_VIEW,
    ],
    PANEL,
)

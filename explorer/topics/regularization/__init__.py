"""Why penalties work: constraints, weight paths, cross-validation, bias and variance."""

import math

from algorithms.evaluation.validation import plain_folds
from algorithms.regression.bias_variance import bias_variance, ridge_curves
from algorithms.regression.constraint import constraint_outline, constraint_size, split_penalty
from algorithms.regression.lasso import lasso_path
from algorithms.regression.linear import linear_fits
from algorithms.regression.sweep import Sweep, sweep
from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.core.penalties import MIX, linear_script
from explorer.core.settings import Settings
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.regularization import corners, tradeoff, validation, weight_paths
from explorer.topics.regularization.setup import (
    DEGREE,
    LN_LAMBDA,
    PENALTY,
    SOURCE,
    Problem,
    fitted,
    problem_of,
)


def _features_model(sample: Sample, params: tuple[int, float, float]) -> PageModel:
    degree, share, ln_lambda = params
    problem = Problem(sample, degree, share)
    model = fitted(problem, ln_lambda)
    return PageModel(
        Adapter(model, sample, transform=problem.columns),
        linear_script(degree, split_penalty(math.exp(ln_lambda), share)),
        weights=linear_weights(sample, model.weights) if degree == 1 else None,
    )


def _features_params(settings: Settings) -> tuple[int, float, float]:
    problem = problem_of(settings)
    return problem.degree, problem.share, settings[LN_LAMBDA]


TOPIC = Topic(
    [
        View(
            "corners",
            "Corners",
            "Why does the lasso give exact zeros?",
            corners.corners,
            outcome=["path"],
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
            validation.validation,
            outcome=["best_ln_lambda"],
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
        features_view(SOURCE, _features_model, _features_params, (PENALTY, MIX, LN_LAMBDA, DEGREE)),
    ],
    SOURCE,
)

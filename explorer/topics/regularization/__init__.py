"""Why penalties work: constraints, weight paths, cross-validation, bias and variance."""

from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.core.penalties import MIX, linear_script
from explorer.core.settings import Settings
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.regression.textbook import coordinate_descent
from explorer.topics.regularization import corners, tradeoff, validation, weight_paths
from explorer.topics.regularization.derivations import THE_SOFT_THRESHOLD
from explorer.topics.regularization.setup import (
    DEGREE,
    LN_LAMBDA,
    PENALTY,
    SOURCE,
    Problem,
    fitted,
    problem_of,
)
from explorer.topics.regularization.textbook import choose_lambda, many_samples


def _features_model(sample: Sample, params: tuple[int, float, float]) -> PageModel:
    degree, share, ln_lambda = params
    problem = Problem(sample, degree, share)
    model = fitted(problem, ln_lambda)
    return PageModel(
        Adapter(model, sample, transform=problem.columns),
        linear_script(degree, problem.penalties(ln_lambda)),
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
            code=[coordinate_descent],
            derivations=[THE_SOFT_THRESHOLD],
        ),
        View(
            "paths",
            "Paths",
            "Which columns does λ keep?",
            weight_paths.paths,
            sliders=[LN_LAMBDA],
            controls=[PENALTY, MIX, DEGREE],
            code=[coordinate_descent],
            derivations=[THE_SOFT_THRESHOLD],
        ),
        View(
            "validation",
            "Validation",
            "How do we choose λ?",
            validation.validation,
            outcome=["best_ln_lambda"],
            sliders=[LN_LAMBDA],
            controls=[PENALTY, MIX, DEGREE],
            code=[choose_lambda, coordinate_descent],
        ),
        View(
            "variance",
            "Variance",
            "What does a penalty trade away?",
            tradeoff.tradeoff,
            sliders=[tradeoff.LN_RIDGE],
            controls=[tradeoff.CURVE, DEGREE, tradeoff.SIZE, tradeoff.SIGMA],
            uses_source=False,
            code=[many_samples],
        ),
        features_view(SOURCE, _features_model, _features_params, (PENALTY, MIX, LN_LAMBDA, DEGREE)),
    ],
    SOURCE,
)

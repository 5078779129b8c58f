"""This page's model, for the Features view."""

import math

from algorithms.regression.constraint import split_penalty
from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.core.penalties import MIX, linear_script
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.topics.regularization.setup import (
    DEGREE,
    LN_LAMBDA,
    PENALTY,
    SOURCE,
    Problem,
    fitted,
    problem_of,
)


def _fit(sample: Sample, choice: tuple[int, float, float]) -> PageModel:
    degree, share, ln_lambda = choice
    problem = Problem(sample, degree, share)
    model = fitted(problem, ln_lambda)
    return PageModel(
        Adapter(model, sample, transform=problem.columns),
        linear_script(degree, split_penalty(math.exp(ln_lambda), share)),
        weights=linear_weights(sample, model.weights) if degree == 1 else None,
    )


def _choice(settings: Settings) -> tuple[int, float, float]:
    problem = problem_of(settings)
    return problem.degree, problem.share, settings[LN_LAMBDA]


FEATURES_VIEW = features_view(SOURCE, _fit, _choice, (PENALTY, MIX, LN_LAMBDA, DEGREE))

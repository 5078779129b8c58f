"""Polynomial curve fitting."""

import numpy as np

from explorer.core.adapter import Adapter
from explorer.core.data_settings import N
from explorer.core.features import features_view
from explorer.core.importance import PageModel, by_feature
from explorer.core.penalties import Penalties, linear_script
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.regression import views
from explorer.topics.regression.derivations import RIDGE, THE_NORMAL_EQUATIONS, THE_SOFT_THRESHOLD
from explorer.topics.regression.setup import (
    CONTROLS,
    DEGREE,
    LN_LAMBDA,
    SOURCE,
    fitted,
    penalties_of,
    scripts,
)
from explorer.topics.regression.textbook import coordinate_descent, normal_equations


def _features_model(sample: Sample, params: tuple[int, Penalties]) -> PageModel:
    degree, penalties = params
    model = fitted(sample, degree, penalties)
    first = np.vander(sample.X[:, 0], degree + 1, increasing=True) @ model.weights[: degree + 1]
    sizes = np.r_[first.std(), np.abs(model.weights[degree + 1 :]) * sample.X[:, 1:].std(axis=0)]
    weights = by_feature(sample, "SD of the feature's terms", sizes)
    script = linear_script(degree, penalties)
    if sample.X.shape[1] == 1:
        script = scripts(sample, degree, penalties)[0]
    return PageModel(Adapter(model, sample), script, weights=weights)


TOPIC = Topic(
    [
        View(
            "fit",
            "Fit",
            "Which curve fits these points best?",
            views.fit,
            sliders=[DEGREE],
            controls=CONTROLS,
            code=[normal_equations],
            derivations=[THE_NORMAL_EQUATIONS],
        ),
        View(
            "weights",
            "Weights",
            "What does a close fit do to the weights?",
            views.weights,
            sliders=[DEGREE],
            controls=CONTROLS,
            code=[normal_equations],
            derivations=[THE_NORMAL_EQUATIONS],
        ),
        View(
            "size",
            "Size",
            "What do more points change?",
            views.size,
            sliders=[N, DEGREE],
            controls=CONTROLS,
            code=[normal_equations],
        ),
        View(
            "penalty",
            "Penalty",
            "What if large weights were penalised?",
            views.penalised,
            sliders=[LN_LAMBDA],
            controls=CONTROLS,
            code=[normal_equations, coordinate_descent],
            derivations=[RIDGE],
        ),
        View(
            "shrinkage",
            "Shrinkage",
            "Which weights does a penalty keep?",
            views.shrinkage,
            sliders=[LN_LAMBDA],
            controls=CONTROLS,
            code=[coordinate_descent, normal_equations],
            derivations=[THE_SOFT_THRESHOLD],
        ),
        features_view(
            SOURCE,
            _features_model,
            lambda settings: (settings[DEGREE], penalties_of(settings)),
            CONTROLS,
        ),
    ],
    SOURCE,
)

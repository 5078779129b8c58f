"""This page's model, for the Features view."""

import numpy as np

from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, by_feature
from explorer.core.penalties import Penalties, linear_script
from explorer.data.sample import Sample
from explorer.topics.regression.setup import CONTROLS, DEGREE, SOURCE, fitted, penalties_of
from explorer.topics.regression.views import scripts


def _fit(sample: Sample, choice: tuple[int, Penalties]) -> PageModel:
    degree, penalties = choice
    model = fitted(sample, degree, penalties)
    first = np.vander(sample.X[:, 0], degree + 1, increasing=True) @ model.weights[: degree + 1]
    sizes = np.r_[first.std(), np.abs(model.weights[degree + 1 :]) * sample.X[:, 1:].std(axis=0)]
    weights = by_feature(sample, "SD of the feature's terms", sizes)
    script = linear_script(degree, penalties)
    if sample.X.shape[1] == 1:
        script = scripts(sample, degree, penalties)[0]
    return PageModel(Adapter(model, sample), script, weights=weights)


FEATURES_VIEW = features_view(
    SOURCE, _fit, lambda settings: (settings[DEGREE], penalties_of(settings)), CONTROLS
)

"""This page's model, for the Features view."""

from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.data.sample import Sample
from explorer.topics.network.setup import FORM, RATE, SOURCE, START, STEPS, UNITS
from explorer.topics.network.training import Plan, script, trained
from explorer.topics.network.views import plan_of


def _fit(sample: Sample, choice: tuple[Plan, int]) -> PageModel:
    model, weights = trained(sample, *choice).model, None
    if model.form != "hidden":
        own = model.contrast(1, 0)[1:] if len(model.classes) == 2 else model.weights.T
        weights = linear_weights(sample, own)
    return PageModel(Adapter(model, sample), script(*choice), weights=weights)


FEATURES_VIEW = features_view(
    SOURCE,
    _fit,
    lambda settings: (plan_of(settings, settings[FORM]), settings[STEPS]),
    (FORM, UNITS, RATE, START, STEPS),
)

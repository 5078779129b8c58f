"""This page's model, for the Features view."""

from explorer.cache import cached
from explorer.core.features import Fitted, features_view
from explorer.data.sample import Sample
from explorer.topics.naive_bayes.setup import (
    DENSITY,
    SMOOTHING,
    SOURCE,
    Form,
    form_of,
    predictor,
    script,
)


@cached
def _fit(sample: Sample, form: Form) -> Fitted:
    return Fitted(predictor(sample, form), script(sample, form))


FEATURES_VIEW = features_view(SOURCE, _fit, form_of, (DENSITY, SMOOTHING))

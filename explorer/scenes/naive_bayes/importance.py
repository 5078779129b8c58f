"""This page's model, for the Features view."""

from explorer.cache import cached
from explorer.data.sample import Sample
from explorer.scenes.features import Fitted, features_view
from explorer.scenes.naive_bayes.setup import (
    DENSITY,
    PANEL,
    SMOOTHING,
    Form,
    form_of,
    predictor,
    script,
)


@cached
def _fit(sample: Sample, form: Form) -> Fitted:
    return Fitted(predictor(sample, form), script(sample, form))


FEATURES_VIEW = features_view(PANEL, _fit, form_of, (DENSITY, SMOOTHING))

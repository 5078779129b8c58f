"""This page's model, for the Features view."""

from explorer.core.features import features_view
from explorer.core.importance import PageModel
from explorer.data.sample import Sample
from explorer.topics.naive_bayes.setup import (
    DENSITY,
    SMOOTHING,
    SOURCE,
    Form,
    adapted,
    form_of,
    script,
)


def _fit(sample: Sample, form: Form) -> PageModel:
    return PageModel(adapted(sample, form), script(sample, form))


FEATURES_VIEW = features_view(SOURCE, _fit, form_of, (DENSITY, SMOOTHING))

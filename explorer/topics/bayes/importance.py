"""This page's model, for the Features view."""

from algorithms.bayes.gaussian_bayes import log_odds_form
from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.data.sample import Sample
from explorer.topics.bayes.setup import (
    COVARIANCE,
    PRIOR,
    SHARED,
    SOURCE,
    Form,
    fitted,
    form_of,
    script,
)


def _fit(sample: Sample, form: Form) -> PageModel:
    model, weights = fitted(sample, form), None
    if form.shared and len(model.classes) == 2 and model.priors.all():
        weights = linear_weights(sample, log_odds_form(model)[1])
    return PageModel(Adapter(model, sample), script(form), weights=weights)


FEATURES_VIEW = features_view(
    SOURCE,
    _fit,
    lambda settings: form_of(settings, SOURCE.sample(settings)),
    (COVARIANCE, SHARED, PRIOR),
)

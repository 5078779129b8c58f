"""This page's model, for the Features view."""

from algorithms.bayes.gaussian_bayes import log_odds_form
from explorer.cache import cached
from explorer.core.features import Fitted, features_view, linear_weights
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


@cached
def _fit(sample: Sample, form: Form) -> Fitted:
    model, weights = fitted(sample, form), None
    if form.shared and len(model.classes) == 2 and model.priors.all():
        weights = linear_weights(sample, log_odds_form(model)[1])
    return Fitted(model.predict, script(form), weights=weights)


FEATURES_VIEW = features_view(
    SOURCE,
    _fit,
    lambda settings: form_of(settings, SOURCE.sample(settings)),
    (COVARIANCE, SHARED, PRIOR),
)

"""This page's model, for the Features view."""

from algorithms.gaussian_bayes import log_odds_form
from explorer.cache import cached
from explorer.data.sample import Sample
from explorer.scenes.bayes.setup import (
    COVARIANCE,
    PANEL,
    PRIOR,
    SHARED,
    Form,
    fitted,
    form_of,
    script,
)
from explorer.scenes.features import Fitted, features_view, linear_weights


@cached
def _fit(sample: Sample, form: Form) -> Fitted:
    model, weights = fitted(sample, form), None
    if form.shared and len(model.classes) == 2 and model.priors.all():
        weights = linear_weights(sample, log_odds_form(model)[1])
    return Fitted(model.predict, script(form), weights=weights)


FEATURES_VIEW = features_view(
    PANEL,
    _fit,
    lambda settings: form_of(settings, PANEL.sample(settings)),
    (COVARIANCE, SHARED, PRIOR),
)

"""This page's model, for the Features view."""

from explorer.cache import cached
from explorer.core.features import Fitted, features_view, linear_weights
from explorer.data.sample import Sample
from explorer.topics.generative.plot import trouble
from explorer.topics.generative.setup import (
    LNLAMBDA,
    PENALTY,
    SOURCE,
    Discriminative,
    discriminative_of,
    logistic_of,
)


@cached
def _fit(sample: Sample, kind: Discriminative) -> Fitted:
    model = logistic_of(sample, kind)
    script = f"from algorithms import fit_logistic\n\nmodel = {kind.call()}"
    weights = linear_weights(sample, model.weights)
    return Fitted(
        model.predict, script, name="Logistic regression", weights=weights, warning=trouble(model)
    )


FEATURES_VIEW = features_view(SOURCE, _fit, discriminative_of, (PENALTY, LNLAMBDA))

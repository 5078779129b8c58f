"""This page's model, for the Features view."""

from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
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


def _fit(sample: Sample, kind: Discriminative) -> PageModel:
    model = logistic_of(sample, kind)
    script = f"from algorithms import fit_logistic\n\nmodel = {kind.call()}"
    weights = linear_weights(sample, model.weights)
    return PageModel(
        Adapter(model, sample),
        script,
        name="Logistic regression",
        weights=weights,
        warning=trouble(model),
    )


FEATURES_VIEW = features_view(SOURCE, _fit, discriminative_of, (PENALTY, LNLAMBDA))

"""Logistic regression as the Features view takes it."""

from explorer.core.adapter import Adapter
from explorer.core.importance import PageModel, linear_weights
from explorer.data.sample import Sample
from explorer.topics.generative.plot import fit_warning
from explorer.topics.generative.setup import Discriminative, logistic_of


def features_model(sample: Sample, kind: Discriminative) -> PageModel:
    model = logistic_of(sample, kind)
    script = f"from algorithms import fit_logistic\n\nmodel = {kind.call()}"
    weights = linear_weights(sample, model.weights)
    return PageModel(
        Adapter(model, sample),
        script,
        name="Logistic regression",
        weights=weights,
        warning=fit_warning(model),
    )

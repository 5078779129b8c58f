"""A small network: from a line, by way of a softmax, to a hidden layer."""

from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.network.derivations import BACKPROPAGATION
from explorer.topics.network.setup import FORM, RATE, SOURCE, START, STEPS, UNITS
from explorer.topics.network.textbook import backpropagation
from explorer.topics.network.training import NetworkParams, script, trained
from explorer.topics.network.views import forms, params_of, units


def _features_model(sample: Sample, params: tuple[NetworkParams, int]) -> PageModel:
    model, weights = trained(sample, *params).model, None
    if model.form != "hidden":
        own = model.contrast(1, 0)[1:] if len(model.classes) == 2 else model.weights.T
        weights = linear_weights(sample, own)
    return PageModel(Adapter(model, sample), script(*params), weights=weights)


TOPIC = Topic(
    [
        View(
            "forms",
            "Forms",
            "What can a hidden layer do that a line cannot?",
            forms,
            sliders=[STEPS],
            controls=[FORM, UNITS, RATE, START],
            played=True,
            code=[backpropagation],
            derivations=[BACKPROPAGATION],
        ),
        View(
            "units",
            "Units",
            "What does each hidden unit add?",
            units,
            sliders=[STEPS],
            controls=[UNITS, RATE, START],
            played=True,
            code=[backpropagation],
            derivations=[BACKPROPAGATION],
        ),
        features_view(
            SOURCE,
            _features_model,
            lambda settings: (params_of(settings, settings[FORM]), settings[STEPS]),
            (FORM, UNITS, RATE, START, STEPS),
        ),
    ],
    SOURCE,
)

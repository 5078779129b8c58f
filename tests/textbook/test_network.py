"""The backpropagation that "The code" shows gives the page's gradients."""

import numpy as np
import pytest

from algorithms.discriminative.network import backpropagate, fit_network
from explorer.topics.network.textbook import backpropagation
from tests.topics.support import sample


def test_the_forward_and_backward_passes_are_the_pages():
    points = sample("network", "data=three")
    X, T = points.X, np.eye(3)[points.y]
    model = fit_network(X, points.y, np.random.RandomState(0), units=4, steps=5)

    def as_listed(layers):
        return [part for layer in layers for part in (layer[:, 1:].T, layer[:, 0])]

    weights = as_listed(model.layers)
    assert backpropagation.forward(weights, X)[1] == pytest.approx(model.posterior(X))
    expected = as_listed(backpropagate("hidden", model.layers, X.T, T.T)[1])
    for found, own in zip(backpropagation.gradients(weights, X, T), expected, strict=True):
        assert found == pytest.approx(own)

"""This page's model, for the Features view."""

from types import SimpleNamespace

from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.core.penalties import linear_script
from explorer.data.sample import Sample
from explorer.topics.descent.setup import SOURCE, least_squares_line


def _fit(sample: Sample, _: None) -> PageModel:
    theta = least_squares_line(sample)
    return PageModel(
        Adapter(SimpleNamespace(predict=lambda X: theta[0] + X @ theta[1:]), sample),
        linear_script(1, (0, 0)),
        name="Least squares, where descent ends,",
        weights=linear_weights(sample, theta[1:]),
    )


FEATURES_VIEW = features_view(SOURCE, _fit, lambda _: None, ())

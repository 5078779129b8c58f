"""This page's model, for the Features view."""

from explorer.cache import cached
from explorer.core.features import Fitted, features_view, linear_weights
from explorer.core.penalties import linear_script
from explorer.data.sample import Sample
from explorer.topics.descent.setup import SOURCE, least_squares_line


@cached
def _fit(sample: Sample, _: None) -> Fitted:
    theta = least_squares_line(sample)
    return Fitted(
        lambda X: theta[0] + X @ theta[1:],
        linear_script(1, (0, 0)),
        name="Least squares, where descent ends,",
        weights=linear_weights(sample, theta[1:]),
    )


FEATURES_VIEW = features_view(SOURCE, _fit, lambda _: None, ())

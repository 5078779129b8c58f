"""This page's model, for the Features view."""

from explorer.cache import cached
from explorer.data.sample import Sample
from explorer.scenes.descent.setup import PANEL, least_squares_line
from explorer.scenes.features import Fitted, features_view, linear_weights
from explorer.scenes.penalties import linear_script


@cached
def _fit(sample: Sample, _: None) -> Fitted:
    theta = least_squares_line(sample)
    return Fitted(
        lambda X: theta[0] + X @ theta[1:],
        linear_script(1, (0, 0)),
        name="Least squares, where descent ends,",
        weights=linear_weights(sample, theta[1:]),
    )


FEATURES_VIEW = features_view(PANEL, _fit, lambda _: None, ())

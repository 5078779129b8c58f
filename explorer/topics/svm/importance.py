"""This page's model, for the Features view."""

from algorithms.svm import Kernel, Linear
from explorer.cache import cached
from explorer.core.features import Fitted, features_view, linear_weights
from explorer.data.sample import Sample
from explorer.topics.svm.setup import DEGREE, GAMMA, KERNEL, SOURCE, C, fitted, kernel_of, scripts


@cached
def _fit(sample: Sample, choice: tuple[Kernel, float]) -> Fitted:
    model = fitted(sample, *choice)
    weights = linear_weights(sample, model.weights) if isinstance(model.kernel, Linear) else None
    return Fitted(model.predict, scripts(model)[0], weights=weights)


FEATURES_VIEW = features_view(
    SOURCE, _fit, lambda settings: (kernel_of(settings), settings[C]), (KERNEL, C, GAMMA, DEGREE)
)

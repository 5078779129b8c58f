"""This page's model, for the Features view."""

from algorithms.svm import Kernel, Linear
from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.data.sample import Sample
from explorer.topics.svm.setup import DEGREE, GAMMA, KERNEL, SOURCE, C, fitted, kernel_of, scripts


def _fit(sample: Sample, choice: tuple[Kernel, float]) -> PageModel:
    model = fitted(sample, *choice)
    weights = linear_weights(sample, model.weights) if isinstance(model.kernel, Linear) else None
    return PageModel(Adapter(model, sample), scripts(model)[0], weights=weights)


FEATURES_VIEW = features_view(
    SOURCE, _fit, lambda settings: (kernel_of(settings), settings[C]), (KERNEL, C, GAMMA, DEGREE)
)

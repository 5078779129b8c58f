"""The neighbours page's settings, and its fit."""

from typing import NamedTuple

import numpy as np

from algorithms.neighbours.knn import fit_knn
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.adapter import Adapter
from explorer.core.settings import Choice, Integer, Settings
from explorer.core.source import DataSource
from explorer.data.sample import Sample

SOURCE = DataSource("classes", "moons", 100, 0.3, standardizes=True, one_scale=True)

K = Integer(
    "k",
    "Neighbours k",
    "How many of the nearest training points vote. It is odd, so that two classes cannot tie.",
    5,
    (1, 3, 5, 7, 9, 11, 15, 21, 25, 31, 41, 51, 61, 75, 101, 151, 201),
)
METRIC = Choice(
    "metric",
    "Distance",
    "Euclidean distance is measured in a straight line, and Manhattan distance along the axes.",
    "euclidean",
    {"euclidean": "Euclidean", "manhattan": "Manhattan"},
)


class Params(NamedTuple):
    k: int
    metric: str = "euclidean"
    scale: float = 1.0  # multiplies the second feature


def params_of(settings: Settings) -> Params:
    return Params(settings[K], settings[METRIC])


def factors(sample: Sample, scale: float) -> Floats:
    """What each of the sample's inputs is multiplied by."""
    return np.where(np.isin(np.arange(sample.X.shape[1]), sample.inputs_of(1)), scale, 1.0)


@cached
def fitted(sample: Sample, params: Params) -> Adapter:
    """With fewer than k points, they all vote."""
    by = factors(sample, params.scale)
    model = fit_knn(sample.X * by, sample.y, min(params.k, len(sample.y)), metric=params.metric)
    return Adapter(model, sample, transform=lambda X: X * by, key=params)


def script(params: Params, preparation: str = "") -> str:
    return (
        f"from algorithms import fit_knn\n\n{preparation}"
        f'model = fit_knn(X, y, min({params.k}, len(y)), metric="{params.metric}")'
    )


def peer(params: Params) -> str:
    return (
        "from sklearn.neighbors import KNeighborsClassifier\n\n"
        "# It breaks ties in distance and in the vote by other rules.\n"
        f'peer = KNeighborsClassifier(model.k, metric="{params.metric}").fit(X, y)'
    )

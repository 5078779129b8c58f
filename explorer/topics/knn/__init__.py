"""k nearest neighbours."""

from explorer.core.features import features_view
from explorer.core.importance import PageModel
from explorer.core.measures import require_two_classes
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.knn.dimensions import EXTRA, dimensions
from explorer.topics.knn.setup import METRIC, SOURCE, K, Params, fitted, params_of, script
from explorer.topics.knn.textbook import many_dimensions, nearest_neighbours
from explorer.topics.knn.vote import SCALE, units, vote


def _features_model(sample: Sample, params: Params) -> PageModel:
    require_two_classes(sample)
    return PageModel(fitted(sample, params), script(params))


TOPIC = Topic(
    [
        View(
            "vote",
            "Vote",
            "How many neighbours should vote?",
            vote,
            sliders=[K],
            controls=[METRIC],
            code=[nearest_neighbours],
        ),
        View(
            "units",
            "Units",
            "Does the nearest point depend on the units?",
            units,
            sliders=[SCALE],
            controls=[K, METRIC],
            code=[nearest_neighbours],
        ),
        View(
            "dimensions",
            "Dimensions",
            "Is anything near in many dimensions?",
            dimensions,
            sliders=[EXTRA],
            controls=[K],
            code=[many_dimensions, nearest_neighbours],
        ),
        features_view(SOURCE, _features_model, params_of, (K, METRIC)),
    ],
    SOURCE,
)

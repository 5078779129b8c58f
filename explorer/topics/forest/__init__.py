"""Forests, regression trees and gradient boosting."""

from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, by_feature
from explorer.core.measures import require_two_classes
from explorer.core.mixed_topic import MixedTopic
from explorer.core.topic import View
from explorer.data.sample import Sample
from explorer.topics.forest.bagging import MAX_DEPTH, METHOD, TREES, bagging, params_of
from explorer.topics.forest.boosting import RATE, ROUNDS, SIDE, WEAK_DEPTH, boosting
from explorer.topics.forest.random_features import OFFERED, USELESS, random_features
from explorer.topics.forest.regression_tree import DEPTH, LEAF, regression_tree
from explorer.topics.forest.setup import CLASSES, CURVES, forest_script
from explorer.topics.forest.textbook import boosted_stumps, leaf_means, random_forest
from explorer.topics.forest.votes import ForestParams, vote_states


def _features_model(sample: Sample, params: tuple[int, ForestParams]) -> PageModel:
    require_two_classes(sample)
    trees, growth = params
    forest = vote_states(sample, growth, trees)[-1].forest
    gains = by_feature(sample, "Share of the impurity decrease", forest.gain_shares())
    return PageModel(Adapter(forest, sample), forest_script(sample, trees, *growth), weights=gains)


TOPIC = MixedTopic(
    [
        View(
            "bagging",
            "Bagging",
            "Can many unstable trees make a stable vote?",
            bagging,
            sliders=[TREES],
            controls=[METHOD, MAX_DEPTH],
            played=True,
            code=[random_forest],
        ),
        View(
            "random",
            "Random features",
            "Why hide features from a tree?",
            random_features,
            sliders=[OFFERED],
            controls=[USELESS],
            code=[random_forest],
        ),
        features_view(
            CLASSES,
            _features_model,
            lambda settings: (settings[TREES], params_of(settings)),
            (METHOD, TREES, MAX_DEPTH),
        ),
        View(
            "tree",
            "Regression tree",
            "How does a tree predict a number?",
            regression_tree,
            sliders=[DEPTH],
            controls=[LEAF],
            code=[leaf_means],
        ),
        View(
            "boosting",
            "Gradient boosting",
            "Can each tree correct the last?",
            boosting,
            sliders=[ROUNDS],
            controls=[RATE, WEAK_DEPTH, SIDE],
            played=True,
            code=[boosted_stumps],
        ),
    ],
    CLASSES,
    other_sources={"tree": CURVES, "boosting": CURVES},
)

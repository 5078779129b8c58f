"""Forests, regression trees and gradient boosting."""

from explorer.core.mixed_topic import MixedTopic
from explorer.core.topic import View
from explorer.topics.forest.bagging import MAX_DEPTH, METHOD, TREES, bagging
from explorer.topics.forest.boosting import RATE, ROUNDS, SIDE, WEAK_DEPTH, boosting
from explorer.topics.forest.random_features import OFFERED, USELESS, random_features
from explorer.topics.forest.regression_tree import DEPTH, LEAF, regression_tree
from explorer.topics.forest.setup import CLASSES, CURVES
from explorer.topics.forest.textbook import boosted_stumps, leaf_means, random_forest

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

"""This page's model, for the Features view."""

from algorithms.evaluation.importance import gain_shares
from explorer.cache import cached
from explorer.core.features import Fitted, by_feature, features_view
from explorer.core.measures import require_two_classes
from explorer.data.sample import Sample
from explorer.topics.trees.setup import (
    CRITERION,
    DEPTH,
    LEAF,
    SOURCE,
    Terms,
    fitted,
    script_of,
    terms_of,
)


@cached
def _fit(sample: Sample, terms: Terms) -> Fitted:
    require_two_classes(sample)
    tree = fitted(sample, terms)
    gains = by_feature(sample, "Share of the tree's gain", gain_shares(tree))
    return Fitted(tree.predict, script_of(sample, terms), weights=gains)


FEATURES_VIEW = features_view(SOURCE, _fit, terms_of, (DEPTH, CRITERION, LEAF))

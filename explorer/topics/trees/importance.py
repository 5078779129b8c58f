"""This page's model, for the Features view."""

from algorithms.evaluation.importance import gain_shares
from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, by_feature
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


def _fit(sample: Sample, terms: Terms) -> PageModel:
    require_two_classes(sample)
    tree = fitted(sample, terms)
    gains = by_feature(sample, "Share of the tree's gain", gain_shares(tree))
    return PageModel(Adapter(tree, sample), script_of(sample, terms), weights=gains)


FEATURES_VIEW = features_view(SOURCE, _fit, terms_of, (DEPTH, CRITERION, LEAF))

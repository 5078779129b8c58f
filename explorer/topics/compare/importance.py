"""This page's model, for the Features view."""

from algorithms.evaluation.importance import gain_shares
from explorer.core.features import features_view
from explorer.core.importance import PageModel, by_feature
from explorer.core.measures import require_two_classes
from explorer.data.sample import Sample
from explorer.topics.compare.entries import entry_of
from explorer.topics.compare.export import fit_script
from explorer.topics.compare.setup import MODEL, SOURCE, TUNING, Contender, chosen


def _fit(sample: Sample, contender: Contender) -> PageModel:
    require_two_classes(sample)
    entry, weights = entry_of(sample, contender), None
    if contender.key == "tree":
        weights = by_feature(sample, "Share of the tree's gain", gain_shares(entry.model))
    return PageModel(entry, fit_script(sample, contender), name=contender.name, weights=weights)


FEATURES_VIEW = features_view(SOURCE, _fit, chosen, (MODEL, *TUNING))

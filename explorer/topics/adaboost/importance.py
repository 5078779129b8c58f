"""This page's model, for the Features view."""

from algorithms.evaluation.importance import vote_shares
from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, by_feature
from explorer.data.sample import Sample
from explorer.topics.adaboost.run import Run
from explorer.topics.adaboost.setup import DEPTH, PLAYED, ROUNDS, SOURCE


def _fit(sample: Sample, choice: tuple[int, int]) -> PageModel:
    rounds, depth = choice
    model = Run(sample, depth).after(rounds).latest.model
    votes = by_feature(sample, "Share of the votes α", vote_shares(model))
    script = (
        "from algorithms import fit_adaboost\n\n"
        f"model = fit_adaboost(X, y, {rounds}, depth={depth})"
    )
    return PageModel(Adapter(model, sample), script, weights=votes)


FEATURES_VIEW = features_view(
    SOURCE, _fit, lambda settings: (min(settings[ROUNDS], PLAYED), settings[DEPTH]), (ROUNDS, DEPTH)
)

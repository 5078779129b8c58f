"""This page's model, for the Features view."""

from algorithms.evaluation.importance import vote_shares
from explorer.cache import cached
from explorer.core.features import Fitted, by_feature, features_view
from explorer.data.sample import Sample
from explorer.topics.adaboost.run import Run
from explorer.topics.adaboost.setup import DEPTH, PLAYED, ROUNDS, SOURCE


@cached
def _fit(sample: Sample, choice: tuple[int, int]) -> Fitted:
    rounds, depth = choice
    model = Run(sample, depth).after(rounds).latest.model
    votes = by_feature(sample, "Share of the votes α", vote_shares(model))
    script = (
        "from algorithms import fit_adaboost\n\n"
        f"model = fit_adaboost(X, y, {rounds}, depth={depth})"
    )
    return Fitted(model.predict, script, weights=votes)


FEATURES_VIEW = features_view(
    SOURCE, _fit, lambda settings: (min(settings[ROUNDS], PLAYED), settings[DEPTH]), (ROUNDS, DEPTH)
)

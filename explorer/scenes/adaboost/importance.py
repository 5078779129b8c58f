"""This page's model, for the Features view."""

from algorithms.importance import vote_shares
from explorer.cache import cached
from explorer.data.sample import Sample
from explorer.scenes.adaboost.run import Run
from explorer.scenes.adaboost.setup import DEPTH, PANEL, PLAYED, ROUNDS
from explorer.scenes.features import Fitted, by_feature, features_view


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
    PANEL, _fit, lambda settings: (min(settings[ROUNDS], PLAYED), settings[DEPTH]), (ROUNDS, DEPTH)
)

"""AdaBoost."""

from algorithms.evaluation.importance import vote_shares
from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, by_feature
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.adaboost.curves import bound, margins, rounds
from explorer.topics.adaboost.derivations import ALPHA, THE_BOUND
from explorer.topics.adaboost.run import Run
from explorer.topics.adaboost.setup import DEPTH, MOVE, ROUNDS, SLIDER_ROUNDS, SOURCE
from explorer.topics.adaboost.steps import steps
from explorer.topics.adaboost.textbook import boosted_stumps


def _features_model(sample: Sample, params: tuple[int, int]) -> PageModel:
    m, depth = params
    model = Run(sample, depth).after(m).latest.model
    votes = by_feature(sample, "Share of the votes α", vote_shares(model))
    script = (
        f"from algorithms import fit_adaboost\n\nmodel = fit_adaboost(X, y, {m}, depth={depth})"
    )
    return PageModel(Adapter(model, sample), script, weights=votes)


TOPIC = Topic(
    [
        View(
            "rounds",
            "Rounds",
            "Can weak learners add up to a strong one?",
            rounds,
            sliders=[ROUNDS],
            controls=[DEPTH],
            played=True,
            code=[boosted_stumps],
            derivations=[ALPHA],
        ),
        View(
            "steps",
            "Steps",
            "What happens in one round?",
            steps,
            sliders=[MOVE],
            controls=[DEPTH],
            played=True,
            code=[boosted_stumps],
            derivations=[ALPHA],
        ),
        View(
            "bound",
            "Bound",
            "How fast must the training error fall?",
            bound,
            sliders=[ROUNDS],
            controls=[DEPTH],
            played=True,
            code=[boosted_stumps],
            derivations=[THE_BOUND],
        ),
        View(
            "margins",
            "Margins",
            "Do more rounds overfit?",
            margins,
            sliders=[ROUNDS],
            controls=[DEPTH],
            played=True,
            code=[boosted_stumps],
        ),
        features_view(
            SOURCE,
            _features_model,
            lambda settings: (min(settings[ROUNDS], SLIDER_ROUNDS), settings[DEPTH]),
            (ROUNDS, DEPTH),
        ),
    ],
    SOURCE,
)

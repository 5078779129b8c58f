"""AdaBoost."""

from algorithms.boosting.adaboost import Ensemble, run_rounds
from algorithms.boosting.stumps import stump_learner
from explorer.core.topic import Topic, View
from explorer.topics.adaboost.curves import bound, margins, rounds
from explorer.topics.adaboost.importance import FEATURES_VIEW
from explorer.topics.adaboost.setup import DEPTH, MOVE, ROUNDS, SOURCE
from explorer.topics.adaboost.steps import steps

TOPIC = Topic(
    [
        View(
            "rounds",
            "Rounds",
            "Can weak rules add up to a strong one?",
            rounds,
            sliders=[ROUNDS],
            controls=[DEPTH],
            played=True,
            code=[run_rounds, stump_learner],
        ),
        View(
            "steps",
            "Steps",
            "What happens in one round?",
            steps,
            sliders=[MOVE],
            controls=[DEPTH],
            played=True,
            code=[run_rounds, stump_learner],
        ),
        View(
            "bound",
            "Bound",
            "How fast must the training error fall?",
            bound,
            sliders=[ROUNDS],
            controls=[DEPTH],
            played=True,
            code=[run_rounds],
        ),
        View(
            "margins",
            "Margins",
            "Do more rounds overfit?",
            margins,
            sliders=[ROUNDS],
            controls=[DEPTH],
            played=True,
            code=[Ensemble.margins, run_rounds],
        ),
        FEATURES_VIEW,
    ],
    SOURCE,
)

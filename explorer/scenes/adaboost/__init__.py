"""AdaBoost."""

from algorithms.adaboost import Ensemble, run_rounds
from algorithms.stumps import stump_learner
from explorer.scenes.adaboost.curves import bound, margins, rounds
from explorer.scenes.adaboost.importance import FEATURES_VIEW
from explorer.scenes.adaboost.setup import DEPTH, MOVE, PANEL, ROUNDS
from explorer.scenes.adaboost.steps import steps
from explorer.scenes.topic import Topic, View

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
    PANEL,
)

"""Linear classifiers: logistic regression, the perceptron, and the losses that tell them apart."""

from explorer.core.features import features_view
from explorer.core.logistic import LogisticParams, features_model
from explorer.core.topic import Topic, View
from explorer.topics.logistic.losses import LOSS, OUTLIERS, losses
from explorer.topics.logistic.probability import FIT_CHART, METHOD, STEP, probability
from explorer.topics.logistic.setup import L2, SOURCE
from explorer.topics.logistic.textbook import any_loss, logistic_regression, perceptron
from explorer.topics.logistic.updates import UPDATE, UPDATE_CHART, updates

TOPIC = Topic(
    [
        View(
            "probability",
            "Probability",
            "How does a line give a probability?",
            probability,
            sliders=[STEP],
            controls=[METHOD, L2, FIT_CHART],
            played=True,
            code=[logistic_regression],
        ),
        View(
            "perceptron",
            "Perceptron",
            "Will correcting each mistake ever end?",
            updates,
            sliders=[UPDATE],
            controls=[UPDATE_CHART],
            played=True,
            code=[perceptron],
        ),
        View(
            "losses",
            "Losses",
            "What should a mistake cost?",
            losses,
            sliders=[OUTLIERS],
            controls=[LOSS],
            code=[any_loss],
        ),
        features_view(SOURCE, features_model, lambda settings: LogisticParams(settings[L2]), [L2]),
    ],
    SOURCE,
)

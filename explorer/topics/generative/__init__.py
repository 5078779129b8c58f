"""Generative against discriminative classifiers."""

from explorer.core.data_settings import N
from explorer.core.features import features_view
from explorer.core.logistic import features_model
from explorer.core.topic import Topic, View
from explorer.topics.bayes.textbook import gaussian_classes
from explorer.topics.generative.derivations import THE_LOGISTIC_FUNCTION
from explorer.topics.generative.indicators import OUTLIERS, indicators
from explorer.topics.generative.learning import (
    CORRELATION,
    DIMENSION,
    SIZE,
    learning,
    learning_on_source,
)
from explorer.topics.generative.models import DRAWS, FAR, models
from explorer.topics.generative.setup import (
    COVARIANCE,
    LN_LAMBDA,
    PENALTY,
    SHARED,
    SOURCE,
    discriminative_of,
)
from explorer.topics.generative.textbook import least_squares_classes, two_ways
from explorer.topics.generative.weights import weights

TOPIC = Topic(
    [
        View(
            "models",
            "Models",
            "Model the data, or only the boundary?",
            models,
            sliders=[DRAWS],
            controls=[FAR, COVARIANCE, SHARED, PENALTY, LN_LAMBDA],
            code=[two_ways, gaussian_classes],
        ),
        View(
            "weights",
            "Weights",
            "Is naive Bayes a logistic function?",
            weights,
            sliders=[LN_LAMBDA, N],
            controls=[SHARED, PENALTY, LN_LAMBDA],
            code=[two_ways],
            derivations=[THE_LOGISTIC_FUNCTION],
        ),
        View(
            "learning",
            "Learning",
            "Which learns sooner, and which ends better?",
            learning,
            sliders=[SIZE],
            controls=[DIMENSION, CORRELATION, COVARIANCE, PENALTY, LN_LAMBDA],
            uses_source=False,
            code=[two_ways],
        ),
        View(
            "rematch",
            "Rematch",
            "Which learns sooner on these data?",
            learning_on_source,
            sliders=[SIZE],
            controls=[COVARIANCE, SHARED, PENALTY, LN_LAMBDA],
            code=[two_ways],
        ),
        View(
            "indicators",
            "Indicators",
            "Why not just use least squares?",
            indicators,
            sliders=[OUTLIERS],
            controls=[PENALTY, LN_LAMBDA],
            code=[least_squares_classes, two_ways],
        ),
        features_view(SOURCE, features_model, discriminative_of, (PENALTY, LN_LAMBDA)),
    ],
    SOURCE,
)

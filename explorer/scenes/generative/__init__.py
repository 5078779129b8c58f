"""Generative against discriminative classifiers."""

from algorithms.bayes import BayesClassifier
from algorithms.gaussian_bayes import fit_gaussian_bayes
from algorithms.indicators import fit_indicators
from algorithms.log_odds import naive_log_odds
from algorithms.logistic import logistic_steps
from explorer.scenes.generative.importance import FEATURES_VIEW
from explorer.scenes.generative.indicators import OUTLIERS, indicators
from explorer.scenes.generative.learning import CORRELATION, DIMENSION, SIZE, learning, rematch
from explorer.scenes.generative.models import DRAWS, FAR, models
from explorer.scenes.generative.setup import COVARIANCE, LNLAMBDA, PANEL, PENALTY, SHARED
from explorer.scenes.generative.weights import weights
from explorer.scenes.panel import N
from explorer.scenes.topic import Topic, View

TOPIC = Topic(
    [
        View(
            "models",
            "Models",
            "Model the data, or only the boundary?",
            models,
            sliders=[DRAWS],
            controls=[FAR, COVARIANCE, SHARED, PENALTY, LNLAMBDA],
            code=[fit_gaussian_bayes, BayesClassifier.sample, logistic_steps],
        ),
        View(
            "weights",
            "Weights",
            "Is naive Bayes a logistic function?",
            weights,
            sliders=[LNLAMBDA, N],
            controls=[SHARED, PENALTY, LNLAMBDA],
            code=[naive_log_odds, logistic_steps],
        ),
        View(
            "learning",
            "Learning",
            "Who learns sooner, and who ends better?",
            learning,
            sliders=[SIZE],
            controls=[DIMENSION, CORRELATION, COVARIANCE, PENALTY, LNLAMBDA],
            uses_panel=False,
            code=[fit_gaussian_bayes, logistic_steps],
        ),
        View(
            "rematch",
            "Rematch",
            "Who learns sooner on these data?",
            rematch,
            sliders=[SIZE],
            controls=[COVARIANCE, SHARED, PENALTY, LNLAMBDA],
            code=[fit_gaussian_bayes, logistic_steps],
        ),
        View(
            "indicators",
            "Indicators",
            "Why not just use least squares?",
            indicators,
            sliders=[OUTLIERS],
            controls=[PENALTY, LNLAMBDA],
            code=[fit_indicators, logistic_steps],
        ),
        FEATURES_VIEW,
    ],
    PANEL,
)

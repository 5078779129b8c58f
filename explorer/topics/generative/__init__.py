"""Generative against discriminative classifiers."""

from algorithms.bayes.classifier import BayesClassifier
from algorithms.bayes.gaussian_bayes import fit_gaussian_bayes
from algorithms.bayes.log_odds import naive_log_odds
from algorithms.discriminative.indicators import fit_indicators
from algorithms.discriminative.logistic import logistic_steps
from explorer.core.adapter import Adapter
from explorer.core.data_settings import N
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.generative.indicators import OUTLIERS, indicators
from explorer.topics.generative.learning import (
    CORRELATION,
    DIMENSION,
    SIZE,
    learning,
    learning_on_source,
)
from explorer.topics.generative.models import DRAWS, FAR, models
from explorer.topics.generative.plot import fit_warning
from explorer.topics.generative.setup import (
    COVARIANCE,
    LNLAMBDA,
    PENALTY,
    SHARED,
    SOURCE,
    Discriminative,
    discriminative_of,
    logistic_of,
)
from explorer.topics.generative.weights import weights


def _features_model(sample: Sample, kind: Discriminative) -> PageModel:
    model = logistic_of(sample, kind)
    script = f"from algorithms import fit_logistic\n\nmodel = {kind.call()}"
    weights = linear_weights(sample, model.weights)
    return PageModel(
        Adapter(model, sample),
        script,
        name="Logistic regression",
        weights=weights,
        warning=fit_warning(model),
    )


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
            "Which learns sooner, and which ends better?",
            learning,
            sliders=[SIZE],
            controls=[DIMENSION, CORRELATION, COVARIANCE, PENALTY, LNLAMBDA],
            uses_source=False,
            code=[fit_gaussian_bayes, logistic_steps],
        ),
        View(
            "rematch",
            "Rematch",
            "Which learns sooner on these data?",
            learning_on_source,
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
        features_view(SOURCE, _features_model, discriminative_of, (PENALTY, LNLAMBDA)),
    ],
    SOURCE,
)

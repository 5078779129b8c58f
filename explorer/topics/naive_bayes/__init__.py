"""Naive Bayes."""

from explorer.core.data_settings import N
from explorer.core.features import features_view
from explorer.core.importance import PageModel
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.bayes.textbook import gaussian_classes
from explorer.topics.naive_bayes.correlation import MEANS, RHO, correlation
from explorer.topics.naive_bayes.derivations import THE_LOG_ODDS
from explorer.topics.naive_bayes.dimension import DIMENSION, SIZE, dimension
from explorer.topics.naive_bayes.factors import factors
from explorer.topics.naive_bayes.setup import (
    DENSITY,
    SMOOTHING,
    SOURCE,
    Form,
    adapted,
    form_of,
    script,
)
from explorer.topics.naive_bayes.shares import CASE, shares
from explorer.topics.naive_bayes.textbook import one_feature_at_a_time

MODEL = (DENSITY, SMOOTHING)


def _features_model(sample: Sample, form: Form) -> PageModel:
    return PageModel(adapted(sample, form), script(sample, form))


TOPIC = Topic(
    [
        View(
            "factors",
            "Factors",
            "Can we learn one feature at a time?",
            factors,
            sliders=[SMOOTHING, N],
            controls=MODEL,
            code=[one_feature_at_a_time],
            derivations=[THE_LOG_ODDS],
        ),
        View(
            "shares",
            "Log-odds",
            "Which features decide this case?",
            shares,
            sliders=[CASE],
            controls=MODEL,
            code=[one_feature_at_a_time],
        ),
        View(
            "correlation",
            "Correlation",
            "What if the features are not independent?",
            correlation,
            sliders=[RHO],
            controls=[MEANS],
            uses_source=False,
            code=[one_feature_at_a_time],
        ),
        View(
            "dimension",
            "Dimension",
            "Do more features always help?",
            dimension,
            sliders=[DIMENSION],
            controls=[SIZE],
            uses_source=False,
            code=[gaussian_classes],
        ),
        features_view(SOURCE, _features_model, form_of, MODEL),
    ],
    SOURCE,
)

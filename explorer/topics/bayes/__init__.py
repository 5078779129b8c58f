"""The Bayes classifier."""

from algorithms.bayes.gaussian_bayes import log_odds_form
from explorer.core.adapter import Adapter
from explorer.core.data_settings import N
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.bayes.derivations import THE_BOUNDARY, THE_POSTERIOR
from explorer.topics.bayes.limits import limits
from explorer.topics.bayes.line import AT, GAP, SD_OF_B, THRESHOLD, densities, threshold
from explorer.topics.bayes.plane import posterior, shapes
from explorer.topics.bayes.setup import (
    COVARIANCE,
    PRIOR,
    SHARED,
    SOURCE,
    Form,
    fitted,
    form_of,
    script,
)
from explorer.topics.bayes.textbook import gaussian_classes, on_a_line

MODEL = (COVARIANCE, SHARED, PRIOR)


def _features_model(sample: Sample, form: Form) -> PageModel:
    model, weights = fitted(sample, form), None
    if form.shared and len(model.classes) == 2 and model.priors.all():
        weights = linear_weights(sample, log_odds_form(model)[1])
    return PageModel(Adapter(model, sample), script(form), weights=weights)


TOPIC = Topic(
    [
        View(
            "posterior",
            "Posterior",
            "Which class is more probable here?",
            posterior,
            sliders=[PRIOR],
            controls=MODEL,
            code=[gaussian_classes],
            derivations=[THE_POSTERIOR],
        ),
        View(
            "densities",
            "Densities",
            "How does the prior tip the balance?",
            densities,
            sliders=[PRIOR],
            controls=[GAP, SD_OF_B],
            hidden=[AT],
            uses_source=False,
            code=[on_a_line],
        ),
        View(
            "threshold",
            "Threshold",
            "Can any threshold beat the Bayes classifier?",
            threshold,
            sliders=[THRESHOLD],
            controls=[PRIOR, GAP, SD_OF_B],
            uses_source=False,
            code=[on_a_line],
        ),
        View(
            "shapes",
            "Shapes",
            "When is the boundary straight?",
            shapes,
            sliders=[N, PRIOR],
            controls=MODEL,
            code=[gaussian_classes],
            derivations=[THE_BOUNDARY],
        ),
        View(
            "limits",
            "Limits",
            "What if the model is wrong?",
            limits,
            sliders=[PRIOR],
            controls=MODEL,
            code=[gaussian_classes],
        ),
        features_view(
            SOURCE,
            _features_model,
            lambda settings: form_of(settings, SOURCE.sample(settings)),
            MODEL,
        ),
    ],
    SOURCE,
)

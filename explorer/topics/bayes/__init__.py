"""The Bayes classifier."""

from algorithms.bayes.classifier import BayesClassifier
from algorithms.bayes.gaussian_bayes import Gaussians, fit_gaussian_bayes, log_odds_form
from algorithms.bayes.thresholds import TwoNormals
from explorer.core.source import N
from explorer.core.topic import Topic, View
from explorer.topics.bayes.importance import FEATURES_VIEW
from explorer.topics.bayes.limits import limits
from explorer.topics.bayes.line import AT, GAP, SPREAD, THRESHOLD, densities, threshold
from explorer.topics.bayes.plane import posterior, shapes
from explorer.topics.bayes.setup import COVARIANCE, PRIOR, SHARED, SOURCE

MODEL = (COVARIANCE, SHARED, PRIOR)

TOPIC = Topic(
    [
        View(
            "posterior",
            "Posterior",
            "Which class is more probable here?",
            posterior,
            sliders=[PRIOR],
            controls=MODEL,
            code=[fit_gaussian_bayes, Gaussians.log_density, BayesClassifier.posterior],
        ),
        View(
            "densities",
            "Densities",
            "How does the prior tip the balance?",
            densities,
            sliders=[PRIOR],
            controls=[GAP, SPREAD],
            hidden=[AT],
            uses_source=False,
            code=[TwoNormals.joint, TwoNormals.posterior],
        ),
        View(
            "threshold",
            "Threshold",
            "Can any threshold beat Bayes' rule?",
            threshold,
            sliders=[THRESHOLD],
            controls=[PRIOR, GAP, SPREAD],
            uses_source=False,
            code=[TwoNormals],
        ),
        View(
            "shapes",
            "Shapes",
            "When is the boundary straight?",
            shapes,
            sliders=[N, PRIOR],
            controls=MODEL,
            code=[fit_gaussian_bayes, Gaussians.scores, log_odds_form],
        ),
        View(
            "limits",
            "Limits",
            "What if the model is wrong?",
            limits,
            sliders=[PRIOR],
            controls=MODEL,
            code=[fit_gaussian_bayes, BayesClassifier.with_prior],
        ),
        FEATURES_VIEW,
    ],
    SOURCE,
)

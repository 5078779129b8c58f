"""The Bayes classifier."""

from algorithms.bayes import BayesClassifier
from algorithms.gaussian_bayes import Gaussians, fit_gaussian_bayes, log_odds_form
from algorithms.thresholds import TwoNormals
from explorer.scenes.bayes.importance import FEATURES_VIEW
from explorer.scenes.bayes.limits import limits
from explorer.scenes.bayes.line import AT, GAP, SPREAD, THRESHOLD, densities, threshold
from explorer.scenes.bayes.plane import posterior, shapes
from explorer.scenes.bayes.setup import COVARIANCE, PANEL, PRIOR, SHARED
from explorer.scenes.panel import N
from explorer.scenes.topic import Topic, View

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
            uses_panel=False,
            code=[TwoNormals.joint, TwoNormals.posterior],
        ),
        View(
            "threshold",
            "Threshold",
            "Can any threshold beat Bayes' rule?",
            threshold,
            sliders=[THRESHOLD],
            controls=[PRIOR, GAP, SPREAD],
            uses_panel=False,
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
    PANEL,
)

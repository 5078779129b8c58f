"""Naive Bayes."""

from algorithms.densities import Counts, Normal
from algorithms.gaussian_bayes import Gaussians, fit_gaussian_bayes
from algorithms.metrics import calibration
from algorithms.naive_bayes import Product, fit_naive_bayes, log_odds_shares
from explorer.scenes.naive_bayes.correlation import MEANS, RHO, correlation
from explorer.scenes.naive_bayes.dimension import DIMENSION, SIZE, dimension
from explorer.scenes.naive_bayes.factors import factors
from explorer.scenes.naive_bayes.importance import FEATURES_VIEW
from explorer.scenes.naive_bayes.setup import DENSITY, PANEL, SMOOTHING
from explorer.scenes.naive_bayes.shares import CASE, shares
from explorer.scenes.panel import N
from explorer.scenes.topic import Topic, View

MODEL = (DENSITY, SMOOTHING)

TOPIC = Topic(
    [
        View(
            "factors",
            "Factors",
            "Can we learn one feature at a time?",
            factors,
            sliders=[SMOOTHING, N],
            controls=MODEL,
            code=[fit_naive_bayes, Product.log_density, Normal, Counts],
        ),
        View(
            "shares",
            "Shares",
            "Which features decide this case?",
            shares,
            sliders=[CASE],
            controls=MODEL,
            code=[fit_naive_bayes, log_odds_shares],
        ),
        View(
            "correlation",
            "Correlation",
            "What if the features are not independent?",
            correlation,
            sliders=[RHO],
            controls=[MEANS],
            uses_panel=False,
            code=[fit_naive_bayes, calibration],
        ),
        View(
            "dimension",
            "Dimension",
            "Do more features always help?",
            dimension,
            sliders=[DIMENSION],
            controls=[SIZE],
            uses_panel=False,
            code=[fit_gaussian_bayes, Gaussians.log_density],
        ),
        FEATURES_VIEW,
    ],
    PANEL,
)

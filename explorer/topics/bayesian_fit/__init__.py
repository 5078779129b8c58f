"""Bayesian curve fitting."""

from algorithms.regression.bayesian_regression import BayesianFit, fit_bayesian_polynomial
from explorer.core.topic import Topic, View
from explorer.topics.bayesian_fit.model_selection import evidence, ridge
from explorer.topics.bayesian_fit.sequential import band, curves
from explorer.topics.bayesian_fit.setup import DEGREE, PRIOR_SD, SEEN, SIGMA, SOURCE

MODEL = (DEGREE, PRIOR_SD, SIGMA)

TOPIC = Topic(
    [
        View(
            "band",
            "Band",
            "How sure can a fit be?",
            band,
            sliders=[SEEN],
            controls=MODEL,
            played=True,
            code=[fit_bayesian_polynomial, BayesianFit.spread],
        ),
        View(
            "curves",
            "Curves",
            "Which curves are still plausible?",
            curves,
            sliders=[SEEN],
            controls=MODEL,
            played=True,
            code=[BayesianFit.draw, fit_bayesian_polynomial],
        ),
        View(
            "prior",
            "Prior",
            "What does the prior do to the fit?",
            ridge,
            sliders=[PRIOR_SD],
            controls=MODEL,
            code=[fit_bayesian_polynomial],
        ),
        View(
            "evidence",
            "Evidence",
            "Can the data choose the degree?",
            evidence,
            sliders=[DEGREE],
            outcome=["best_degree"],
            controls=MODEL,
            code=[fit_bayesian_polynomial],
        ),
    ],
    SOURCE,
)

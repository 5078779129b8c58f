"""Bayesian curve fitting."""

from explorer.core.topic import Topic, View
from explorer.topics.bayesian_fit.model_selection import evidence, ridge
from explorer.topics.bayesian_fit.sequential import band, curves
from explorer.topics.bayesian_fit.setup import DEGREE, PRIOR_SD, SEEN, SIGMA, SOURCE
from explorer.topics.bayesian_fit.textbook import gaussian_posterior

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
            code=[gaussian_posterior],
        ),
        View(
            "curves",
            "Curves",
            "Which curves are still plausible?",
            curves,
            sliders=[SEEN],
            controls=MODEL,
            played=True,
            code=[gaussian_posterior],
        ),
        View(
            "prior",
            "Prior",
            "What does the prior do to the fit?",
            ridge,
            sliders=[PRIOR_SD],
            controls=MODEL,
            code=[gaussian_posterior],
        ),
        View(
            "evidence",
            "Evidence",
            "Can the data choose the degree?",
            evidence,
            sliders=[DEGREE],
            outcome=["best_degree"],
            controls=MODEL,
            code=[gaussian_posterior],
        ),
    ],
    SOURCE,
)

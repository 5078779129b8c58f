"""Polynomial curve fitting."""

from algorithms.regression.cost import cost, penalty
from algorithms.regression.lasso import minimise
from algorithms.regression.polynomial import polynomial_fits, terms
from algorithms.solvers.least_squares import least_squares, with_ridge
from explorer.core.source import N
from explorer.core.topic import Topic, View
from explorer.topics.regression import views
from explorer.topics.regression.importance import FEATURES_VIEW
from explorer.topics.regression.setup import CONTROLS, DEGREE, LN_LAMBDA, SOURCE

TOPIC = Topic(
    [
        View(
            "fit",
            "Fit",
            "Which curve fits these points best?",
            views.fit,
            sliders=[DEGREE],
            controls=CONTROLS,
            code=[cost, polynomial_fits],
        ),
        View(
            "weights",
            "Weights",
            "What does a close fit do to the weights?",
            views.weights,
            sliders=[DEGREE],
            controls=CONTROLS,
            code=[polynomial_fits, terms],
        ),
        View(
            "size",
            "Size",
            "What do more points change?",
            views.size,
            sliders=[N, DEGREE],
            controls=CONTROLS,
            code=[cost, polynomial_fits],
        ),
        View(
            "penalty",
            "Penalty",
            "What if large weights had a price?",
            views.penalised,
            sliders=[LN_LAMBDA],
            controls=CONTROLS,
            code=[penalty, with_ridge, least_squares],
        ),
        View(
            "shrinkage",
            "Shrinkage",
            "Which weights does a penalty keep?",
            views.shrinkage,
            sliders=[LN_LAMBDA],
            controls=CONTROLS,
            code=[penalty, minimise],
        ),
        FEATURES_VIEW,
    ],
    SOURCE,
)

"""Polynomial curve fitting."""

from algorithms.cost import cost, penalty
from algorithms.lasso import minimise
from algorithms.least_squares import least_squares, with_ridge
from algorithms.polynomial import polynomial_fits, terms
from explorer.scenes.panel import N
from explorer.scenes.regression import views
from explorer.scenes.regression.importance import FEATURES_VIEW
from explorer.scenes.regression.setup import CONTROLS, DEGREE, LN_LAMBDA, PANEL
from explorer.scenes.topic import Topic, View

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
    PANEL,
)

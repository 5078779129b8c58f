"""Gradient descent, LMS, and why the cost is a sum of squares."""

from algorithms.descent import batch_descent, lms, lms_limit, step_limit, with_ones
from algorithms.noise import log_likelihood, noise_log_density
from explorer.scenes.descent.batch import path, step_size
from explorer.scenes.descent.importance import FEATURES_VIEW
from explorer.scenes.descent.likelihood import SIGMA, TILT, likelihood
from explorer.scenes.descent.online import DECAY, UPDATES, one_at_a_time
from explorer.scenes.descent.setup import LEFT, ONES, PANEL, RATE, RIGHT, STEPS
from explorer.scenes.topic import Topic, View

TOPIC = Topic(
    [
        View(
            "batch",
            "Batch",
            "How does descent find the best line?",
            path,
            sliders=[STEPS],
            controls=[RATE, ONES],
            hidden=[LEFT, RIGHT],
            played=True,
            code=[batch_descent, with_ones],
        ),
        View(
            "rate",
            "Rate",
            "How long should a step be?",
            step_size,
            sliders=[RATE],
            controls=[STEPS, ONES],
            hidden=[LEFT, RIGHT],
            code=[step_limit, batch_descent],
        ),
        View(
            "lms",
            "LMS",
            "Can we learn from one point at a time?",
            one_at_a_time,
            sliders=[UPDATES],
            controls=[RATE, DECAY, ONES],
            hidden=[LEFT, RIGHT],
            played=True,
            code=[lms, lms_limit],
        ),
        View(
            "likelihood",
            "Likelihood",
            "Why square the errors?",
            likelihood,
            sliders=[TILT],
            controls=[SIGMA],
            code=[log_likelihood, noise_log_density],
        ),
        FEATURES_VIEW,
    ],
    PANEL,
)

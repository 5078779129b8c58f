"""Gradient descent, LMS, and why the cost is a sum of squares."""

from types import SimpleNamespace

from algorithms.regression.descent import batch_descent, lms, lms_limit, step_limit, with_ones
from algorithms.regression.noise import log_likelihood, noise_log_density
from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.core.penalties import linear_script
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.descent.batch import path, step_size
from explorer.topics.descent.likelihood import SIGMA, TILT, likelihood
from explorer.topics.descent.online import DECAY, UPDATES, one_at_a_time
from explorer.topics.descent.setup import LEFT, ONES, RATE, RIGHT, SOURCE, STEPS, least_squares_line


def _features_model(sample: Sample, _: None) -> PageModel:
    theta = least_squares_line(sample)
    return PageModel(
        Adapter(SimpleNamespace(predict=lambda X: theta[0] + X @ theta[1:]), sample),
        linear_script(1, (0, 0)),
        name="Least squares, where descent ends,",
        weights=linear_weights(sample, theta[1:]),
    )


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
            "How large should the learning rate be?",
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
            outcome=["least_squares"],
            controls=[SIGMA],
            code=[log_likelihood, noise_log_density],
        ),
        features_view(SOURCE, _features_model, lambda _: None, ()),
    ],
    SOURCE,
)

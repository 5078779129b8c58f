"""Gradient descent, LMS, and why the cost is a sum of squares."""

from types import SimpleNamespace

from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.core.penalties import linear_script
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.descent.batch import path, step_size
from explorer.topics.descent.derivations import THE_GRADIENT, THE_LMS_RULE
from explorer.topics.descent.likelihood import SIGMA, TILT, likelihood
from explorer.topics.descent.online import DECAY, UPDATES, one_at_a_time
from explorer.topics.descent.setup import LEFT, ONES, RATE, RIGHT, SOURCE, STEPS, least_squares_line
from explorer.topics.descent.textbook import gaussian_noise, gradient_descent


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
            code=[gradient_descent],
            derivations=[THE_GRADIENT],
        ),
        View(
            "rate",
            "Rate",
            "How large should the learning rate be?",
            step_size,
            sliders=[RATE],
            controls=[STEPS, ONES],
            hidden=[LEFT, RIGHT],
            code=[gradient_descent],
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
            code=[gradient_descent],
            derivations=[THE_LMS_RULE],
        ),
        View(
            "likelihood",
            "Likelihood",
            "Why square the errors?",
            likelihood,
            sliders=[TILT],
            outcome=["least_squares"],
            controls=[SIGMA],
            code=[gaussian_noise],
        ),
        features_view(SOURCE, _features_model, lambda _: None, ()),
    ],
    SOURCE,
)

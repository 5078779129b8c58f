"""Gaussian naive Bayes with shared variances has the form of logistic regression."""

from collections.abc import Iterator

import numpy as np

from algorithms.bayes.log_odds import naive_log_odds
from algorithms.checks import CannotFit
from algorithms.regression.noise import noise_log_density
from algorithms.types import Floats
from explorer.core.derivation import Derivation, NotApplicable, Step
from explorer.core.equation import equal, factor, products
from explorer.core.log_odds_steps import Odds, X, logistic_step, sum_step
from explorer.core.posterior import worked_place
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.figures.highlights import graph, highlighted
from explorer.figures.marks import line
from explorer.figures.palette import INK, class_color
from explorer.figures.text import class_name, input_name, tex
from explorer.topics.bayes.setup import Form
from explorer.topics.bayes.setup import fitted as bayes_of
from explorer.topics.generative.setup import SHARED, SOURCE

THETA = r"\boldsymbol{θ}"


def _squares_cancel(odds: Odds, means: Floats, variance: float, term: float) -> Step:
    """For the first feature."""
    sample, x, (low, high) = odds.sample, odds.x[0], means
    along = np.linspace(min(sample.X[:, 0].min(), x), max(sample.X[:, 0].max(), x), 80)
    logs = [noise_log_density(along - mean, variance) for mean in means]
    curves = [
        line(along, own, class_color(k), dash="dot", name=f"ln p(x₁ | {class_name(sample, k)})")
        for own, k in zip(logs, odds.model.classes[:2].tolist(), strict=True)
    ]
    traces = [*curves, line(along, logs[1] - logs[0], INK, name="Difference")]
    slope, offset = (high - low) / variance, (high**2 - low**2) / (2 * variance)
    return Step(
        "The squares cancel",
        f"Take the first feature, with mean $μ_+$ in ${odds.names[1]}$ and $μ_-$ in "
        f"${odds.names[0]}$. The logarithm of each Gaussian is a parabola. They share the variance "
        "$σ^2$, so $x_1^2$ cancels.",
        [
            equal(
                (odds.ratio("x_1"), term),
                (
                    r"\frac{(x_1 - μ_-)^2 - (x_1 - μ_+)^2}{2σ^2}",
                    ((x - low) ** 2 - (x - high) ** 2) / (2 * variance),
                ),
                (r"\frac{μ_+ - μ_-}{σ^2}\,x_1 - \frac{μ_+^2 - μ_-^2}{2σ^2}", slope * x - offset),
                f"{products([slope], [x])} - {factor(offset)}",
                scale=1e-3 * (1 + abs(offset)),
            )
        ],
        figure=graph(
            input_name(sample, 0, 30) + ", standardised" * bool(sample.scaling),
            "Log-likelihood",
            [*traces, *highlighted([x, term])],
        ),
    )


def _steps(settings: Settings, _: Scene) -> Iterator[Step]:
    if not settings[SHARED]:
        raise NotApplicable(
            "With a variance for each class the squares do not cancel.",
            "Share the variances",
            shared="true",
        )
    sample = SOURCE.sample(settings)
    model = bayes_of(sample, Form("diagonal", True))
    means = model.likelihood.means[:2]
    variances = np.diagonal(model.likelihood.covariances, axis1=1, axis2=2)[:2]
    if not variances.all():
        raise CannotFit("These steps divide by each feature's variance, and one of them is 0.")
    odds = Odds(sample, model, settings[ASK] or worked_place(sample), (1, 0))
    x, variance = odds.x, variances[0]
    lower, upper = -((x - means) ** 2) / (2 * variance)
    yield sum_step(odds, sample.input_names, upper - lower)
    ratio = np.diff(noise_log_density(x[0] - means[:, 0], variance[0]))[0]
    yield _squares_cancel(odds, means[:, 0], variance[0], ratio)

    form = naive_log_odds(model.priors[:2], means, variances)
    theta, theta_0, (written, prior) = form.theta[0], form.theta_0[0], odds.prior_term
    yield Step(
        "Collect the terms",
        "Do the same for every feature $j$, and gather the constants in $θ_0$. The log-odds are "
        f"linear in ${X}$, as in **logistic regression**, but no weight was optimised.",
        [
            equal(
                ("θ_j", theta),
                (r"\frac{μ_{+j} - μ_{-j}}{σ_j^2}", (means[1] - means[0]) / variance),
            ),
            equal(
                ("θ_0", theta_0),
                (
                    rf"{written} - \sum_j \frac{{μ_{{+j}}^2 - μ_{{-j}}^2}}{{2σ_j^2}}",
                    prior - np.sum((means[1] ** 2 - means[0] ** 2) / (2 * variance)),
                ),
                scale=1e-3,
            ),
            equal(
                ("a", odds.value),
                (rf"{THETA} \cdot {X} + θ_0", theta @ x + theta_0),
                f"{tex(theta @ x)} + {factor(theta_0)}",
                scale=1e-3 * (1 + abs(theta_0)),
            ),
        ],
        odds.level_marks(),
    )
    yield logistic_step(odds)


THE_LOGISTIC_FUNCTION = Derivation("logistic", "the logistic function", _steps)

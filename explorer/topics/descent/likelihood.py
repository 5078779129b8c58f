"""Least squares as maximum likelihood: noise densities along a line, and the line tilted."""

from functools import partial

import numpy as np

from algorithms.checks import CannotFit
from algorithms.regression.cost import cost, rms_error
from algorithms.regression.noise import log_likelihood, noise_density
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.measures import require_points
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Number, Settings, evenly
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import now_mark
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import area, dots, joined, keyed, line, segments
from explorer.figures.palette import FIT, INK, MUTED, TEST, pale
from explorer.figures.plane import sample_figure, sample_points
from explorer.figures.text import ROUND_OFF, tex
from explorer.topics.descent.plot import (
    answer_at,
    best_line,
    fitted_line,
    predictions,
    weight_table,
)
from explorer.topics.descent.setup import SOURCE, least_squares_line

TILT = Number(
    "tilt",
    "Tilt",
    "Turns the line about the points' mean, away from the least-squares line at 0.",
    -1.0,
    evenly(-2, 2, 0.1),
)
SIGMA = Number(
    "sigma",
    "Assumed noise σ",
    "The noise's standard deviation, as a multiple of the least-squares line's RMS error.",
    1.0,
    evenly(0.5, 3, 0.1),
    show=lambda times: f"{times:.4g} × RMS",
)
DENSITY_POSITIONS = np.array([0.1, 0.3, 0.5, 0.7, 0.9]) - 0.03  # as shares of the plot's width


@cached
def _residual_sd(sample: Sample) -> float:
    """The least-squares line's RMS error, which is the most likely σ."""
    require_points(sample, 3)
    if np.ptp(sample.X[:, 0]) <= ROUND_OFF * np.abs(sample.X[:, 0]).max():
        raise CannotFit("Every point has the same x, so all slopes are alike. Add one elsewhere.")
    residual_sd = rms_error(predictions(least_squares_line(sample), sample.X), sample.y)
    if residual_sd <= ROUND_OFF * np.abs(sample.y).max():
        raise CannotFit("The fit is exact, so the noise has no variance. Add a point off the line.")
    return residual_sd


def _tilted(sample: Sample, tilt: float) -> Floats:
    """A tilt of 1 doubles J, on any data."""
    x, theta = sample.X[:, 0], least_squares_line(sample).copy()
    theta[:2] += tilt * _residual_sd(sample) / x.std() * np.array([-x.mean(), 1])
    return theta


def _noise_densities(sample: Sample, theta: Floats, sigma: float) -> Trace:
    """Each is drawn sideways. All have the same area, so a wider one is lower."""
    width = sample.frame.size[0]
    places = sample.frame.left + width * DENSITY_POSITIONS
    errors = sigma * np.r_[-3.2, np.linspace(-3.2, 3.2, 49), 3.2]
    heights = 0.22 * width * _residual_sd(sample) * noise_density(errors, sigma**2)
    heights[[0, -1]] = 0
    centres = predictions(theta, sample.inputs_at(places))
    outlines = (
        np.column_stack([x + heights, y + errors]) for x, y in zip(places, centres, strict=True)
    )
    return area(*joined(outlines), pale(TEST, 0.2), edge=TEST, name="Noise density")


def _measures(sample: Sample, tilt: float, sigma: float) -> tuple[float, float, float]:
    """The slope, J/σ² and the log-likelihood."""
    theta = _tilted(sample, tilt)
    y = predictions(theta, sample.X)
    return theta[1], cost(y, sample.y) / sigma**2, log_likelihood(y, sample.y, sigma**2)


@cached
def _curves(sample: Sample, sigma: float) -> Floats:
    return np.array([_measures(sample, tilt, sigma) for tilt in TILT.stops[::2]]).T


def _against_slope(sample: Sample, tilt: float, sigma: float) -> Figure:
    slopes, costs, likelihoods = _curves(sample, sigma)
    slope, *now = _measures(sample, tilt, sigma)
    low, high = min(likelihoods.min(), 0), max(costs.max(), likelihoods.max())
    y = Axis("", low - 0.05 * (high - low), high + 0.05 * (high - low))
    best = least_squares_line(sample)[1]
    traces = [
        segments(best, y.low, best, y.high, INK, width=2, dash="dashdot", name="Least squares"),
        now_mark(slope, y, TILT),
        line(slopes, costs, FIT, dash="dot", name="J/σ²"),
        line(slopes, likelihoods, TEST, name="Log-likelihood"),
        dots(slope, now[0], FIT, size=13),
        dots(slope, now[1], TEST, size=13),
    ]
    numbers = {"Slope θ₁": slopes, "J/σ²": costs, "Log-likelihood": likelihoods}
    return Figure(Axis("Slope θ₁", slopes[0], slopes[-1]), y, traces, numbers=numbers)


def likelihood(settings: Settings) -> Scene:
    sample, tilt = SOURCE.sample(settings), settings[TILT]
    sigma, theta = settings[SIGMA] * _residual_sd(sample), _tilted(sample, tilt)
    y, best = predictions(theta, sample.X), least_squares_line(sample)
    J, ln_L = cost(y, sample.y), log_likelihood(y, sample.y, sigma**2)
    x, t = sample.points.T
    answer, answer_traces = answer_at(sample, theta, settings[ASK])
    traces = [
        _noise_densities(sample, theta, sigma),
        segments(x, t, x, y, pale(MUTED, 0.6), width=1, name="Residuals"),
        keyed("least_squares", best_line(sample, best)),
        fitted_line(sample, theta),
        *sample_points(sample),
        *answer_traces,
    ]
    return Scene(
        sample_figure(sample, traces),
        _against_slope(sample, tilt, sigma),
        [
            Stat("cost", "Cost J", J, code="np.sum(errors**2) / 2", color=FIT),
            Stat(
                "log_likelihood", "Log-likelihood", ln_L, code="np.sum(log_densities)", color=TEST
            ),
            Stat("sigma", "Noise σ", sigma, code="sigma"),
        ],
        r"\ln\,p(\mathbf{t}|θ) = -J/σ^2 - \frac{N}{2}\,\ln\,2πσ^2"
        rf" = {tex(-J / sigma**2)} {tex(ln_L + J / sigma**2, signed=True)} = {tex(ln_L)}",
        "The two curves mirror each other: the log-likelihood peaks exactly where J is lowest.",
        answer=answer,
        details=lambda: [weight_table(sample, theta, best)],
        predict=partial(predictions, theta),
        script=(
            "from algorithms import fit_linear\n\n"
            f"theta = np.array({theta.tolist()})  # the tilted line\n"
            "scatter = np.sqrt(np.mean((fit_linear(X, y).predict(X) - y) ** 2))\n"
            f"sigma = {settings[SIGMA]!r} * scatter\n"
            "errors = theta[0] + X @ theta[1:] - y\n"
            "log_densities = -(errors**2) / (2 * sigma**2) - np.log(2 * np.pi * sigma**2) / 2"
        ),
    )

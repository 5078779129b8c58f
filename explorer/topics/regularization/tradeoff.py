"""Bias and variance: ridge polynomials fitted to many samples of one known curve."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from algorithms.regression.bias_variance import BiasVariance, bias_variance, ridge_curves
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Choice, Integer, Number, Settings, evenly
from explorer.data.noisy_samples import PLACES, SAMPLES, SHAPES, noisy_samples
from explorer.figures.charts import axis_from_zero, now_mark, round_up
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import as_fit, joined, line, truth_line
from explorer.figures.palette import FIT, INK, MUTED, TEST, TRAIN, pale
from explorer.figures.text import tex
from explorer.topics.regularization.setup import DEGREE

SHOWN = 20

CURVE = Choice(
    "curve",
    "True curve",
    "The curve that every sample is drawn from.",
    "sine",
    {name: shape.label for name, shape in SHAPES.items()},
)
SIZE = Integer(
    "size", "Points N", "How many points each sample has.", 12, (5, 8, 10, 12, 15, 20, 30, 50, 100)
)
SIGMA = Number("sigma", "Noise", "How far points scatter.", 0.3, evenly(0.05, 1, 0.05))
LN_RIDGE = Number(
    "lnridge", "ln λ", "The strength of the ridge penalty.", -14.0, evenly(-20, 5, 0.5)
)


class Simulation(NamedTuple):
    curve: str
    size: int
    sigma: float
    degree: int


def _curves(simulation: Simulation, ln_lambdas: Sequence[float]) -> Iterator[Floats]:
    x, targets = noisy_samples(simulation.curve, simulation.size, simulation.sigma)
    return ridge_curves(x, targets, simulation.degree, np.exp(ln_lambdas), PLACES)


def _parts(simulation: Simulation, curves: Floats) -> BiasVariance:
    return bias_variance(curves, SHAPES[simulation.curve].curve(PLACES), simulation.sigma**2)


@cached
def _against_penalty(simulation: Simulation) -> dict[str, Floats]:
    parts = [_parts(simulation, curves) for curves in _curves(simulation, LN_RIDGE.stops)]
    columns = np.array([(p.bias_squared, p.variance, p.noise, p.expected_error) for p in parts]).T
    return dict(zip(("Bias²", "Variance", "Noise", "Expected error"), columns, strict=True))


def _overlay(simulation: Simulation, curves: Floats, mean_curve: Floats) -> Figure:
    truth = SHAPES[simulation.curve].curve(PLACES)
    some = joined(np.column_stack([PLACES, curve]) for curve in curves[:SHOWN])
    traces = [
        line(*some, pale(FIT, 0.4), width=1.3, name=f"Fits to {SHOWN} samples"),
        as_fit(line(PLACES, mean_curve, FIT, width=5, name="Average fit")),
        line(PLACES, truth, INK, width=2.5, dash="dash", name="True curve"),
    ]
    return Figure(Axis("x", -0.02, 1.02), Axis("t", -1.8, 1.8), traces)


def _chart(simulation: Simulation, ln_lambda: float) -> Figure:
    along, parts = LN_RIDGE.stops, _against_penalty(simulation)
    top = round_up(2.2 * parts["Expected error"].min())
    y = axis_from_zero("Squared error", top)
    traces = [
        now_mark(ln_lambda, y, LN_RIDGE),
        line(along, parts["Bias²"], TRAIN, dash="dashdot", name="Bias²"),
        line(along, parts["Variance"], FIT, dash="dot", name="Variance"),
        truth_line(along, parts["Noise"], "Noise"),
        line(along, parts["Expected error"], TEST, name="Expected error"),
    ]
    return Figure(
        Axis(LN_RIDGE.label, along[0], along[-1]),
        y,
        traces,
        numbers={LN_RIDGE.label: along, **parts},
    )


def _script(simulation: Simulation, ln_lambda: float) -> str:
    shape = SHAPES[simulation.curve].curve
    return f"""from algorithms import fit_polynomial

x = np.linspace(0, 1, {simulation.size})
places = np.linspace(0, 1, {len(PLACES)})
# The true curve is copied from the page.
truth_at_x = np.array({shape(np.linspace(0, 1, simulation.size)).tolist()})
truth = np.array({shape(PLACES).tolist()})
sigma = {simulation.sigma!r}
noise = sigma * np.random.RandomState(0).normal(size=({simulation.size}, {SAMPLES})).T
l2 = {math.exp(ln_lambda)!r}
fits = [fit_polynomial(x, t, {simulation.degree}, l2=l2) for t in truth_at_x + noise]
curves = np.array([fit.predict(places) for fit in fits])"""


def tradeoff(settings: Settings) -> Scene:
    simulation = Simulation(settings[CURVE], settings[SIZE], settings[SIGMA], settings[DEGREE])
    ln_lambda = settings[LN_RIDGE]
    (curves,) = _curves(simulation, [ln_lambda])
    parts = _parts(simulation, curves)
    bias = "np.mean((curves.mean(axis=0) - truth) ** 2)"
    terms = " + ".join(map(tex, (parts.bias_squared, parts.variance, parts.noise)))
    return Scene(
        _overlay(simulation, curves, parts.mean_curve),
        _chart(simulation, ln_lambda),
        [
            Stat("bias_squared", "Bias²", parts.bias_squared, code=bias, color=TRAIN),
            Stat(
                "variance",
                "Variance",
                parts.variance,
                code="np.mean(curves.var(axis=0))",
                color=FIT,
            ),
            Stat("noise", "Noise", parts.noise, code="sigma**2", color=MUTED),
            Stat(
                "expected_error",
                "Expected error",
                parts.expected_error,
                code="np.mean((curves - truth) ** 2) + sigma**2",
                color=TEST,
            ),
        ],
        r"\text{expected squared error} = \text{bias}^2 + \text{variance} + \text{noise}"
        f" = {terms} = {tex(parts.expected_error)}",
        "The fits stray from their average: variance. The average misses the truth: bias.",
        basis=f"Ridge, on {SAMPLES} samples: the same evenly spaced x, with new noise each time.",
        details=lambda: [
            DetailTable(
                "The parts of the error", {"ln λ": LN_RIDGE.stops, **_against_penalty(simulation)}
            )
        ],
        script=_script(simulation, ln_lambda),
    )

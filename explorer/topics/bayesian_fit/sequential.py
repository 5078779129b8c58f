"""The posterior as points arrive: its predictive band, and curves drawn from it."""

import math
from dataclasses import replace

import numpy as np

from algorithms.regression.bayesian_regression import BayesianFit
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures import marks
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import area, as_fit, dots, joined, line, rings, segments, xy
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, pale
from explorer.figures.plane import curve_xs, fitted_curve, point_size
from explorer.figures.text import bracketed, digits_for, lowered, percent, tex
from explorer.topics.bayesian_fit.setup import (
    DEVIATIONS,
    SEEN,
    SOURCE,
    Hyperparameters,
    fitted,
    fitted_scene,
    hyperparameters_of,
    in_view,
    predictive_band,
    weight_sds,
    weight_table,
)

SEEN_STOPS = (*range(31), 35, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000, 2000)
DRAWS = 12
BAYES_RULE = r"p(\mathbf{w}|\mathbf{t}) \propto p(\mathbf{t}|\mathbf{w})\,p(\mathbf{w})"


@cached
def _first(sample: Sample, count: int) -> Sample:
    return sample.keeping(slice(count)) if count < len(sample.y) else sample


def _stops(sample: Sample) -> list[int]:
    return [*(count for count in SEEN_STOPS if count < len(sample.y)), len(sample.y)]


def _newest(sample: Sample, seen: Sample) -> Trace:
    x, t = seen.points[-1:].T
    return rings(x, t, ACCENT, size=point_size(sample) + 11, width=2.5, name="Newest")


def _weights_chart(hyper: Hyperparameters, final: Floats, traces: list[Trace]) -> Figure:
    """`final` are the weights once every point is in, which keep the axis still."""
    j = np.arange(hyper.degree + 1)
    prior = DEVIATIONS * hyper.prior_sd
    top = prior * 1.25 ** math.ceil(math.log(1.2 + np.abs(final).max() / prior, 1.25))
    names = {float(k): f"w{lowered(k)}" for k in range(0, len(j), 1 + len(j) // 11)}
    x = Axis("Weight", -0.6, hyper.degree + 0.6, ticks=names)
    under = marks.band([x.low, x.high], -prior, prior, MUTED, name=f"Prior ± {DEVIATIONS} SD")
    return Figure(x, Axis("", -top, top), [under, *traces])


def _weight_ranges(model: BayesianFit) -> list[Trace]:
    w, reach = model.weights, DEVIATIONS * weight_sds(model)
    j = np.arange(len(w))
    return [segments(j, w - reach, j, w + reach, FIT, width=4, name="Posterior"), dots(j, w, INK)]


def _weight_draws(model: BayesianFit, drawn: Floats) -> list[Trace]:
    j = np.arange(len(model.weights))
    paths = joined(np.column_stack([j, w]) for w in drawn)
    return [
        line(*paths, pale(FIT, 0.6), width=1.5, name="Sampled weights"),
        dots(j, model.weights, INK, name="Mean"),
    ]


def _in_band(seen: Sample, model: BayesianFit) -> list[Stat]:
    if not len(seen.y_test):
        return []
    misses = np.abs(seen.y_test - model.predict(seen.X_test))
    share = float(np.mean(misses <= DEVIATIONS * model.spread(seen.X_test)))
    misses_code = "abs(y_test - model.peak.predict(X_test))"
    code = f"np.mean({misses_code} <= {DEVIATIONS} * model.spread(X_test))"
    return [Stat("coverage", "Test points in band", share, percent, code=code, color=FIT)]


def band(settings: Settings) -> Scene:
    sample, hyper = SOURCE.sample(settings), hyperparameters_of(settings)
    seen = _first(sample, settings[SEEN])
    model = fitted(seen, hyper)
    mean = fitted_curve(sample, model.predict, "Predictive mean")
    scene = fitted_scene(
        settings, seen, [predictive_band(sample, model), mean, _newest(sample, seen)]
    )
    curve_variance = model.curve_spread(sample.inputs_at(curve_xs(sample, 160))) ** 2
    return replace(
        scene,
        side=_weights_chart(hyper, fitted(sample, hyper).weights, _weight_ranges(model)),
        numbers=[*scene.numbers, *_in_band(seen, model)],
        formula=(
            r"\text{SD}^2(x) = σ^2 + φ(x)^{\text{T}}\mathbf{S}\,φ(x)"
            rf" = {bracketed(tex(hyper.sigma))}^2 + \text{{variance of the curve, from }}"
            rf" {tex(curve_variance.min())} \text{{ to }} {tex(curve_variance.max())}"
        ),
        caption="Press play: as the points arrive, the band narrows towards the noise.",
        stops=_stops(sample),
        curve=lambda: weight_table(model, hyper),
    )


def _weight_plane(model: BayesianFit, prior: BayesianFit, final: Floats, drawn: Floats) -> Figure:
    before, after = prior.ellipse(DEVIATIONS)[::5], model.ellipse(DEVIATIONS)[::5]
    reach = 1.3 * max(before.max(), np.abs(final[:2]).max())
    traces = [
        area(*xy(before), pale(MUTED), name=f"Prior, {DEVIATIONS} SD"),
        area(*xy(after), pale(FIT, 0.25), edge=FIT, name="Posterior"),
        dots(*xy(drawn), INK, size=5, name="Sampled weights"),
    ]
    return Figure(Axis("w₀", -reach, reach), Axis("w₁", -reach, reach), traces, ratio=1)


def curves(settings: Settings) -> Scene:
    sample, hyper = SOURCE.sample(settings), hyperparameters_of(settings)
    seen = _first(sample, settings[SEEN])
    model, final = fitted(seen, hyper), fitted(sample, hyper).weights
    drawn = model.draw(DRAWS, np.random.RandomState(0))
    x = curve_xs(sample, 100)
    inputs = sample.inputs_at(x)
    paths = (np.column_stack([x, in_view(sample, curve.predict(inputs))]) for curve in drawn)
    traces = [
        line(*joined(paths), pale(FIT, 0.6), width=1.5, name="Sampled curves"),
        as_fit(line(x, model.predict(inputs), INK, width=2.5, name="Predictive mean")),
        _newest(sample, seen),
    ]
    weights = np.array([curve.weights for curve in drawn])
    if hyper.degree == 1:
        side = _weight_plane(model, fitted(_first(sample, 0), hyper), final, weights)
    else:
        shown_as = _weight_draws(model, weights) if hyper.degree else _weight_ranges(model)
        side = _weights_chart(hyper, final, shown_as)
    sds = weight_sds(model)
    shown = (
        rf"\qquad w_{j} = {tex(w, digits_for(w, 10 * sd))}\ \pm\ {tex(sd)}"
        for j, (w, sd) in enumerate(zip(model.weights[:2], sds, strict=False))
    )
    return replace(
        fitted_scene(settings, seen, traces),
        side=side,
        formula=BAYES_RULE + "".join(shown),
        caption="Each thin curve is a sample from the posterior. Press play to see them gather.",
        stops=_stops(sample),
        curve=lambda: weight_table(model, hyper),
    )

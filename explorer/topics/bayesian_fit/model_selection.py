"""The two choices behind a Bayesian fit: how wide a prior, and which degree."""

import math
from dataclasses import replace

import numpy as np

from algorithms.regression.noise import log_likelihood
from algorithms.regression.polynomial import fit_polynomial
from explorer.core.incremental import incremental_map
from explorer.core.measures import require_points
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings, decades
from explorer.data.sample import Sample
from explorer.figures.charts import error_curve, now_mark, rms_axis, round_up
from explorer.figures.figure import Axis, Columns, Figure
from explorer.figures.marks import dots, line, rings
from explorer.figures.palette import FIT, INK, MUTED, TRAIN
from explorer.figures.plane import curve_xs, fitted_curve
from explorer.figures.text import bracketed, count, tex
from explorer.topics.bayesian_fit.setup import (
    DEGREE,
    PRIOR_SD,
    SOURCE,
    Hyperparameters,
    fitted,
    fitted_scene,
    hyperparameters_of,
    predictive_band,
    scores,
)

PRIOR_SDS = decades(-2, 5, (1, 3))
EVIDENCE_SHOWN = 25  # how far below the best the axis follows the steep fall of low degrees


def _against_prior_sd(settings: Settings, sample: Sample) -> Figure:
    cases = [hyperparameters_of(settings.replace(PRIOR_SD, sd)) for sd in PRIOR_SDS]
    train, test = np.reshape(incremental_map(scores, cases, sample), (-1, 2)).T
    return error_curve(
        Axis(PRIOR_SD.label, cases[0].prior_sd, cases[-1].prior_sd, log=True),
        rms_axis(sample, round_up(sample.frame.size[1] / 4)),
        [case.prior_sd for case in cases],
        train,
        test,
        best=sample.best_error,
        now=hyperparameters_of(settings).prior_sd,
        of=PRIOR_SD,
    )


def ridge(settings: Settings) -> Scene:
    sample, hyper = SOURCE.sample(settings), hyperparameters_of(settings)
    require_points(sample)
    plain = fit_polynomial(sample.X, sample.y, hyper.degree)
    penalised = fit_polynomial(
        sample.X, sample.y, hyper.degree, l2=hyper.l2, penalize_intercept=True
    )
    x, marker_xs = curve_xs(sample), curve_xs(sample, 41)
    traces = [
        line(x, plain.predict(sample.inputs_at(x)), MUTED, width=1.3, name="Least squares"),
        fitted_curve(sample, fitted(sample, hyper).predict, "MAP fit"),
        rings(
            marker_xs,
            penalised.predict(sample.inputs_at(marker_xs)),
            INK,
            size=6,
            symbol="diamond",
            width=1.3,
            name="Ridge",
        ),
    ]
    return replace(
        fitted_scene(settings, sample, traces),
        side=_against_prior_sd(settings, sample),
        formula=(
            r"-σ^2\,\ln\,p(\mathbf{w}|\mathbf{t}) = "
            r"J + \frac{λ_2}{2}‖\mathbf{w}‖^2 + \text{const}"
            rf"\qquad λ_2 = σ^2/s^2 = {tex(hyper.sigma**2)}/{bracketed(tex(hyper.prior_sd**2))}"
            rf" = {tex(hyper.l2)}"
        ),
        caption="Ridge regression, with w₀ penalised too, gives exactly the MAP fit.",
    )


def _evidence_and_best_fit(sample: Sample, hyper: Hyperparameters) -> tuple[float, float]:
    plain = fit_polynomial(sample.X, sample.y, hyper.degree)
    best_fit = log_likelihood(plain.predict(sample.X), sample.y, hyper.sigma**2)
    return fitted(sample, hyper).log_evidence, best_fit


def evidence(settings: Settings) -> Scene:
    sample, hyper = SOURCE.sample(settings), hyperparameters_of(settings)
    require_points(sample)
    model = fitted(sample, hyper)
    cases = [hyper._replace(degree=degree) for degree in DEGREE.stops]
    evidences, best_fits = np.reshape(
        incremental_map(_evidence_and_best_fit, cases, sample), (-1, 2)
    ).T
    now, best_fit = _evidence_and_best_fit(sample, hyper)

    degrees = np.arange(len(evidences))
    winner = [int(evidences.argmax())] if len(evidences) == len(cases) else []
    low = max(evidences.min(initial=now) - 2, evidences.max(initial=now) - EVIDENCE_SHOWN)
    if winner:
        low = min(low, evidences[winner[0] :].min() - 2)
    y = Axis("ln p(t)", low, best_fits.max(initial=best_fit) + 2)
    chart = [
        now_mark(hyper.degree, y, DEGREE),
        line(degrees, best_fits, TRAIN, dash="dot", name="Maximum likelihood"),
        line(degrees, evidences, FIT, name="Evidence"),
        dots(degrees, evidences, FIT, size=8),
        rings(winner, evidences[winner], INK, name="Highest"),
    ]
    columns: Columns = {
        DEGREE.label: degrees,
        "ln evidence": evidences,
        "ln maximum likelihood": best_fits,
    }
    every_degree = (
        f"variances = dict(noise_variance={hyper.sigma!r}**2, "
        f"prior_variance={hyper.prior_sd!r}**2)\n"
        f"fits = [fit_bayesian_polynomial(X, y, M, **variances) for M in range({len(cases)})]"
    )
    traces = [
        predictive_band(sample, model),
        fitted_curve(sample, model.predict, "Predictive mean"),
    ]
    scene = fitted_scene(settings, sample, traces)
    return replace(
        scene,
        side=Figure(Axis(DEGREE.label, -0.5, DEGREE.stops[-1] + 0.5), y, chart, numbers=columns),
        numbers=[
            *scene.numbers[:2],
            Stat("log_evidence", "Log evidence", now, code="model.log_evidence", color=FIT),
            Stat(
                "best_degree",
                "Best degree",
                winner[0] if winner else math.nan,
                count,
                code="np.argmax([fit.log_evidence for fit in fits])",
                setup=every_degree,
            ),
        ],
        formula=(
            r"\ln\,p(\mathbf{t}) = \text{maximum log-likelihood} - \text{complexity penalty}"
            rf" = {tex(best_fit)} - {tex(best_fit - now)} = {tex(now)}"
        ),
        caption="More weights never fit worse, but the evidence penalises complexity.",
    )

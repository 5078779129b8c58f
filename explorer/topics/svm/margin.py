"""The margin and the kernels: one picture, with the error curve along the main slider."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms.checks import CannotFit
from algorithms.svm import RBF, SVM, Kernel, Linear, Polynomial
from explorer.core.incremental import incremental_map
from explorer.core.measures import error_stats, errors
from explorer.core.scene import Scene
from explorer.core.settings import Range, Settings, decades
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import error_axis, error_curve
from explorer.figures.figure import SHARE, Axis, Figure
from explorer.figures.marks import line
from explorer.figures.palette import FIT
from explorer.figures.plane import sample_figure, sample_points, scale_note, truth
from explorer.figures.text import tex, without_round_off
from explorer.topics.svm.plot import (
    answer_at,
    margin_traces,
    point_table,
    slack_and_width,
    support_count,
    support_rings,
)
from explorer.topics.svm.setup import (
    DEGREE,
    GAMMA,
    NOT_CONVERGED,
    C,
    fit_of,
    fitted,
    predictor,
    scripts,
)

COSTS = decades(-2, 3, (1, 3))
GAMMAS = decades(-2, 2, (1, 3))


def _scores(sample: Sample, case: tuple[Kernel, float]) -> tuple[float, float, float]:
    """Training error, test error and the share of points that are support vectors."""
    train, test = errors(sample, lambda split: predictor(split, *case))
    try:
        return train, test, float(fitted(sample, *case).support.mean())
    except CannotFit:
        return train, test, math.nan


def _curve(
    sample: Sample, x: Axis, cases: dict[float, tuple[Kernel, float]], of: Range[Any], now: float
) -> Figure:
    train, test, support = np.reshape(
        incremental_map(_scores, list(cases.values()), sample), (-1, 3)
    ).T
    along = list(cases)
    share = line(along[: len(support)], support, FIT, width=2, name="Support vectors")
    y = error_axis(1.02, "Share of points")
    more = {f"Support vectors ({SHARE})": support}
    return error_curve(
        x, y, along, train, test, best=sample.best_error, now=now, of=of, extra=[share], more=more
    )


def _against_cost(sample: Sample, model: SVM) -> Figure:
    cases = {cost: (model.kernel, cost) for cost in COSTS}
    return _curve(sample, Axis("C", COSTS[0], COSTS[-1], log=True), cases, C, model.C)


def _against_kernel(sample: Sample, model: SVM) -> Figure:
    cases: dict[float, tuple[Kernel, float]]
    if isinstance(model.kernel, RBF):
        cases = {gamma: (RBF(gamma), model.C) for gamma in GAMMAS}
        axis = Axis(GAMMA.label, GAMMAS[0], GAMMAS[-1], log=True)
        return _curve(sample, axis, cases, GAMMA, model.kernel.gamma)
    if isinstance(model.kernel, Polynomial):
        cases = {degree: (Polynomial(degree), model.C) for degree in DEGREE.stops}
        axis = Axis(DEGREE.label, 0.9, 5.1, ticks={degree: str(degree) for degree in cases})
        return _curve(sample, axis, cases, DEGREE, model.kernel.degree)
    return _against_cost(sample, model)


def _fitted_scene(settings: Settings, sample: Sample, model: SVM) -> Scene:
    """What the two views have in common. Each adds its side plot, its formula and its caption."""
    answer, answer_traces = answer_at(sample, model, settings[ASK])
    traces = [
        *margin_traces(sample, model),
        *truth(sample),
        *slack_and_width(sample, model),
        *answer_traces,
        *support_rings(sample, model),
        *sample_points(sample),
    ]
    train, test = errors(sample, lambda split: predictor(split, model.kernel, model.C))
    script, peer = scripts(model)
    return Scene(
        sample_figure(sample, traces, one_scale=True),
        numbers=[*error_stats(sample, train, test), support_count(model)],
        warning="" if model.converged else NOT_CONVERGED,
        basis=f"{sample.basis} {scale_note(sample)}",
        answer=answer,
        details=lambda: point_table(sample, model),
        predict=predictor(sample, model.kernel, model.C),
        script=script,
        peer=peer,
    )


def margin(settings: Settings) -> Scene:
    sample, model = fit_of(settings)
    slack = rf"+ {tex(model.C)} \times {tex(model.slack.sum())}" if math.isfinite(model.C) else ""
    where = "" if isinstance(model.kernel, Linear) else r"\ \text{in feature space}"
    return replace(
        _fitted_scene(settings, sample, model),
        side=_against_cost(sample, model),
        formula=(
            r"\frac{1}{2}‖\mathbf{w}‖^2"
            + (r" + C\,\sum ξ_n" if slack else "")
            + rf" = {tex(model.squared_norm / 2)} {slack}"
            + rf"\qquad \text{{margin width }} 2/‖\mathbf{{w}}‖ = {tex(2 * model.margin)}{where}"
        ),
        caption="Only the support vectors hold the margin in place.",
        hint="Drag one, then any other.",
    )


def _kernel_tex(kernel: Kernel) -> str:
    if isinstance(kernel, RBF):
        return rf"\exp(-{tex(kernel.gamma)}\,‖\mathbf{{x}} - \mathbf{{z}}‖^2)"
    dot = r"\mathbf{x} \cdot \mathbf{z}"
    return rf"({dot} + 1)^{kernel.degree}" if isinstance(kernel, Polynomial) else dot


def kernels(settings: Settings) -> Scene:
    sample, model = fit_of(settings)
    return replace(
        _fitted_scene(settings, sample, model),
        side=_against_kernel(sample, model),
        formula=(
            rf"y(\mathbf{{x}}) = \sum α_n t_n k(\mathbf{{x}}_n, \mathbf{{x}})"
            rf" {tex(without_round_off(model.bias, 1), signed=True)}"
            r" \qquad k(\mathbf{x}, \mathbf{z})"
            rf" = {_kernel_tex(model.kernel)}"
        ),
        caption="The boundary is a weighted sum of kernels, one on each support vector.",
    )

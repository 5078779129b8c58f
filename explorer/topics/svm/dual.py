"""The dual: every point's α, the two objectives, and the fit without the points whose α is 0."""

import math

import numpy as np

from algorithms.svm import SVM
from algorithms.svm.model import ROUND_OFF
from explorer.cache import cached
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings, Switch
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import round_up
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import line, rings, text_labels, xy
from explorer.figures.palette import MUTED, pale
from explorer.figures.plane import (
    dots_by_class,
    point_size,
    sample_figure,
    sample_points,
    scale_note,
)
from explorer.figures.text import number, tex, without_round_off
from explorer.topics.svm.plot import (
    alpha_sizes,
    answer_at,
    margin_traces,
    objective,
    point_table,
    support_rings,
)
from explorer.topics.svm.setup import NOT_CONVERGED, arguments, fit_of, fitted, scripts

DROP = Switch("drop", "Drop points with α = 0", "Fit again on the support vectors alone.", False)


@cached
def _support_only(sample: Sample, model: SVM) -> Sample:
    return sample.keeping(model.support)


def _conditions(sample: Sample, model: SVM, whole: SVM) -> Figure:
    """α against t·y(x). At the optimum, α is a step function that drops at the margin."""
    reach = whole.functional_margins
    x = Axis("t·y(x)", -round_up(max(1, -reach.min())), round_up(1.03 * max(1.9, reach.max())))
    top = model.C if math.isfinite(model.C) else round_up(whole.alpha.max())
    left = x.low if math.isfinite(model.C) else 1
    traces = [
        line(
            [left, 1, 1, x.high], [top, top, 0, 0], pale(MUTED, 0.5), width=2, name="KKT conditions"
        ),
        text_labels(
            [1], [1.13 * top], ["ξ > 0  " if left < 1 else ""], MUTED, position="middle left"
        ),
        text_labels([1], [top / 2], ["  on the margin"], MUTED, position="middle right"),
        text_labels([x.high], [0.14 * top], ["α = 0"], MUTED, position="middle left"),
    ]
    places = np.column_stack([model.functional_margins, model.alpha])
    numbers = {"Class": np.array(sample.classes)[sample.y], x.title: places[:, 0], "α": model.alpha}
    traces += dots_by_class(sample, places, point_size(sample))
    y = Axis("Lagrange multiplier α", -0.08 * top, 1.24 * top)
    return Figure(x, y, traces, numbers=numbers)


def _caption(whole: SVM, model: SVM) -> str:
    kept, total = int(whole.support.sum()), len(whole.t)
    if model is whole:
        others = "1 has" if total - kept == 1 else f"{total - kept:,} have"
        return f"A marker grows with its α. Of {total:,} points, {others} α = 0."
    if abs(model.bias - whole.bias) <= 1e-6 * max(1, abs(whole.bias)):
        return f"Fitted again on {kept:,} of the {total:,} points, and nothing has moved."
    before, after = (number(without_round_off(own.bias, 1)) for own in (whole, model))
    change = f"b moved from {before} to {after}"
    if (whole.support & ~whole.at_bound).any():
        return f"Without the other points, {change}."
    return f"No point lies on the margin to hold the line, so {change}."


def _formula(model: SVM) -> str:
    total, half = model.alpha.sum(), model.squared_norm / 2
    primal = rf"\frac{{1}}{{2}}‖\mathbf{{w}}‖^2 = {tex(half)}"
    if math.isfinite(model.C):
        penalty = tex(model.primal_objective - half, signed=True)
        primal = rf"\frac{{1}}{{2}}‖\mathbf{{w}}‖^2 + C\,\sum ξ_n = {tex(half)} {penalty}"
    return (
        rf"\text{{primal }} {primal} \qquad \text{{dual }} \sum α_n"
        rf" - \frac{{1}}{{2}}\sum\sum α_n α_m t_n t_m k_{{nm}} = {tex(total)} - {tex(half)}"
    )


def _show_gap(gap: float) -> str:
    """The gap is relative, and the solver takes one below its round-off for 0."""
    return number(gap if abs(gap) > ROUND_OFF else 0, 1)


def dual(settings: Settings) -> Scene:
    everything, whole = fit_of(settings)
    sample, model = everything, whole
    script, _ = scripts(whole)
    if settings[DROP]:
        sample = _support_only(everything, whole)
        model = fitted(sample, whole.kernel, whole.C)
        script += f"\nkept = model.alpha > 0\nmodel = fit_svm(X[kept], y[kept], {arguments(model)})"

    answer, answer_traces = answer_at(sample, model, settings[ASK])
    dropped = everything.points[~whole.support & settings[DROP]]
    traces = [
        *margin_traces(sample, model),
        *answer_traces,
        rings(*xy(dropped), pale(MUTED, 0.45), size=6, width=1, name="Dropped" * settings[DROP]),
        *support_rings(sample, model, room=1.6),
        *sample_points(sample, alpha_sizes(sample, model.alpha, whole.alpha.max())),
    ]
    return Scene(
        sample_figure(sample, traces, one_scale=True),
        _conditions(sample, model, whole),
        [
            objective(
                "primal", "Primal objective", model.primal_objective, "model.primal_objective"
            ),
            objective("dual", "Dual objective", model.dual_objective, "model.dual_objective"),
            Stat("duality_gap", "Duality gap", model.gap, _show_gap, code="model.gap"),
            Stat(
                "equality_residual",
                "Σαt",
                model.balance,
                lambda total: number(without_round_off(total, model.alpha.sum()), 1),
                code="model.alpha @ model.t",
            ),
        ],
        _formula(model),
        _caption(whole, model),
        warning="" if model.converged else NOT_CONVERGED,
        basis=scale_note(sample),
        answer=answer,
        details=lambda: point_table(sample, model),
        predict=model.predict,
        script=script,
    )

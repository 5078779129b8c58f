"""One picture of the fit, with a different side plot, number and formula in each view."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.regression.cost import penalty
from algorithms.types import Floats
from explorer.core.measures import error_stats, errors, shown_cost, shown_residuals
from explorer.core.penalties import Penalties, lasso_share, objective_tex
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Settings
from explorer.core.terms import answer_marks, terms_answer
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.figure import Columns
from explorer.figures.marks import segments
from explorer.figures.palette import MUTED, pale
from explorer.figures.plane import curves_and_points, fitted_curve, sample_figure, truth
from explorer.figures.text import count, tex, value_text
from explorer.topics.regression.curves import against_degree, against_penalty, against_size
from explorer.topics.regression.setup import DEGREE, SOURCE, Model, fitted, penalties_of, scripts
from explorer.topics.regression.weight_display import (
    polynomial_tex,
    shown_weights,
    weight_bars,
    weight_table,
)

MAX_RESIDUALS = 400
OVERFITTING_DEGREE = 6  # below this, a penalty seldom has anything to mend


class Fit(NamedTuple):
    sample: Sample
    degree: int
    penalties: Penalties
    model: Model
    y: Floats  # at the training points
    weights: Floats  # with 0 for any that is only round-off

    @property
    def cost(self) -> float:
        return shown_cost(self.y, self.sample.y)


def _fit_of(settings: Settings) -> Fit:
    sample, degree, penalties = SOURCE.sample(settings), settings[DEGREE], penalties_of(settings)
    model = fitted(sample, degree, penalties)
    w = shown_weights(sample, degree, model.weights, penalised=any(penalties))
    return Fit(sample, degree, penalties, model, model.predict(sample.X), w)


def _residual_table(sample: Sample, y: Floats) -> DetailTable:
    x, levels = sample.rows[:, 0], sample.features[0].levels
    named = [value_text(sample, 0, code, 60) for code in x] if levels else x
    residuals = shown_residuals(y, sample.y)
    columns: Columns = {
        "x": named,
        "t": sample.y,
        "y(x)": sample.y + residuals,
        "y(x) − t": residuals,
    }
    return DetailTable("The residuals", columns)


def _scene(settings: Settings, now: Fit, stat: Stat) -> Scene:
    """What the views have in common, with the view's own number after the errors."""
    sample, degree, penalties, model, y, w = now
    place = settings[ASK]
    prediction = float(model.predict(sample.inputs_at(place[0]))[0]) if place else math.nan
    x, few = sample.rows[:, 0], len(y) <= MAX_RESIDUALS
    color, width = (MUTED, 2.0) if few else (pale(MUTED, 0.3), 0.7)
    traces = [
        *truth(sample),
        segments(x, sample.y, x, y, color, width=width, name="Residuals"),
        *curves_and_points(sample, fitted_curve(sample, model.predict)),
        *answer_marks(place, prediction),
    ]
    train, test = errors(sample, lambda split: fitted(split, degree, penalties).predict)
    script, peer = scripts(sample, degree, penalties)
    return Scene(
        sample_figure(sample, traces),
        numbers=[*error_stats(sample, train, test), stat],
        answer=terms_answer(sample, place, w, prediction) if place else None,
        details=lambda: [weight_table(sample, degree, w), _residual_table(sample, y)],
        predict=model.predict,
        script=script,
        peer=peer,
    )


def _cost_tex(now: Fit) -> str:
    rms = math.sqrt(2 * now.cost / len(now.y))
    return (
        rf"J = \frac{{1}}{{2}}\sum (y(x_n) - t_n)^2 = {tex(now.cost)}"
        rf"\qquad E_\text{{RMS}} = (2J/N)^{{1/2}} = {tex(rms)}"
    )


def _objective_tex(settings: Settings, now: Fit) -> str:
    l1, l2 = now.penalties
    penalty_term = penalty(now.model.weights[1:], l1=l1, l2=l2)
    return objective_tex(lasso_share(settings), l1 + l2, now.cost, penalty_term)


def _largest(model: Model) -> Stat:
    return Stat("max_weight", "Largest |w|", np.abs(model.weights).max(), code="np.abs(w).max()")


def _fit_caption(now: Fit) -> str:
    sample = now.sample
    if any(now.penalties):
        return "The fit accepts longer residuals in return for smaller weights."
    if now.degree >= len(np.unique(sample.rows[:, 0])) and sample.X.shape[1] == 1:
        return (
            "There are more weights than values of x, so many curves tie. This one's are smallest."
        )
    if sample.is_wide:
        return "No other weights have a smaller sum of squared residuals. Each ends at its cross."
    return "No other curve of this degree has a smaller sum of squared residuals."


def fit(settings: Settings) -> Scene:
    now = _fit_of(settings)
    cost = Stat("cost", "Cost J", now.cost, code="np.sum((model.predict(X) - y) ** 2) / 2")
    return replace(
        _scene(settings, now, cost),
        side=against_degree(settings, now.sample),
        formula=_cost_tex(now),
        caption=_fit_caption(now),
    )


def weights(settings: Settings) -> Scene:
    now = _fit_of(settings)
    return replace(
        _scene(settings, now, _largest(now.model)),
        side=weight_bars(now.sample, now.degree, now.weights),
        formula=polynomial_tex(now.sample, now.degree, now.weights)
        + (r"\qquad \text{(standardised)}" if now.sample.scaling else ""),
        caption="The curve is the sum of the terms wⱼxʲ"
        + " and those of the other columns" * now.sample.is_wide
        + ". Raise the degree, and watch their sizes.",
    )


def size(settings: Settings) -> Scene:
    now = _fit_of(settings)
    ratio = len(now.y) / len(now.weights)
    each = Stat("points_per_weight", "Points per weight", ratio, code="len(y) / len(w)")
    return replace(
        _scene(settings, now, each),
        side=against_size(settings, now.sample),
        formula=rf"N = {len(now.y)}\qquad {_cost_tex(now)}",
        caption="The degree stays as it is. Watch the gap between the two errors as N grows.",
    )


def _penalty_caption(now: Fit) -> str:
    if now.degree < OVERFITTING_DEGREE and now.sample.X.shape[1] == 1:
        return "Raising λ never lowers the training error. For a fit that needs it, try degree 9."
    return "Raising λ never lowers the training error. Where is the test error lowest?"


def penalised(settings: Settings) -> Scene:
    now = _fit_of(settings)
    return replace(
        _scene(settings, now, _largest(now.model)),
        side=against_penalty(settings, now.sample),
        formula=_objective_tex(settings, now),
        caption=_penalty_caption(now),
    )


def shrinkage(settings: Settings) -> Scene:
    now = _fit_of(settings)
    zeros = np.sum(now.model.weights[1:] == 0)
    stat = Stat("zero_weights", "Zero weights", zeros, count, code="np.sum(w[1:] == 0)")
    return replace(
        _scene(settings, now, stat),
        side=weight_bars(now.sample, now.degree, now.weights),
        formula=_objective_tex(settings, now),
        caption="As λ grows, ridge shrinks the weights, and the lasso sets them to exactly 0.",
    )

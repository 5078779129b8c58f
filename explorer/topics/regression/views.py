"""One picture of the fit, with a different side plot, number and formula in each view."""

import math
from dataclasses import replace

import numpy as np

from algorithms.regression.cost import penalty
from algorithms.types import Floats
from explorer.core.measures import error_stats, errors, shown_cost, shown_residuals
from explorer.core.penalties import (
    Penalties,
    lasso_share,
    objective_tex,
    peer_code,
    penalty_arguments,
    powers_code,
)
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
from explorer.topics.regression.setup import DEGREE, SOURCE, Model, fitted, penalties_of
from explorer.topics.regression.weight_display import (
    polynomial_tex,
    shown_weights,
    weight_bars,
    weight_table,
)

MAX_RESIDUALS = 400
OVERFITTING_DEGREE = 6  # below this, a penalty seldom has anything to mend
SOUND_PEER_DEGREE = 5  # above this, scikit-learn's solvers lose their digits on powers of x


def scripts(sample: Sample, degree: int, penalties: Penalties) -> tuple[str, str]:
    given, (imports, estimator) = penalty_arguments(penalties), peer_code(penalties)
    if sample.X.shape[1] > 1:
        script = (
            f"from algorithms import fit_linear\n\n\n{powers_code(degree)}"
            f"model = fit_linear(X, y{given})\nw = np.append(model.intercept, model.weights)"
        )
    else:
        script = (
            "from algorithms import fit_polynomial\n\n"
            f"model = fit_polynomial(X, y, {degree}{given})\nw = model.weights"
        )
        imports += (
            "from sklearn.pipeline import make_pipeline\n"
            "from sklearn.preprocessing import PolynomialFeatures\n"
        )
        estimator = f"make_pipeline(PolynomialFeatures({degree}, include_bias=False), {estimator})"
    sound = 0 < degree <= SOUND_PEER_DEGREE
    return script, f"{imports}\npeer = {estimator}.fit(X, y)" if sound else ""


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


def _weights(settings: Settings, sample: Sample, model: Model) -> Floats:
    penalised = any(penalties_of(settings))
    return shown_weights(sample, settings[DEGREE], model.weights, penalised=penalised)


def _fitted_scene(settings: Settings) -> tuple[Sample, Model, Scene]:
    """What the views have in common."""
    sample, degree, penalties = SOURCE.sample(settings), settings[DEGREE], penalties_of(settings)
    model, place = fitted(sample, degree, penalties), settings[ASK]
    y, w = model.predict(sample.X), _weights(settings, sample, model)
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
    scene = Scene(
        sample_figure(sample, traces),
        numbers=error_stats(sample, train, test),
        answer=terms_answer(sample, place, w, prediction) if place else None,
        details=lambda: [weight_table(sample, degree, w), _residual_table(sample, y)],
        predict=model.predict,
        script=script,
        peer=peer,
    )
    return sample, model, scene


def _cost_tex(sample: Sample, model: Model) -> str:
    J = shown_cost(model.predict(sample.X), sample.y)
    return (
        rf"J = \frac{{1}}{{2}}\sum (y(x_n) - t_n)^2 = {tex(J)}"
        rf"\qquad E_\text{{RMS}} = (2J/N)^{{1/2}} = {tex(math.sqrt(2 * J / len(sample.y)))}"
    )


def _objective_tex(settings: Settings, sample: Sample, model: Model) -> str:
    l1, l2 = penalties_of(settings)
    J, penalty_term = (
        shown_cost(model.predict(sample.X), sample.y),
        penalty(model.weights[1:], l1=l1, l2=l2),
    )
    return objective_tex(lasso_share(settings), l1 + l2, J, penalty_term)


def _largest(model: Model) -> Stat:
    return Stat("max_weight", "Largest |w|", np.abs(model.weights).max(), code="np.abs(w).max()")


def _zeros(model: Model) -> Stat:
    return Stat(
        "zero_weights",
        "Zero weights",
        np.sum(model.weights[1:] == 0),
        count,
        code="np.sum(w[1:] == 0)",
    )


def _fit_caption(settings: Settings, sample: Sample) -> str:
    if any(penalties_of(settings)):
        return "The fit accepts longer residuals in return for smaller weights."
    distinct = len(np.unique(sample.rows[:, 0]))
    if settings[DEGREE] >= distinct and sample.X.shape[1] == 1:
        return (
            "There are more weights than values of x, so many curves tie. This one's are smallest."
        )
    if sample.is_wide:
        return "No other weights have a smaller sum of squared residuals. Each ends at its cross."
    return "No other curve of this degree has a smaller sum of squared residuals."


def fit(settings: Settings) -> Scene:
    sample, model, scene = _fitted_scene(settings)
    J = shown_cost(model.predict(sample.X), sample.y)
    return replace(
        scene,
        side=against_degree(settings, sample),
        numbers=[
            *scene.numbers,
            Stat("cost", "Cost J", J, code="np.sum((model.predict(X) - y) ** 2) / 2"),
        ],
        formula=_cost_tex(sample, model),
        caption=_fit_caption(settings, sample),
    )


def weights(settings: Settings) -> Scene:
    sample, model, scene = _fitted_scene(settings)
    return replace(
        scene,
        side=weight_bars(sample, settings[DEGREE], _weights(settings, sample, model)),
        numbers=[*scene.numbers, _largest(model)],
        formula=polynomial_tex(sample, settings[DEGREE], _weights(settings, sample, model))
        + (r"\qquad \text{(standardised)}" if sample.scaling else ""),
        caption="The curve is the sum of the terms wⱼxʲ"
        + " and those of the other columns" * sample.is_wide
        + ". Raise the degree, and watch their sizes.",
    )


def size(settings: Settings) -> Scene:
    sample, model, scene = _fitted_scene(settings)
    each = Stat(
        "points_per_weight",
        "Points per weight",
        len(sample.y) / len(model.weights),
        code="len(y) / len(w)",
    )
    return replace(
        scene,
        side=against_size(settings, sample),
        numbers=[*scene.numbers, each],
        formula=rf"N = {len(sample.y)}\qquad {_cost_tex(sample, model)}",
        caption="The degree stays as it is. Watch the gap between the two errors as N grows.",
    )


def _penalty_caption(settings: Settings, sample: Sample) -> str:
    if settings[DEGREE] < OVERFITTING_DEGREE and sample.X.shape[1] == 1:
        return "Raising λ never lowers the training error. For a fit that needs it, try degree 9."
    return "Raising λ never lowers the training error. Where is the test error lowest?"


def penalised(settings: Settings) -> Scene:
    sample, model, scene = _fitted_scene(settings)
    return replace(
        scene,
        side=against_penalty(settings, sample),
        numbers=[*scene.numbers, _largest(model)],
        formula=_objective_tex(settings, sample, model),
        caption=_penalty_caption(settings, sample),
    )


def shrinkage(settings: Settings) -> Scene:
    sample, model, scene = _fitted_scene(settings)
    return replace(
        scene,
        side=weight_bars(sample, settings[DEGREE], _weights(settings, sample, model)),
        numbers=[*scene.numbers, _zeros(model)],
        formula=_objective_tex(settings, sample, model),
        caption="As λ grows, ridge shrinks the weights, and the lasso sets them to exactly 0.",
    )

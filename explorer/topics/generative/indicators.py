"""Least squares on class indicators, beside logistic regression, as far points arrive."""

import numpy as np

from algorithms.discriminative.indicators import IndicatorRegression, fit_indicators
from algorithms.types import Floats
from explorer.core.adapter import Adapter
from explorer.core.incremental import sliced
from explorer.core.logistic import fit_warning, logistic_of
from explorer.core.measures import best_possible, errors, require_two_classes
from explorer.core.scene import Answer, DetailTable, Part, Scene, Stat
from explorer.core.settings import Integer, Settings
from explorer.core.topic import ASK
from explorer.data.far import MAX_FAR, with_far_points
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import dots, joined, line
from explorer.figures.palette import ACCENT, class_color
from explorer.figures.plane import sample_figure
from explorer.figures.text import class_name, percent, tex
from explorer.topics.generative.plot import (
    DISCRIMINATIVE,
    GENERATIVE,
    LOGISTIC_DASH,
    changed_share,
    earlier_line,
    error_stat,
    far_script,
    grid_of,
    logistic_line,
    points_with_far,
)
from explorer.topics.generative.setup import SOURCE, discriminative_of

OUTLIERS = Integer(
    "outliers",
    "Far points",
    "How many points stand far beyond the last class, with its label.",
    30,
    range(MAX_FAR + 1),
)
SCRIPT = """T = y[:, None] == np.unique(y)
W = np.linalg.lstsq(np.c_[np.ones(len(X)), X], T)[0]
least_squares = np.unique(y)[(np.c_[np.ones(len(X_test)), X_test] @ W).argmax(axis=1)]
"""


def _extended(sample: Sample, count: int) -> Sample:
    require_two_classes(sample)
    return with_far_points(sample, count)


@sliced
def _squares(sample: Sample) -> IndicatorRegression:
    return fit_indicators(sample.X, sample.y)


def _squared_loss(margin: Floats) -> Floats:
    return (margin - 1) ** 2 / 2


def _logistic_loss(margin: Floats) -> Floats:
    return np.logaddexp(0, -margin)


def _losses(far: Floats) -> Figure:
    """What one point costs each method, with the far points' margin marked: one value, or none."""
    reach = max(5.0, float(np.ceil(np.abs(far).max(initial=0) + 0.5)))
    margins = np.linspace(min(-2, np.floor(far.min(initial=0))), reach, 140)
    squared, logistic = _squared_loss(margins), _logistic_loss(margins)
    top, at_far = float(squared.max()), np.r_[_squared_loss(far), _logistic_loss(far)]
    traces = [
        line(margins, squared, GENERATIVE, name="Squared loss"),
        line(margins, logistic, DISCRIMINATIVE, dash=LOGISTIC_DASH, name="Cross-entropy loss"),
        dots(np.r_[far, far], at_far, ACCENT, size=14, name="Far point"),
    ]
    x = Axis("wrong ←  t·y(x)  → right", margins[0], margins[-1])
    numbers = {"t·y(x)": margins, "Squared loss": squared, "Cross-entropy loss": logistic}
    return Figure(x, Axis("One point's loss", -0.05 * top, top), traces, numbers=numbers)


def _answer(sample: Sample, model: IndicatorRegression, place: tuple[float, float]) -> Answer:
    outputs = model.outputs(sample.inputs_at(place))[0]
    parts = [
        Part(f"Output for {class_name(sample, k)}", float(value), color=class_color(int(k)))
        for k, value in zip(model.classes, outputs, strict=True)
    ]
    best = class_name(sample, model.classes[outputs.argmax()])
    stray = " Outside 0 to 1, these are no probabilities." if outputs.min() < 0 else ""
    return Answer(parts, f"Least squares says {best}.{stray}", 1.0)


def indicators(settings: Settings) -> Scene:
    sample, count = SOURCE.sample(settings), settings[OUTLIERS]
    logistic_kind = discriminative_of(settings)
    used, plain = _extended(sample, count), _extended(sample, 0)
    model, before, logistic = _squares(used), _squares(plain), logistic_of(used, logistic_kind)

    grid = grid_of(used)
    *fills, edge = Adapter(model, used).regions(grid)
    earlier = Adapter(before, used).boundary(grid) if count else joined([])
    traces = [
        *fills,
        *points_with_far(sample, used),
        earlier_line(earlier),
        edge | {"name": "Least squares"},
        logistic_line(used, logistic),
    ]
    # The last class's indicator, on the scale t = ±1, at the middle of the far points.
    middle = [used.X[len(sample.y) :].mean(axis=0)] if count else used.X[:0]
    far = 2 * before.outputs(middle)[:, -1] - 1
    squared, logarithmic = r"\frac{1}{2}(ty - 1)^2", r"\ln\,(1 + e^{-ty})"
    formula = rf"\text{{A point's loss is }} {squared} \text{{ or }} {logarithmic}"
    if count:
        formula = (
            rf"\text{{Before the refit, a far point has }} ty = {tex(far[0])}\qquad "
            rf"{squared} = {tex(_squared_loss(far)[0])}\qquad "
            rf"{logarithmic} = {tex(_logistic_loss(far)[0])}"
        )

    first = changed_share(sample, model, before)
    second = changed_share(sample, logistic, logistic_of(plain, logistic_kind))
    squares = errors(sample, lambda part: _squares(_extended(part, count)).predict)[1]
    logistic_error = errors(
        sample, lambda part: logistic_of(_extended(part, count), logistic_kind).predict
    )[1]
    code = "np.mean(least_squares != y_test)"
    place = settings[ASK]
    return Scene(
        sample_figure(used, traces),
        _losses(far),
        [
            Stat(
                "least_squares_error",
                "Least-squares error",
                squares,
                percent,
                code=code,
                color=GENERATIVE,
            ),
            error_stat("logistic_error", "Logistic error", logistic_error, "model", DISCRIMINATIVE),
            *best_possible(sample),
        ],
        formula,
        f"The far points change {first} of least squares' answers, "
        f"and {second} of logistic regression's."
        if count
        else "The squared loss penalises being too right. The cross-entropy loss only falls.",
        warning=fit_warning(logistic),
        basis=sample.basis,
        answer=None if place is None else _answer(sample, model, place),
        details=lambda: [_detail_table(sample, model)],
        predict=model.predict,
        script=(
            "from algorithms import fit_logistic\n\n"
            f"{far_script(sample, count)}{SCRIPT}model = {logistic_kind.call()}"
        ),
        peer=logistic_kind.peer(),
    )


def _detail_table(sample: Sample, model: IndicatorRegression) -> DetailTable:
    inputs = ["1", *sample.input_names]
    columns = {
        "Indicator of": np.repeat([sample.classes[k] for k in model.classes], len(inputs)),
        "Multiplies": np.tile(inputs, len(model.classes)),
        "Weight": np.column_stack([model.intercept, model.weights]).ravel(),
    }
    return DetailTable("Least squares' weights", columns)

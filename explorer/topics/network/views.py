"""The three forms with their cost, and the hidden units one by one."""

from dataclasses import replace

import numpy as np

from algorithms.discriminative.network import Network
from explorer.core.adapter import Adapter
from explorer.core.measures import error_stats, parameters
from explorer.core.posterior import posterior_map
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.frame import Frame
from explorer.data.sample import Sample
from explorer.figures.charts import axis_from_zero, named_bars, now_mark, round_up
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import dots, line
from explorer.figures.palette import FIT, INK, TRAIN
from explorer.figures.plane import (
    dots_by_class,
    level_lines,
    on_grid,
    regions,
    sample_figure,
    sample_points,
)
from explorer.figures.text import class_tex, linear_tex, number, tex
from explorer.topics.network import training
from explorer.topics.network.parts import shares_answer, unit_lines, unit_names, weight_tables
from explorer.topics.network.setup import FORM, LAST_STEP, RATE, SOURCE, START, STEPS, UNITS
from explorer.topics.network.training import NetworkParams

SUMS = r"W^T\mathbf{x} + \mathbf{b}"
CROSS_ENTROPY = r"-\sum \,\ln\,P(t_n | \mathbf{x}_n)"
CAPTIONS = {
    "linear": "A weighted sum gives straight boundaries, and a score that is no probability.",
    "softmax": "The softmax turns the sums into probabilities. The boundaries stay straight.",
    "hidden": "Each hidden unit draws a straight line. A blend of them can bend.",
}


def params_of(settings: Settings, form: str) -> NetworkParams:
    return NetworkParams(
        form, settings[UNITS] if form == "hidden" else 1, settings[RATE], settings[START]
    )


def _shading(sample: Sample, model: Network, *, named: bool) -> list[Trace]:
    grid = sample.frame.grid(80, 60)
    if model.form == "linear":
        scores = on_grid(sample, model.scores, grid)
        targets = [line(*level_lines(grid, scores[1], (-1, 1)), INK, width=1.3, name="y = ±1")]
        return [*regions(grid, scores, model.classes), *(targets if len(scores) == 2 else [])]
    shades = posterior_map(Adapter(model, sample), grid)
    lines = unit_lines(sample, model, named=named) if model.form == "hidden" else []
    return [*shades, *lines]


def _scene(
    settings: Settings, sample: Sample, params: NetworkParams, model: Network, *, named: bool
) -> Scene:
    train, test = training.train_and_test(sample, params, settings[STEPS], model)
    return Scene(
        sample_figure(sample, [*_shading(sample, model, named=named), *sample_points(sample)]),
        numbers=[*error_stats(sample, train, test), parameters(model, "Weights")],
        answer=shares_answer(sample, model, settings[ASK]),
        details=lambda: weight_tables(sample, model),
        predict=model.predict,
        script=training.script(params, settings[STEPS]),
    )


def _form_tex(model: Network) -> str:
    """The model, and then its cost."""
    if model.form == "hidden":
        scores = rf"Q^T\,\text{{sigmoid}}({SUMS}) + \mathbf{{q}}"
        return rf"P = \text{{softmax}}({scores})\qquad E = {CROSS_ENTROPY}"
    if model.form == "softmax":
        return rf"P = \text{{softmax}}({SUMS})\qquad E = {CROSS_ENTROPY}"
    y = rf"\mathbf{{y}} = {SUMS}" if len(model.bias) > 1 else r"y = \mathbf{w}^T\mathbf{x} + b"
    if model.weights.shape == (2, 1):
        y += f" = {linear_tex(model.weights[:, 0], model.bias[0])}"
    return rf"{y}\qquad E = \frac{{1}}{{2}}\sum (y_n - t_n)^2"


def forms(settings: Settings) -> Scene:
    sample, steps = SOURCE.sample(settings), settings[STEPS]
    params = params_of(settings, settings[FORM])
    now = training.trained(sample, params, steps)
    costs = training.costs(sample, params, steps)
    top = round_up(max(costs))
    y = axis_from_zero("Squared error E" if params.form == "linear" else "Cross-entropy E", top)
    curve = line(np.arange(len(costs)), costs, TRAIN, name="Cost on the training points")
    traces = [now_mark(steps, y, STEPS), curve, dots([steps], [now.cost], TRAIN, size=12)]
    return replace(
        _scene(settings, sample, params, now.model, named=False),
        side=Figure(
            Axis(STEPS.label, -5, LAST_STEP + 5),
            y,
            traces,
            numbers={STEPS.label: np.arange(len(costs)), y.title: costs},
        ),
        formula=f"{_form_tex(now.model)} = {tex(now.cost)}",
        caption=CAPTIONS[params.form],
    )


def _hidden_plane(sample: Sample, model: Network) -> Figure:
    """The points as the last layer sees them, when two units make that a plane."""
    frame, h = Frame(-0.06, 1.06, -0.06, 1.06), model.activations(sample.X)
    grid = xs, ys = frame.grid(*((2, 2) if len(model.classes) == 2 else (60, 60)))
    scores = np.array([q + q1 * xs + q2 * ys[:, None] for q, q1, q2 in model.layers[-1]])
    x, y = (Axis(name, frame.left, frame.right) for name in unit_names(model))
    traces = [*regions(grid, scores, model.classes), *dots_by_class(sample, h)]
    numbers = {"Class": np.array(sample.classes)[sample.y], x.title: h[:, 0], y.title: h[:, 1]}
    return Figure(x, y, traces, title="What the last layer sees", numbers=numbers)


def _unit_influence(model: Network) -> Figure:
    """How far each unit can move the log-odds between two classes, as it goes from 0 to 1."""
    influences = np.ptp(model.layers[-1][:, 1:], axis=0)
    return named_bars(
        unit_names(model),
        influences,
        Axis(
            "The most that it can add to the log-odds",
            0,
            max(20, round_up(1.25 * influences.max())),
        ),
        kind="Hidden unit",
        texts=[number(influence) for influence in influences],
        colors=[FIT] * len(influences),
        title="Each unit's influence",
    )


def _units_tex(sample: Sample, model: Network) -> str:
    unit = r"h_j = \text{sigmoid}(\mathbf{w}_j^T\mathbf{x} + b_j)\qquad "
    bias, *weights = model.contrast(1, 0)
    terms = [rf"{tex(w, signed=True)}\,h_{{{j}}}" for j, w in enumerate(weights, 1)]
    shown = terms if len(terms) <= 4 else [*terms[:2], r"+ \cdots", terms[-1]]
    first, second = (class_tex(sample, k) for k in model.classes[:2])
    odds = rf"\ln\,(P({second})/P({first}))"
    return rf"{unit}{odds} = {tex(bias)} {' '.join(shown)}"


def units(settings: Settings) -> Scene:
    sample, params = SOURCE.sample(settings), params_of(settings, "hidden")
    model = training.trained(sample, params, settings[STEPS]).model
    return replace(
        _scene(settings, sample, params, model, named=True),
        side=_hidden_plane(sample, model) if params.units == 2 else _unit_influence(model),
        formula=_units_tex(sample, model),
        caption="A unit rises to 1 on the named side of its line, and falls to 0 on the other.",
    )

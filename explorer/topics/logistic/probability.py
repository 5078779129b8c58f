"""Logistic regression step by step: its map, beside the sigmoid, the cost or ‖w‖."""

from dataclasses import replace

import numpy as np

from algorithms.discriminative.logistic import MAX_STEPS, Logistic
from algorithms.discriminative.logistic_descent import sigmoid
from algorithms.types import Floats
from explorer.core.adapter import Adapter
from explorer.core.logistic import LogisticParams
from explorer.core.measures import error_stats, errors
from explorer.core.posterior import posterior_map
from explorer.core.scene import Answer, DetailTable, Scene, Stat
from explorer.core.settings import Choice, Integer, Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import axis_from_zero, now_mark, round_up
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import class_dots, dots, line, segments
from explorer.figures.palette import FIT, INK, TRAIN
from explorer.figures.plane import BOUNDARY, point_size, sample_figure, sample_points, truth
from explorer.figures.text import class_name, class_tex, number, tex
from explorer.topics.logistic import plot
from explorer.topics.logistic.setup import L2, SOURCE
from explorer.topics.logistic.training import Params, Training, script, trained

LAST_STEP = MAX_STEPS + 1
STEP = Integer(
    "steps", "Step", "How many times the weights have moved.", LAST_STEP, range(LAST_STEP + 1)
)
METHOD = Choice(
    "method",
    "Method",
    "Gradient descent follows the slope. Newton's method also uses the curvature.",
    "newton",
    {"newton": "Newton's method", "gradient": "Gradient descent"},
)
FIT_CHART = Choice(
    "beside",
    "Side plot",
    "The probability along the direction of w, or how the fit changes from step to step.",
    "sigmoid",
    {"sigmoid": "Sigmoid", "cost": "Cost", "length": "Length of w"},
)
LENGTH = "Length ‖w‖"


def _sigmoid(sample: Sample, training: Training, model: Logistic) -> Figure:
    """The points, and the model, as seen along w. Until there is a w, along the one to come."""
    towards = next((m.weights for m in (model, *training.models) if m.weights.any()), model.weights)
    direction, mean = towards / (np.linalg.norm(towards) or 1), sample.X.mean(axis=0)
    reach = round_up(1.05 * training.reach)
    slope, middle = float(model.weights @ direction), float(model.decision([mean])[0])
    crossing = [-middle / slope] if slope else []
    # A steep sigmoid needs places of its own near the boundary.
    near = np.add.outer(crossing, np.linspace(-7, 7, 57) / (slope or 1))
    along = np.sort(np.append(np.linspace(-reach, reach, 60), near.clip(-reach, reach)))
    places = np.column_stack([(sample.X - mean) @ direction, plot.signs(sample) > 0])
    traces = [
        segments(crossing, 0, crossing, 1, INK, name=BOUNDARY),
        line(along, sigmoid(middle + slope * along), FIT, width=3.5, name="σ(y(x))"),
        *(class_dots(places[sample.y == k], k, size=point_size(sample)) for k in model.classes),
    ]
    y = Axis(f"P({class_name(sample, model.classes[1])} | x)", -0.06, 1.06)
    return Figure(Axis("Position along w, from the mean", -reach, reach), y, traces)


def _by_step(values: Floats, title: str, color: str, step: int) -> Figure:
    last, y = len(values) - 1, axis_from_zero(title, round_up(1.02 * values.max()))
    ticks = {float(k): str(k) for k in range(last + 1)} if last < 8 else None
    traces = [
        now_mark(step, y, STEP),
        line(np.arange(last + 1), values, color, name=title),
        dots([step], [values[step]], color, size=12),
    ]
    return Figure(Axis(STEP.label, -0.02 * last, 1.02 * max(last, 1), ticks=ticks), y, traces)


def _answer(sample: Sample, model: Logistic, place: tuple[float, float] | None) -> Answer | None:
    answer = plot.score_answer(sample, model, place)
    if answer is None or answer.total is None:
        return None
    name, p = class_name(sample, model.classes[1]), float(sigmoid(np.array(answer.total)))
    chance = "over 0.999" if p > 0.999 else "under 0.001" if p < 0.001 else number(p)
    return replace(answer, verdict=f"P({name} | x) = σ(y) is {chance}. {answer.verdict}")


def _formula(sample: Sample, training: Training, step: int, l2: float) -> str:
    model, entropy = training.models[step], training.cross_entropies[step]
    cost = rf"\sum \ln(1 + e^{{-t_n y_n}}) = {tex(entropy)}"
    if l2:
        cost = rf"{tex(entropy)} + \frac{{λ}}{{2}}‖\mathbf{{w}}‖^2 = {tex(training.costs[step])}"
    return (
        rf"P({class_tex(sample, model.classes[1])} | \mathbf{{x}})"
        rf" = σ({plot.score_tex(sample, model)}) \qquad E = {cost}"
    )


def _caption(sample: Sample, params: Params, step: int) -> str:
    training, best = trained(sample, params), trained(sample, Params("newton", params.l2))
    if step == 0:
        return "With w = 0 the probability is ½ everywhere. Each step will lower the cost."
    if not best.models[-1].converged:
        if params.l2:
            return "Newton's method stopped short of the minimum. Standardise the features."
        cut = f"In all {len(sample.features)} features, a plane" if sample.is_wide else "A line"
        if np.any(best.models[-1].predict(sample.X) != sample.y):
            return f"{cut} separates some of the points, so w keeps growing: there is no minimum."
        return f"{cut} separates the classes, so a longer w always costs less: there is no minimum."
    if training.costs[step] > 1.001 * best.costs[-1]:
        return f"The cost is still above its minimum, which is {number(best.costs[-1])}."
    return "The boundary is where the probability is ½. The shades deepen at 75% and 95%."


def probability(settings: Settings) -> Scene:
    sample, params = SOURCE.sample(settings), Params(settings[METHOD], settings[L2])
    training = trained(sample, params)
    step = min(settings[STEP], len(training.models) - 1)
    model = training.models[step]
    shades = posterior_map(Adapter(model, sample), plot.grid_of(sample))
    if settings[FIT_CHART] == "sigmoid":
        side = _sigmoid(sample, training, model)
    elif settings[FIT_CHART] == "cost":
        side = _by_step(training.costs, "Cost E", TRAIN, step)
    else:
        side = _by_step(training.lengths, LENGTH, FIT, step)

    train, test = errors(sample, lambda split: trained(split, params).at(settings[STEP]).predict)
    entropy_code = "np.logaddexp(0, -t * model.decision(X)).sum()"
    numbers = [
        *error_stats(sample, train, test)[:2],
        Stat("cross_entropy", "Cross-entropy", training.cross_entropies[step], code=entropy_code),
        Stat("length", LENGTH, training.lengths[step], code="np.linalg.norm(model.weights)"),
    ]
    columns = {
        STEP.label: np.arange(len(training.models)),
        "Cross-entropy": training.cross_entropies,
        "Cost E, with the penalty": training.costs,
        LENGTH: training.lengths,
    }
    steps = DetailTable("Every step", columns)
    return Scene(
        sample_figure(sample, [*shades, *truth(sample), *sample_points(sample)], one_scale=True),
        side,
        numbers,
        _formula(sample, training, step, params.l2),
        _caption(sample, params, step),
        basis=plot.basis(sample),
        answer=_answer(sample, model, settings[ASK]),
        stops=range(len(training.models)),
        details=lambda: [plot.weight_table(sample, {"Weight": model}), steps],
        predict=model.predict,
        script=script(params, settings[STEP]),
        peer=LogisticParams(params.l2).peer() if model.converged else "",
        curve=lambda: steps,
    )

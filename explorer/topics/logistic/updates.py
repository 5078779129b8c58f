"""The perceptron, mistake by mistake, beside its training error or its bound."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from algorithms.discriminative.line import LinearClassifier
from algorithms.discriminative.perceptron import Bound, perceptron, perceptron_bound
from algorithms.types import Floats
from explorer.core.incremental import sliced
from explorer.core.measures import error_stats, errors, require_two_classes
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Choice, Integer, Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import error_axis, extended_to, now_mark
from explorer.figures.figure import SHARE, Axis, Figure
from explorer.figures.marks import dots, joined, line, rings, xy
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, TRAIN
from explorer.figures.plane import point_size, sample_figure, sample_points
from explorer.figures.text import bracketed, count, number, tex, without_round_off
from explorer.topics.logistic import plot
from explorer.topics.logistic.setup import SOURCE
from explorer.wording import counted

MAX_UPDATES = 200
UPDATE = Integer(
    "update",
    "Update",
    "How many mistakes have been corrected.",
    MAX_UPDATES,
    range(1, MAX_UPDATES + 1),
)
UPDATE_CHART = Choice(
    "watch",
    "Side plot",
    "The training error after each update, or the two limits on ‖w‖ that give the bound.",
    "error",
    {"error": "Training error", "bound": "Bound"},
)
BOUND = "Bound (R/γ)²"
SCRIPT = """from itertools import islice
from algorithms.discriminative.perceptron import perceptron, perceptron_bound

updates = list(islice(perceptron(X, y, epochs={count}), {count}))
model = updates[-1].model"""


@dataclass(frozen=True, eq=False)
class Run:
    """An entry for each update."""

    models: list[LinearClassifier]
    rows: list[int]
    epochs: list[int]
    errors: Floats
    lengths: Floats  # of w with its intercept

    def after(self, updates: int) -> LinearClassifier:
        return self.models[min(updates, len(self.models)) - 1]


@sliced
def _run(sample: Sample) -> Run:
    require_two_classes(sample)
    updates = list(islice(perceptron(sample.X, sample.y, epochs=MAX_UPDATES), MAX_UPDATES))
    W = np.array([[update.intercept, *update.weights] for update in updates])
    wrong = (W[:, 1:] @ sample.X.T + W[:, :1] > 0) != (plot.signs(sample) > 0)
    return Run(
        [update.model for update in updates],
        [update.row for update in updates],
        [update.epoch for update in updates],
        wrong.mean(axis=1),
        np.linalg.norm(W, axis=1),
    )


@sliced
def _bound(sample: Sample) -> Bound:
    return perceptron_bound(sample.X, sample.y)


def _error_plot(run: Run, k: int) -> Figure:
    last, y = len(run.rows), extended_to(error_axis(0.6), run.errors)
    ticks = {float(n): str(n) for n in range(1, last + 1)} if last < 8 else None
    traces = [
        now_mark(k, y, UPDATE),
        line(np.arange(1, last + 1), run.errors, TRAIN, width=1.5, name="Training error"),
        dots([k], [run.errors[k - 1]], TRAIN, size=12),
    ]
    return Figure(Axis(UPDATE.label, 0.7, 1.02 * last + 0.3, ticks=ticks), y, traces)


def _bound_plot(run: Run, bound: Bound, k: int) -> Figure:
    """‖w‖ lies between kγ and R√k, which are straight on these axes and meet at the bound."""
    meeting = np.array([bound.updates] if math.isfinite(bound.updates) else [])
    ends = np.array([1, meeting.max(initial=len(run.rows))])
    low = 0.5 * (bound.margin if len(meeting) else bound.radius / 30)
    y = Axis("Length ‖w‖, with w₀", low, 2 * bound.radius * math.sqrt(ends[1]), log=True)
    lower = ends if len(meeting) else meeting
    lengths = np.maximum(run.lengths, low / 10)
    traces = [
        now_mark(k, y, UPDATE),
        line(
            ends, bound.radius * np.sqrt(ends), MUTED, width=2, dash="dashdot", name="At most R√k"
        ),
        line(lower, bound.margin * lower, MUTED, width=2, dash="dot", name="At least kγ"),
        line(np.arange(1, len(lengths) + 1), lengths, FIT, width=2.5, name="‖w‖"),
        dots([k], [lengths[k - 1]], FIT, size=12),
        dots(meeting, bound.margin * meeting, INK, size=15, symbol="star", name=BOUND),
    ]
    return Figure(Axis("Update k", 0.9, 1.4 * ends[1], log=True), y, traces)


def _update_tex(sample: Sample, run: Run, k: int) -> str:
    n, model = run.rows[k - 1], run.models[k - 1]
    t, x = plot.signs(sample)[n], np.append(1, sample.X[n])
    rule = r"\mathbf{w}\ ←\ \mathbf{w} + t\,\mathbf{x}"
    after = np.append(model.intercept, model.weights)
    before = after - t * x
    if len(x) > 3 or sample.projection:
        margin = without_round_off(t * before @ x, x @ x)
        return rf"t\,y(\mathbf{{x}}) = {tex(margin)} ≤ 0\text{{, so }} {rule}"

    def vector(values: Floats) -> str:
        shown = without_round_off(values, np.abs(x))
        return "(" + r",\ ".join([f"{shown[0]:z.0f}", *(f"{{{tex(v)}}}" for v in shown[1:])]) + ")"

    return f"{rule} = {vector(before)} {'+' if t > 0 else '-'} {vector(x)} = {vector(after)}"


def _bound_tex(bound: Bound) -> str:
    if not bound.margin:
        return rf"R = {tex(bound.radius)}\text{{, but no line has a margin }} γ > 0"
    return (
        r"kγ ≤ ‖\mathbf{w}‖ ≤ R\sqrt{k} \qquad k ≤ (R/γ)^2"
        rf" = ({tex(bound.radius)}/{bracketed(tex(bound.margin))})^2 = {tex(bound.updates)}"
    )


def _caption(run: Run, bound: Bound, k: int) -> str:
    if run.after(k).converged:
        return f"No point is wrong, so it stops: after {counted(k, 'update')}, within its bound."
    if k < MAX_UPDATES:
        return f"In pass {run.epochs[k - 1]} the ringed point was wrong, so its t·x was added to w."
    if bound.margin:
        return f"The classes are separable, so it will stop, but not in the {k} updates shown."
    return "No line separates these classes, so some point is always wrong, and it never stops."


def updates(settings: Settings) -> Scene:
    sample = SOURCE.sample(settings)
    run, bound = _run(sample), _bound(sample)
    k = min(settings[UPDATE], len(run.rows))
    model, wrong = run.after(k), sample.points[[run.rows[k - 1]]]
    earlier = plot.boundary(sample, run.after(k - 1)) if k > 1 else joined([])
    traces = [
        *plot.line_regions(sample, model),
        line(*earlier, MUTED, width=2, dash="dot", name="Before the update"),
        *sample_points(sample),
        rings(*xy(wrong), ACCENT, size=point_size(sample) + 14, width=3, name="Last mistake"),
    ]
    train, test = errors(sample, lambda split: _run(split).after(settings[UPDATE]).predict)
    numbers = [
        *error_stats(sample, train, test)[:2],
        Stat("updates", "Updates", k, count, code="len(updates)"),
        Stat(
            "bound",
            BOUND,
            bound.updates,
            lambda value: number(value) if math.isfinite(value) else "none",
            code="perceptron_bound(X, y).updates",
        ),
    ]
    columns = {
        UPDATE.label: np.arange(1, len(run.rows) + 1),
        "Pass": run.epochs,
        "Point that was wrong": np.add(run.rows, 1),
        f"Training error ({SHARE})": run.errors,
        "Length ‖w‖, with w₀": run.lengths,
    }
    history, shows_bound = DetailTable("Every update", columns), settings[UPDATE_CHART] == "bound"
    return Scene(
        sample_figure(sample, traces, one_scale=True),
        _bound_plot(run, bound, k) if shows_bound else _error_plot(run, k),
        numbers,
        _bound_tex(bound) if shows_bound else _update_tex(sample, run, k),
        _caption(run, bound, k),
        basis=f"{plot.basis(sample)} x₀ = 1.",
        answer=plot.score_answer(sample, model, settings[ASK]),
        stops=range(1, len(run.rows) + 1),
        details=lambda: [plot.weight_table(sample, {"Weight": model}), history],
        predict=model.predict,
        script=SCRIPT.format(count=settings[UPDATE]),
        curve=lambda: history,
    )

"""What the SVM's views share: regions, margins, support vectors, slack and numbers."""

from functools import partial

import numpy as np

from algorithms.svm import RBF, SVM, Kernel, Linear, project
from algorithms.types import Floats
from explorer.core.scene import Answer, DetailTable, Part, Stat
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import line, rings, segments, xy
from explorer.figures.palette import ACCENT, INK, MUTED, class_color
from explorer.figures.plane import level_lines, on_grid, point_size, regions
from explorer.figures.text import count, number, without_round_off


def _grid_size(sample: Sample, kernel: Kernel) -> tuple[int, int]:
    """The columns and rows of a grid on which the boundary traces smoothly."""
    if isinstance(kernel, Linear):
        return 3, 3
    if sample.plane:  # every place then costs a kernel for each support vector
        return (80, 60) if len(sample.y) <= 600 else (56, 42)
    return (160, 120) if isinstance(kernel, RBF) and kernel.gamma > 3 else (100, 75)


def margin_traces(sample: Sample, model: SVM) -> list[Trace]:
    """The regions, the boundary y = 0 and the margins y = ±1."""
    xs, ys = grid = sample.frame.grid(*_grid_size(sample, model.kernel))
    if sample.plane:
        y = on_grid(sample, model.decision, grid)
    else:
        on_x = sample.inputs_at(np.column_stack([xs, np.zeros_like(xs)]))
        on_y = sample.inputs_at(np.column_stack([np.zeros_like(ys), ys]))
        y = model.decision_on_grid(on_x[:, 0], on_y[:, 1])
    margins = line(*level_lines(grid, y, (-1, 1)), INK, width=1.3, name="Margin boundaries")
    return [*regions(grid, np.array([-y, y]), model.classes), margins]


def support_rings(sample: Sample, model: SVM, room: float = 1) -> list[Trace]:
    """`room` is the size of the markers inside, as a multiple of the usual."""
    size, width = room * point_size(sample) + 9, 2 if len(sample.y) <= 400 else 1
    on_margin = sample.points[model.support & ~model.at_bound]
    capped = sample.points[model.at_bound]
    inside = "Support vector inside"
    return [
        rings(*xy(on_margin), INK, size=size, width=width, name="Support vector on margin"),
        rings(*xy(capped), MUTED, size=size - 3, symbol="square", width=width / 2, name=inside),
    ]


def alpha_sizes(sample: Sample, alpha: Floats, largest: float) -> Floats:
    """Marker sizes whose area grows with α."""
    return point_size(sample) * np.sqrt(0.4 + 3.6 * np.minimum(alpha / largest, 1))


def slack_and_width(sample: Sample, model: SVM) -> list[Trace]:
    """Lengths that lie in the plot's own plane: each point's slack, and the margin's width."""
    if not isinstance(model.kernel, Linear) or sample.plane or not model.weights.any():
        return []
    w, b, short = model.weights, model.bias, model.slack > 0
    feet = sample.inputs_to_plot(project(sample.X, w, b, model.t))[short]
    # A little off centre, where the points are fewer.
    anchor = sample.inputs_at(sample.frame.corner + sample.frame.size * (0.3, 0.8))
    ends = sample.inputs_to_plot(project(np.vstack([anchor, anchor]), w, b, [-1, 1]))
    return [
        segments(*xy(sample.points[short]), *xy(feet), MUTED, name="Slack ξ"),
        line(*xy(ends), ACCENT, width=4, name="Width 2/‖w‖"),
    ]


def answer_at(
    sample: Sample, model: SVM, place: tuple[float, float] | None
) -> tuple[Answer | None, list[Trace]]:
    """Each support vector's share of y(x), and a line to those with the largest."""
    if place is None:
        return None, []
    x = sample.inputs_at(place)
    shares = model.shares(x[0])
    vectors = sorted(np.flatnonzero(model.support), key=lambda n: -abs(shares[n]))
    kernels = shares / np.where(model.support, model.alpha * model.t, 1)
    parts = [
        Part(
            f"α t k, point {n + 1}",
            shares[n],
            f"{number(model.alpha[n] * model.t[n])} × {number(kernels[n])}",
            class_color(model.classes[int(shares[n] > 0)]),
        )
        for n in vectors
    ]
    answer = Answer(
        [*parts, Part("Bias b", without_round_off(model.bias, 1), constant=True)],
        f"So the class is {sample.classes[model.predict(x)[0]]}.",
        float(model.decision(x)[0]),
        total_label="y(x)",
    )
    return answer, [segments(*xy(sample.points[vectors[:8]]), *place, ACCENT, name="Largest terms")]


def support_count(model: SVM, label: str = "Support vectors") -> Stat:
    code = "np.sum(model.alpha > 0)"
    return Stat("support_vectors", label, model.support.sum(), count, code=code)


def objective(key: str, label: str, value: float, code: str, color: str = "") -> Stat:
    """To six digits, so that two objectives can be seen to meet."""
    return Stat(key, label, value, partial(number, digits=6), code=code, color=color)


def point_table(sample: Sample, model: SVM) -> list[DetailTable]:
    order = np.argsort(-model.alpha, kind="stable")
    role = np.where(
        model.at_bound, "inside the margin", np.where(model.support, "on the margin", "no")
    )
    columns = {
        "Point": order + 1,
        "Class": np.array(sample.classes)[sample.y[order]],
        "t": model.t[order],
        "α": model.alpha[order],
        "t·y(x)": model.functional_margins[order],
        "ξ": model.slack[order],
        "Support vector": role[order],
    }
    return [DetailTable("Every point's Lagrange multiplier", columns)]

"""The student's own line, with its margin beside the widest."""

import math
from dataclasses import replace

import numpy as np

from algorithms.checks import CannotFit
from algorithms.svm import SVM, Line, fit_svm, line_through, margins_by_angle, project
from algorithms.types import Floats
from explorer.core.incremental import sliced
from explorer.core.measures import require_two_classes
from explorer.core.scene import Answer, Part, Scene, Stat
from explorer.core.settings import Number, Settings, Switch, evenly
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import round_up
from explorer.figures.figure import Axis, Figure, Handle, Trace
from explorer.figures.marks import (
    area,
    as_fit,
    as_guide,
    dots,
    joined,
    line,
    rings,
    segments,
    text_labels,
    xy,
)
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, pale
from explorer.figures.plane import (
    level_area,
    level_lines,
    on_grid,
    point_size,
    sample_figure,
    sample_points,
    scale_note,
)
from explorer.figures.text import count, input_number, linear_tex, number, percent, tex
from explorer.topics.svm.setup import SOURCE

ANGLES = np.linspace(0, 180, 181)


def _end(name: str, label: str, default: float) -> Number:
    help_text = "Where this handle of your line stands, as a share of the axis."
    return Number(name, label, help_text, default, evenly(0, 1, 0.01), show=percent)


PX, PY = _end("px", "P, x axis", 0.5), _end("py", "P, y axis", 0.88)
QX, QY = _end("qx", "Q, x axis", 0.53), _end("qy", "Q, y axis", 0.12)
BEST = Switch("best", "Show the best line", "The line with the widest margin, beside yours.", True)


@sliced
def _optimum(sample: Sample) -> tuple[SVM | None, Floats]:
    """The hard margin in the plotted plane, if there is one, and the best margin at each angle."""
    margins = margins_by_angle(sample.X, sample.y, ANGLES)
    try:
        return fit_svm(sample.X, sample.y, C=math.inf), margins
    except CannotFit:
        return None, margins


def _angle(w: Floats) -> float:
    return math.degrees(math.atan2(-w[0], w[1])) % 180


def _line_traces(sample: Sample, own: Line, best: SVM | None) -> list[Trace]:
    grid, margin = sample.frame.grid(3, 3), max(own.margin, 0)
    distance = on_grid(sample, lambda X: X @ own.weights + own.bias, grid)
    margin_area = level_area(grid, distance, -margin, margin) if margin else joined([])
    nearest = own.nearest
    foot = sample.inputs_to_plot(project(sample.X[[nearest]], own.weights, own.bias))
    traces = [area(*margin_area, pale(FIT, 0.2))]
    if best:
        y = on_grid(sample, best.decision, grid)
        traces += [
            line(*level_lines(grid, y), INK, width=2.5, dash="dashdot", name="Best line"),
            line(*level_lines(grid, y, (-1, 1)), INK, width=1.3, dash="dot", name="Its margin"),
        ]
    wrong, size = sample.points[own.mistakes], point_size(sample) + 8
    return [
        *traces,
        as_fit(line(*level_lines(grid, distance), FIT, width=3.5, name="Your line")),
        segments(*xy(sample.points[[nearest]]), *xy(foot), ACCENT, width=4, name="Your margin"),
        rings(*xy(wrong), ACCENT, size=size, name="Mistakes"),
    ]


def _against_angle(margins: Floats, own: Line, best: SVM | None, *, revealed: bool) -> Figure:
    top = round_up(max(1.15 * abs(margins.max()), 0.2 * np.ptp(margins)))
    y = Axis("Margin", -top if margins.max() > 0 else -3 * top, top)
    x = Axis("Angle of the line", -3, 183, ticks={a: f"{a}°" for a in range(0, 181, 45)})
    traces = [as_guide(segments(x.low, 0, x.high, 0, MUTED, width=1))]
    if best:
        traces.append(
            dots(_angle(best.weights), best.margin, size=13, symbol="square", name="Best")
        )
    if revealed:
        traces.insert(1, line(ANGLES, margins, MUTED, width=2.5, name="Widest at each angle"))
    height = max(own.margin, 0.96 * y.low)
    symbol = "circle" if height == own.margin else "triangle-down"  # it lies below the axis
    yours = dots(_angle(own.weights), height, FIT, size=14, symbol=symbol, name="Yours")
    numbers = {f"{x.title} (degrees)": ANGLES, "Widest margin": margins} if revealed else None
    return Figure(x, y, [*traces, yours], numbers=numbers)


def _answer(sample: Sample, own: Line, place: tuple[float, float] | None) -> Answer | None:
    if place is None:
        return None
    x = sample.inputs_at(place)[0]
    parts = [
        Part(label, w * x[j], f"{number(w)} × {input_number(sample, j, x[j])}", FIT)
        for j, (label, w) in enumerate(zip(("w₁x₁", "w₂x₂"), own.weights, strict=True))
    ]
    total = float(own.weights @ x + own.bias)
    verdict = f"So your line says {sample.classes[np.unique(sample.y)[int(total > 0)]]}."
    return Answer([*parts, Part("Bias b", own.bias)], verdict, total, total_label="y(x)")


def _caption(own: Line, best: SVM | None) -> str:
    if best is None:
        return (
            "No line separates these points, so no margin is positive. That is what slack is for."
        )
    if own.mistakes.any():
        return "A point on the wrong side makes the margin negative."
    return "Your line makes no mistakes, like many others."


def _comparison(own: Line, best: SVM) -> str:
    if wrong := own.mistakes.sum():
        return f"Your line gets {count(wrong)} wrong."
    return f"Your margin is {percent(own.margin / best.margin)} of the widest."


def own_line(settings: Settings) -> Scene:
    whole = SOURCE.sample(settings)
    sample = whole.flattened
    require_two_classes(sample)
    shares = np.array([[settings[PX], settings[PY]], [settings[QX], settings[QY]]])
    P, Q = ends = sample.frame.corner + shares * sample.frame.size
    p, q = sample.inputs_at(ends)
    own = line_through(p, q, sample.X, sample.y)
    best, margins = _optimum(sample)
    shown = best if settings[BEST] else None

    numbers = [
        Stat("margin", "Your margin", own.margin, code="distances.min()", color=FIT),
        Stat("mistakes", "Your mistakes", own.mistakes.sum(), count, code="np.sum(distances <= 0)"),
    ]
    script = (
        f"w, b = np.array({own.weights.tolist()}), {own.bias!r}  # your line, with |w| = 1\n"
        "distances = np.where(y == y.max(), 1, -1) * (X @ w + b)"
    )
    if shown:
        numbers.append(Stat("max_margin", "Widest margin", shown.margin, code="model.margin"))
        script = f"from algorithms import fit_svm\n\n{script}\nmodel = fit_svm(X, y, C=np.inf)"
    if whole.projection:
        origin, *ends_of_axes = whole.inputs_to_plot(
            np.vstack([0 * whole.X[0], np.eye(whole.X.shape[1])])
        )
        directions = (np.array(ends_of_axes) - origin).tolist()
        script = (
            f"X = X @ np.array({directions}) + {origin.tolist()}  # on the plot's axes\n{script}"
        )
    elif whole.plane:
        script = f"X = X[:, :2]  # the plotted features\n{script}"
    handles = [
        Handle("P", P[0], P[1], PX, PY, relative=True),
        Handle("Q", Q[0], Q[1], QX, QY, relative=True),
    ]
    names = text_labels(*xy(ends), ["     P", "     Q"], ACCENT, size=17, position="middle right")
    traces = [*_line_traces(sample, own, shown), *sample_points(sample), names]
    note = "Both lines use only the two axes, and no other feature." if whole.plane else ""
    return Scene(
        replace(sample_figure(sample, traces, one_scale=True, handles=handles), note=note),
        _against_angle(margins, own, shown, revealed=settings[BEST]),
        numbers,
        rf"y(\mathbf{{x}}) = {linear_tex(own.weights, own.bias)} \qquad \text{{margin}}"
        rf" = \min\, t_n y(\mathbf{{x}}_n)/‖\mathbf{{w}}‖ = {tex(own.margin)}",
        _caption(own, best),
        hint="Drag P and Q.",
        comparison=_comparison(own, shown) if shown else "",
        basis=scale_note(sample),
        answer=_answer(sample, own, settings[ASK]),
        predict=lambda X: np.unique(sample.y)[
            (sample.inputs(whole.inputs_to_plot(X)) @ own.weights + own.bias > 0).astype(int)
        ],
        script=script,
    )

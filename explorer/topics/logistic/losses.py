"""One line for each loss, beside the losses against the margin t·y(x)."""

from dataclasses import replace

import numpy as np

from algorithms.discriminative.line import LinearClassifier
from algorithms.discriminative.losses import LOSSES, minimise_loss
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.incremental import sliced
from explorer.core.measures import error_stats, errors, require_two_classes
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Choice, Integer, Settings
from explorer.core.topic import ASK
from explorer.core.validation import added_rows_code
from explorer.data.sample import Sample
from explorer.figures.charts import axis_from_zero, round_up
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import as_fit, class_dots, line, rings, xy
from explorer.figures.palette import INK, MUTED, class_color
from explorer.figures.plane import dots_by_class, point_size, sample_figure, sample_points
from explorer.figures.text import tex, without_round_off
from explorer.topics.logistic import plot
from explorer.topics.logistic.setup import SOURCE
from explorer.wording import counted

PENALTY = 0.1  # λ. It is small, and gives every loss one best line even on separable classes
NAMES = {name: name.capitalize() for name in LOSSES}
LOSS = Choice("loss", "Loss", "The loss whose line is shaded, and measured.", "logistic", NAMES)
OUTLIERS = Integer(
    "outliers",
    "Outliers",
    "How many points of the first class are added, far out on the second class's side.",
    0,
    range(11),
)
COLORS = dict(zip(LOSSES, (class_color(2), INK, class_color(3), class_color(4)), strict=True))
DASHES = dict(zip(LOSSES, ("solid", "solid", "dashdot", "dot"), strict=True))
FORMULAS = {
    "hinge": r"\max(0,\ 1 - t_n y_n)",
    "logistic": r"\ln(1 + e^{-t_n y_n})",
    "exponential": r"e^{-t_n y_n}",
    "squared": r"(1 - t_n y_n)^2",
}
CAPTIONS = {
    "hinge": "The hinge loss is the SVM's. A point beyond the margin costs nothing.",
    "logistic": "The logistic loss is the cross-entropy. It never quite reaches 0.",
    "exponential": "The exponential loss is AdaBoost's. A very wrong point can outweigh the rest.",
    "squared": "The squared loss is least squares'. It also penalises a point for being too right.",
}
NOT_CONVERGED = "A solver stopped short of its minimum. Standardise the features."
NEGLIGIBLE = 0.01  # the axis does not stretch for points of less loss, and flatten the curves
ANGLE = 0.6  # radians off the line through the means, so that outliers turn a boundary too
SCRIPT = """from algorithms.discriminative.losses import LOSSES, minimise_loss

outliers = {outliers}
X, y = np.vstack([X, outliers]), np.append(y, np.full(len(outliers), y.min()))
model = minimise_loss(X, y, "{loss}", l2={l2})
t = np.where(y == y.max(), 1, -1)"""


def _outlier_places(sample: Sample) -> Floats:
    """Near the edge of the plot, beyond the second class."""
    second, (corner, size) = plot.signs(sample) > 0, (sample.frame.corner, sample.frame.size)
    dx, dy = (sample.points[second].mean(axis=0) - sample.points[~second].mean(axis=0)) / size
    angle = np.arctan2(dy, dx) + ANGLE
    direction = np.array([np.cos(angle), np.sin(angle)])
    scatter = np.random.RandomState(0).uniform(-0.07, 0.07, (OUTLIERS.stops[-1], 2))
    return np.asarray(corner + size * (0.5 + 0.4 * direction / np.abs(direction).max() + scatter))


@cached
def _with_outliers(sample: Sample, count: int) -> Sample:
    require_two_classes(sample)
    return replace(
        sample,
        rows=np.vstack([sample.rows, sample.rows_at(_outlier_places(sample)[:count])]),
        y=np.append(sample.y, np.full(count, sample.y.min())),
        ids=np.append(sample.ids, np.full(count, -1)),
    )


@sliced
def _fitted(sample: Sample, count: int, loss: str) -> LinearClassifier:
    used = _with_outliers(sample, count)
    return minimise_loss(used.X, used.y, loss, l2=PENALTY)


def _styled(x: Floats, y: Floats, loss: str, chosen: str) -> Trace:
    width = 4.5 if loss == chosen else 2.5
    return line(x, y, COLORS[loss], width=width, dash=DASHES[loss], name=NAMES[loss])


def _curves(used: Sample, margins: Floats, loss: str) -> Figure:
    """Every loss, with the points on the one whose line they are measured from."""
    points = np.column_stack([margins, LOSSES[loss](margins)])
    costly = margins[points[:, 1] >= NEGLIGIBLE]
    left = -round_up(max(4, -1.05 * margins.min()))
    right = round_up(max(6, 1.05 * costly.max(initial=0)))
    y = axis_from_zero("One point's loss", round_up(max(4, 1.05 * points[:, 1].max())))
    along = np.union1d(np.linspace(left, right, 60), np.linspace(-2, 3, 51))
    with np.errstate(over="ignore"):
        values = {name: function(along) for name, function in LOSSES.items()}
    traces = [
        line([left, 0, 0, right], [1, 1, 0, 0], MUTED, width=2, name="0–1"),
        *(_styled(along, own.clip(max=3 * y.high), name, loss) for name, own in values.items()),
        *dots_by_class(used, points, point_size(used) - 2),
    ]
    numbers = {"t·y(x)": along, "0–1 loss": 1.0 * (along <= 0)}
    numbers |= {f"{NAMES[name]} loss": own for name, own in values.items()}
    beyond = int(np.sum(margins > right))
    note = f"Farther right: {counted(beyond, 'point')}, with almost no loss." * bool(beyond)
    x = Axis("wrong ←  t·y(x)  → right", left, right)
    return Figure(x, y, traces, note=note, numbers=numbers)


def _point_table(used: Sample, margins: Floats, loss: str) -> DetailTable:
    order = np.argsort(margins, kind="stable")
    columns = {
        "Point": order + 1,
        "Class": np.array(used.classes)[used.y[order]],
        "t·y(x)": margins[order],
        f"{NAMES[loss]} loss": without_round_off(LOSSES[loss](margins[order]), 100),
    }
    return DetailTable("Every point's loss", columns)


def turn(before: Floats, after: Floats) -> float:
    """The angle between two weight vectors, in degrees; 0 if either is zero."""
    u, v = before * np.linalg.norm(after), after * np.linalg.norm(before)
    return float(np.degrees(2 * np.arctan2(np.linalg.norm(u - v), np.linalg.norm(u + v))))


def _turns(sample: Sample, models: dict[str, LinearClassifier]) -> str:
    angles = {name: turn(_fitted(sample, 0, name).weights, m.weights) for name, m in models.items()}
    each = ", ".join(f"{name} {angle:.0f}°" for name, angle in angles.items())
    return f"How far the outliers turn each line: {each}."


def _script(sample: Sample, count: int, loss: str) -> str:
    rows = added_rows_code(sample, lambda part: _with_outliers(part, count))
    return SCRIPT.format(outliers=rows, loss=loss, l2=PENALTY)


def losses(settings: Settings) -> Scene:
    sample, count, loss = SOURCE.sample(settings), settings[OUTLIERS], settings[LOSS]
    used = _with_outliers(sample, count)
    models = {name: _fitted(sample, count, name) for name in LOSSES}
    model, outliers = models[loss], used.points[len(sample.y) :]
    lines = {name: _styled(*plot.boundary(sample, m), name, loss) for name, m in models.items()}
    size = point_size(sample)
    traces = [
        *plot.line_regions(sample, model)[:-1],
        *(as_fit(trace) if name == loss else trace for name, trace in lines.items()),
        class_dots(outliers, int(sample.y.min()), size=size),
        rings(*xy(outliers), MUTED, size=size + 8, name="Outliers"),
        *sample_points(sample),
    ]

    margins = plot.signs(used) * model.decision(used.X)
    each = without_round_off(LOSSES[loss](margins), 100)
    total, penalty = each.sum(), PENALTY / 2 * np.sum(plot.shown_weights(used, model)[1:] ** 2)
    train = float(np.mean(model.predict(used.X) != used.y))
    test = errors(sample, lambda split: _fitted(split, count, loss).predict)[1]
    total_code = f'LOSSES["{loss}"](t * model.decision(X)).sum()'
    return Scene(
        sample_figure(sample, traces, one_scale=True),
        _curves(used, margins, loss),
        [*error_stats(sample, train, test), Stat("loss", "Total loss", total, code=total_code)],
        rf"E = \sum {FORMULAS[loss]} + \frac{{λ}}{{2}}‖\mathbf{{w}}‖^2"
        rf" = {tex(total)} + {tex(penalty)} = {tex(total + penalty)} \qquad λ = {PENALTY}",
        _turns(sample, models) if count else CAPTIONS[loss],
        warning="" if all(m.converged for m in models.values()) else NOT_CONVERGED,
        basis=plot.basis(sample),
        answer=plot.score_answer(sample, model, settings[ASK]),
        details=lambda: [
            plot.weight_table(used, {NAMES[name]: m for name, m in models.items()}),
            _point_table(used, margins, loss),
        ],
        predict=model.predict,
        script=_script(sample, count, loss),
    )

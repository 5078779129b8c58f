"""A sample on its own axes: points, regions, boundaries and the truth."""

from collections.abc import Callable, Iterator, Sequence

import contourpy
import numpy as np
from numpy.typing import ArrayLike

from algorithms.types import Floats, Ints, Labels
from explorer.data.feature import Feature
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure, Handle, Spot, Trace
from explorer.figures.marks import (
    area,
    as_fit,
    as_points,
    boxes,
    class_dots,
    joined,
    line,
    segments,
    truth_line,
    xy,
)
from explorer.figures.palette import FIT, INK, class_color, pale
from explorer.figures.text import class_name
from explorer.wording import shorten_all

BOUNDARY = "Decision boundary"

Grid = tuple[Floats, Floats]  # xs and ys; values on it are (len(ys), len(xs))


def _axis(feature: Feature, title: str, low: float, high: float) -> Axis:
    ticks = {float(code): level for code, level in enumerate(shorten_all(feature.levels, 12))}
    return Axis(title, low, high, ticks=ticks or None)


def sample_figure(
    sample: Sample,
    traces: Sequence[Trace],
    *,
    one_scale: bool = False,
    handles: Sequence[Handle] = (),
    spots: Sequence[Spot] = (),
    title: str = "",
) -> Figure:
    """As a scene's main plot, this is one that can be drawn on."""
    left, right, bottom, top = sample.frame
    horizontal, vertical = sample.axes
    titles = shorten_all(tuple(f.name for f in (horizontal, vertical, *sample.features)), 44)
    return Figure(
        _axis(horizontal, titles[0], left, right),
        _axis(vertical, titles[1], bottom, top),
        traces,
        title=title,
        ratio=sample.one_scale_ratio if one_scale else None,
        handles=handles,
        spots=spots,
        editable=True,
    )


def scale_note(sample: Sample) -> str:
    if sample.one_scale_ratio is not None or sample.plane:
        return ""
    advice = "" if sample.scaling else " Try Standardise."
    return f"The axes are not to one scale, so widths and angles mislead.{advice}"


def point_size(sample: Sample) -> float:
    return 11 if len(sample.y) <= 60 else 9 if len(sample.y) <= 400 else 5.5


def sample_points(sample: Sample, sizes: Floats | None = None) -> list[Trace]:
    """The training points, a trace a class. The stage knows them as the ones to edit."""
    traces = []
    for k in sample.offered or (0,):
        own = sample.y == k if sample.classes else np.full(len(sample.y), True)
        size = point_size(sample) if sizes is None else sizes[own]
        name = class_name(sample, k, 18) if sample.classes else "Training points"
        trace = class_dots(sample.points[own], k, size=size, name=name)
        traces.append(as_points(trace, k))
    return traces


def dots_by_class(sample: Sample, places: Floats, size: float = 9) -> list[Trace]:
    """The training points at other places than their own, as on a side plot."""
    return [class_dots(places[sample.y == k], k, size=size) for k in sample.offered]


def curves_and_points(
    sample: Sample, *curves: Trace, points: list[Trace] | None = None
) -> list[Trace]:
    """A few points lie over the curves. A crowd would hide them, so it lies under."""
    points = points or sample_points(sample)
    crowd = 100 if sample.is_curve else 500  # a regression's points gather along its curve
    return [*points, *curves] if len(sample.y) > crowd else [*curves, *points]


def on_grid(sample: Sample, function: Callable[[Floats], Floats], grid: Grid) -> Floats:
    """A function of the model's inputs: (rows, columns), or (K, rows, columns) if it gives K."""
    places = np.stack(np.meshgrid(*grid), axis=-1).reshape(-1, 2)
    values = function(sample.inputs_at(places))
    return np.ascontiguousarray(values.T).reshape(*values.shape[1:], len(grid[1]), len(grid[0]))


def _tracer(grid: Grid, values: Floats) -> contourpy.ContourGenerator:
    return contourpy.contour_generator(
        *grid, values, line_type="ChunkCombinedNan", fill_type="ChunkCombinedOffset"
    )


def level_lines(grid: Grid, values: Floats, levels: Sequence[float] = (0,)) -> Grid:
    """The x and y of the lines on which the values cross the levels."""
    tracer = _tracer(grid, values)
    chunks = (tracer.lines(level)[0][0] for level in levels)
    return joined(np.asarray(chunk) for chunk in chunks if chunk is not None)


def level_area(grid: Grid, values: Floats, low: float, high: float = np.inf) -> Grid:
    """The x and y of the outline of the places where low < value ≤ high."""
    return next(level_areas(grid, values, [low], high))


def level_areas(
    grid: Grid, values: Floats, lows: Sequence[float], high: float = np.inf
) -> Iterator[Grid]:
    tracer = _tracer(grid, values)
    for low in lows:
        (points,), (offsets,) = tracer.filled(low, high)[:2]
        if points is None or offsets is None:
            yield joined([])
        else:
            yield xy(np.insert(points, np.asarray(offsets, dtype=np.intp)[1:-1], np.nan, axis=0))


def leads(scores: Floats) -> Floats:
    """How far each class's score is above the best of the others'."""
    scores = np.clip(scores, -1e30, 1e30)
    if len(scores) == 1:
        return np.ones_like(scores)
    return np.array([scores[k] - np.delete(scores, k, 0).max(axis=0) for k in range(len(scores))])


def borders(grid: Grid, scores: Floats) -> Grid:
    """Where the top-scoring class changes. Logarithms trace more smoothly than probabilities."""
    scores, paths = np.clip(scores, -1e30, 1e30), []
    # Each border is traced from one side only: from both, dashes would fill each other's gaps.
    for k in range(1, len(scores)):
        near_border = scores[k + 1 :].max(axis=0, initial=-np.inf) <= scores[: k + 1].max(axis=0)
        # One cell further, so that a border reaches the one that it meets.
        near_border[1:] |= near_border[:-1].copy()
        near_border[:-1] |= near_border[1:].copy()
        near_border[:, 1:] |= near_border[:, :-1].copy()
        near_border[:, :-1] |= near_border[:, 1:].copy()
        lead = np.where(near_border, scores[k] - scores[:k].max(axis=0), np.nan)
        paths.append(np.column_stack(level_lines(grid, lead)))
    return joined(paths)


def regions(grid: Grid, scores: Floats, classes: ArrayLike) -> list[Trace]:
    """Pale regions and their boundary, from a score a class: (K, rows, columns)."""
    fills = [
        area(*level_area(grid, lead, 0), pale(class_color(int(k))))
        for k, lead in zip(np.asarray(classes), leads(scores), strict=True)
    ]
    return [*fills, as_fit(line(*borders(grid, scores), INK, name=BOUNDARY))]


def block_regions(
    sample: Sample, x_cuts: ArrayLike, y_cuts: ArrayLike, predict: Callable[[Floats], Labels]
) -> list[Trace]:
    """Exact regions of a model whose answer changes only at the cuts, given in the plot's units."""
    left, right, bottom, top = sample.frame
    xs = np.unique(np.clip(np.r_[left, np.asarray(x_cuts), right], left, right))
    ys = np.unique(np.clip(np.r_[bottom, np.asarray(y_cuts), top], bottom, top))
    labels = on_grid(sample, predict, ((xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2))

    fills = []
    for k in sample.offered:
        row, start, end = _runs(labels == k)
        fills.append(boxes(xs[start], xs[end], ys[row], ys[row + 1], pale(class_color(k))))
    row, start, end = _runs(labels[1:] != labels[:-1])
    column, low, high = _runs((labels[:, 1:] != labels[:, :-1]).T)
    x0, x1 = np.r_[xs[start], xs[column + 1]], np.r_[xs[end], xs[column + 1]]
    y0, y1 = np.r_[ys[row + 1], ys[low]], np.r_[ys[row + 1], ys[high]]
    return [*fills, as_fit(segments(x0, y0, x1, y1, INK, width=3, name=BOUNDARY))]


def traced_regions(
    sample: Sample, predict: Callable[[Floats], Labels], grid: Grid | None = None
) -> list[Trace]:
    """The regions of a model that gives only labels, or whose scores jump.

    Each border is traced on a grid, and then moved along its grid line to where the label changes.
    """
    xs, ys = grid = grid or sample.frame.grid(*((121, 91) if sample.X.shape[1] <= 60 else (81, 61)))
    step, labels = np.array([xs[1] - xs[0], ys[1] - ys[0]]), on_grid(sample, predict, grid)
    cells = np.arange(len(xs), dtype=np.float64), np.arange(len(ys), dtype=np.float64)
    inside = np.array([labels == k for k in sample.offered], dtype=np.float64) - 0.5
    paths = [np.column_stack(level_area(cells, own, 0)) for own in inside]
    paths += [
        np.column_stack(
            joined(map(np.column_stack, (level_lines(cells, own) for own in inside[:-1])))
        )
    ]
    corners, which = np.unique(np.nan_to_num(np.vstack(paths)) @ [1, 1j], return_inverse=True)
    halfway = np.column_stack([corners.real, corners.imag])
    start, along = np.floor(halfway), np.ceil(halfway) - np.floor(halfway)
    first, share = (
        labels[start[:, 1].astype(int), start[:, 0].astype(int)],
        np.full(len(start), 0.5),
    )
    for reach in (1 / 4, 1 / 8, 1 / 16):
        places = sample.frame.corner + (start + share[:, None] * along) * step
        if len(places):
            share += np.where(predict(sample.inputs_at(places)) == first, reach, -reach)
    moved = sample.frame.corner + (start + share[:, None] * along)[which] * step
    *fills, edge = np.split(moved + 0 * np.vstack(paths), np.cumsum([len(p) for p in paths[:-1]]))
    tints = (pale(class_color(k)) for k in sample.offered)
    return [
        *(area(*xy(f), tint) for f, tint in zip(fills, tints, strict=True)),
        as_fit(line(*xy(edge), INK, name=BOUNDARY)),
    ]


def _runs(marked: ArrayLike) -> tuple[Ints, Ints, Ints]:
    """The row, start and end of every unbroken run of True."""
    changes = np.diff(np.asarray(marked, dtype=np.int8), axis=1, prepend=0, append=0)
    row, start = np.nonzero(changes == 1)
    return row, start, np.nonzero(changes == -1)[1]


def curve_xs(sample: Sample, count: int = 300) -> Floats:
    return np.linspace(sample.frame.left, sample.frame.right, count)


def fitted_curve(sample: Sample, predict: Callable[[Floats], Floats], name: str = "Fit") -> Trace:
    x = curve_xs(sample)
    return as_fit(line(x, predict(sample.inputs_at(x)), FIT, width=3.5, name=name))


def truth(sample: Sample) -> list[Trace]:
    """The true curve or the Bayes boundary, dashed, where it is known."""
    if sample.class_truth:
        grid = sample.frame.grid(96, 72)
        scores = sample.class_truth.log_joint(*grid)[list(sample.offered)]
        return [truth_line(*borders(grid, scores), name="Bayes boundary")]
    if sample.curve_truth:
        x = curve_xs(sample)
        return [truth_line(x, sample.curve_truth.curve(sample.rows_at(x)))]
    return []

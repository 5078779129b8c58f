"""A figure with a part of it, or all of it, replaced by a question mark."""

from dataclasses import replace

import numpy as np

from algorithms.types import Floats
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import boxes, dots, keyed, meta, text_labels
from explorer.figures.palette import MUTED, PANEL

COVER = "cover"
MIN_SHARE = 0.12  # of the x axis, for a cover to have room for its question mark


def _scaled(axis: Axis, values: Floats) -> Floats:
    """In the units in which the axis is straight."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.log(values) if axis.log else values


def _unscaled(axis: Axis, values: Floats) -> Floats:
    return np.exp(values) if axis.log else values


def _cover(x: Axis, y: Axis, start: float, end: float) -> list[Trace]:
    across, up = _scaled(x, np.array([start, end])), _scaled(y, np.array([y.low, y.high]))
    box = keyed(COVER, boxes(start, end, y.low, y.high, PANEL))
    if np.ptp(across) < MIN_SHARE * np.ptp(_scaled(x, np.array([x.low, x.high]))):
        return [box]
    middle = _unscaled(x, across.mean(keepdims=True)), _unscaled(y, up.mean(keepdims=True))
    return [box, text_labels(*middle, ["?"], MUTED, size=40)]


def _points_kept(trace: Trace, kept: np.ndarray) -> Trace:
    trace = trace | {"x": trace["x"][kept], "y": trace["y"][kept]}
    if "text" in trace:
        return trace | {"text": [trace["text"][k] for k in np.flatnonzero(kept)]}
    size = trace["marker"]["size"]
    return trace | {"marker": trace["marker"] | {"size": size[kept] if np.ndim(size) else size}}


def _cut(figure: Figure, trace: Trace, at: float, side: int) -> Trace | None:
    """What lies on the near side of x = `at`, if anything does."""
    x, y = _scaled(figure.x, trace["x"]), _scaled(figure.y, trace["y"])
    edge = _scaled(figure.x, np.array([at]))[0]
    beyond = side * (x - edge) > 1e-9 * max(abs(edge), 1)
    if not beyond.any():
        return trace
    if (beyond | np.isnan(x)).all():
        return None
    if trace["mode"] != "lines":
        return _points_kept(trace, ~beyond)
    k = np.flatnonzero(beyond[:-1] != beyond[1:])
    with np.errstate(invalid="ignore"):
        crossings = y[k] + (edge - x[k]) / (x[k + 1] - x[k]) * (y[k + 1] - y[k])
    x, y = (
        np.insert(trace["x"], k + 1, at),
        np.insert(trace["y"], k + 1, _unscaled(figure.y, crossings)),
    )
    beyond = np.insert(beyond, k + 1, False)
    if "fill" in trace:  # an outline goes on along the edge, where a line breaks off
        return trace | {"x": x[~beyond], "y": y[~beyond]}
    x, y = np.where(beyond, np.nan, x), np.where(beyond, np.nan, y)
    if np.all(np.isclose(x, at, atol=0) | np.isnan(x)):  # a line of no length would not be seen
        return dots(x, y, trace["line"]["color"], size=11, name=trace["name"]) | {
            "meta": meta(trace)
        }
    return trace | {"x": x, "y": y}


def covered_ahead(figure: Figure, slider: str, way: int) -> Figure:
    """Without what the slider has yet to reach, going up (1) or down (−1), if x is that slider."""
    mark = next((trace for trace in figure.traces if meta(trace).get("of") == slider), None)
    if mark is None:
        return figure
    x, side = figure.x, way * meta(mark)["way"]
    at = float(np.clip(mark["x"][0], x.low, x.high))
    kept = [cut for trace in figure.traces if (cut := _cut(figure, trace, at, side))]
    return replace(figure, traces=[*_cover(x, figure.y, at, x.high if side > 0 else x.low), *kept])


def covered(figure: Figure) -> Figure:
    """Keeps only the figure's subject, since even the order of its rows could give the answer."""
    axis = Axis("", 0, 1, hidden=True)
    return Figure(axis, axis, _cover(axis, axis, 0, 1), title=figure.y.title or figure.x.title)

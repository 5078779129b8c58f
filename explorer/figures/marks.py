"""Lines, areas, dots and text. Widths and sizes are those at 1280×720; the stage scales them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from algorithms.types import Floats
from explorer.figures.figure import Trace
from explorer.figures.palette import (
    ACCENT,
    CLEAR,
    INK,
    MUTED,
    PAPER,
    class_color,
    class_symbol,
    pale,
)


def _scatter(x: ArrayLike, y: ArrayLike, mode: str, name: str) -> Trace:
    xs, ys = (np.asarray(values, dtype=np.float64).ravel() for values in (x, y))
    return {"type": "scatter", "mode": mode, "x": xs, "y": ys, "name": name}


def xy(points: Floats) -> tuple[Floats, Floats]:
    return points[:, 0], points[:, 1]


def joined(paths: Iterable[ArrayLike]) -> tuple[Floats, Floats]:
    """Many paths, each (M, 2), as the x and y of one trace, which is far quicker to draw."""
    gap = np.full((1, 2), np.nan)
    return xy(np.vstack([gap, *(part for path in paths for part in (np.asarray(path), gap))])[1:-1])


def _rows_apart(*columns: ArrayLike) -> Floats:
    return np.stack(np.broadcast_arrays(*columns, np.nan), axis=-1).astype(np.float64).ravel()


def line(
    x: ArrayLike,
    y: ArrayLike,
    color: str = INK,
    *,
    width: float = 3,
    dash: str = "solid",
    name: str = "",
) -> Trace:
    """NaN breaks the line. `dash` is "solid", "dash" (kept for the truth), "dot" or "dashdot"."""
    return _scatter(x, y, "lines", name) | {"line": {"color": color, "width": width, "dash": dash}}


def segments(
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    color: str = MUTED,
    *,
    width: float = 1.5,
    dash: str = "solid",
    name: str = "",
) -> Trace:
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    return line(_rows_apart(x0, x1), _rows_apart(y0, y1), color, width=width, dash=dash, name=name)


def truth_line(x: ArrayLike, y: ArrayLike, name: str = "True curve") -> Trace:
    return line(x, y, MUTED, width=2, dash="dash", name=name)


def area(x: ArrayLike, y: ArrayLike, color: str, *, edge: str = CLEAR, name: str = "") -> Trace:
    """Filled shapes, separated by NaN."""
    outline = line(x, y, edge, width=0 if edge == CLEAR else 1.5, name=name)
    return outline | {"fill": "toself", "fillcolor": color}


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, color: str, *, name: str = "") -> Trace:
    x, low, high = np.broadcast_arrays(x, low, high)
    return area(np.r_[x, x[::-1]], np.r_[low, high[::-1]], pale(color, 0.2), name=name)


def boxes(
    left: ArrayLike,
    right: ArrayLike,
    bottom: ArrayLike,
    top: ArrayLike,
    color: str,
    *,
    edge: str = CLEAR,
    name: str = "",
) -> Trace:
    """Rectangles: regions, the cells of a table, bars in either direction."""
    left, right, bottom, top = np.broadcast_arrays(left, right, bottom, top)
    x, y = (
        _rows_apart(left, right, right, left, left),
        _rows_apart(bottom, bottom, top, top, bottom),
    )
    return area(x, y, color, edge=edge, name=name)


def bars(
    x: ArrayLike, heights: ArrayLike, color: str, *, width: float = 0.7, name: str = ""
) -> Trace:
    middles = np.asarray(x, dtype=np.float64)
    return boxes(middles - width / 2, middles + width / 2, 0, heights, color, name=name)


def dots(
    x: ArrayLike,
    y: ArrayLike,
    color: str = INK,
    *,
    size: float | Floats = 9,
    symbol: str = "circle",
    name: str = "",
) -> Trace:
    marker = {"color": color, "size": size, "symbol": symbol, "opacity": 1}
    return _scatter(x, y, "markers", name) | {
        "marker": marker | {"line": {"color": PAPER, "width": 0.8}}
    }


def class_dots(points: Floats, k: int, *, size: float | Floats = 9, name: str = "") -> Trace:
    """Points (M, 2) in one class's colour and symbol."""
    symbol = class_symbol(k)
    scale = 1.3 if symbol.startswith("triangle") else 1  # Plotly gives them half a circle's area
    return dots(*xy(points), class_color(k), size=scale * size, symbol=symbol, name=name)


def rings(
    x: ArrayLike,
    y: ArrayLike,
    color: str = INK,
    *,
    size: float | Floats = 17,
    symbol: str = "circle",
    width: float = 2,
    fill: str = CLEAR,
    name: str = "",
) -> Trace:
    """Open marks that single points out."""
    trace = dots(x, y, fill, size=size, symbol=symbol, name=name)
    trace["marker"]["line"] = {"color": color, "width": width}
    return trace


def text_labels(
    x: ArrayLike,
    y: ArrayLike,
    texts: Sequence[str],
    color: str = INK,
    *,
    size: float = 15,
    position: str = "middle center",
) -> Trace:
    """Plain text, with "\\n" between lines. Any markup in it is shown as typed."""
    font = {"color": color, "size": size}
    text = {"text": list(texts), "textfont": font, "textposition": position, "cliponaxis": False}
    return _scatter(x, y, "text", "") | text


def asked_mark(place: tuple[float, float] | None) -> Trace:
    x, y = ([place[0]], [place[1]]) if place else ([], [])
    return dots(x, y, ACCENT, size=17, symbol="x")


def as_guide(trace: Trace) -> Trace:
    """Marks a line that needs no legend entry: a frame, a zero line, or one named beside it."""
    return trace | {"showlegend": False}


def meta(trace: Trace) -> dict[str, Any]:
    """What a trace stands for: its `role`, its `key`, and whatever its role needs."""
    return dict(trace.get("meta", {}))


def as_points(trace: Trace, label: int) -> Trace:
    """Marks points as ones that can be edited. Each such trace of a plot has its own label."""
    return trace | {"meta": {"role": "points", "label": label}}


def as_fit(trace: Trace) -> Trace:
    """Marks a line as the model's answer, which is the line that Pin keeps."""
    return trace | {"meta": meta(trace) | {"role": "fit"}}


def keyed(key: str, trace: Trace) -> Trace:
    """Gives a trace a name by which a question can hide it. Traces and a number may share one."""
    return trace | {"meta": meta(trace) | {"key": key}}

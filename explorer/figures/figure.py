"""A figure, and the JSON in which it reaches the stage."""

import base64
import html
import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol

import numpy as np

from algorithms.types import Floats, Labels
from explorer.figures.text import raised
from explorer.wording import show_number

Trace = dict[str, Any]
Json = dict[str, Any]
Cell = str | float | int
Column = Sequence[Cell] | Floats | Labels
Columns = Mapping[str, Column]

SHARE = "share of points"  # the unit of an error rate


class Slider(Protocol):
    """A numeric setting, as far as a figure needs to know it."""

    @property
    def name(self) -> str: ...

    @property
    def stops(self) -> Sequence[float]: ...


@dataclass(frozen=True)
class Axis:
    """The range is always given, so that nothing jumps while a figure updates."""

    title: str
    low: float
    high: float
    _: KW_ONLY
    log: bool = False
    percent: bool = False
    ticks: Mapping[float, str] | None = None
    hidden: bool = False
    unit: str = ""  # of the numbers in a saved table, where the title does not say it

    @property
    def heading(self) -> str:
        unit = self.unit or (SHARE if self.percent else "")
        return f"{self.title} ({unit})" if unit else self.title


@dataclass(frozen=True)
class Turn:
    """A setting in degrees, from 0 to 180: that of the line from `centre` to a handle."""

    setting: Slider
    centre: tuple[float, float]
    units: tuple[float, float] = (1, 1)  # of each axis, in which the angle is measured


@dataclass(frozen=True)
class Handle:
    """Something to drag on the main plot. Its place sets one or two settings."""

    label: str
    x: float
    y: float
    sets_x: Slider | None = None
    sets_y: Slider | None = None
    relative: bool = False  # the settings are fractions of the axes, and so suit any data
    encircles: bool = False  # it is a thin ring round a mark of the figure's own
    turns: Turn | None = None
    changes: Mapping[str, str] | None = None  # what else a drag sets


@dataclass(frozen=True)
class Spot:
    """Hovering over one lights every spot with its key, on both plots."""

    key: str
    corners: Sequence[tuple[float, float]]  # of a convex shape
    changes: Mapping[str, str] | None = None  # the settings that a click on it makes

    @staticmethod
    def box(key: str, left: float, right: float, bottom: float, top: float) -> "Spot":
        return Spot(key, [(left, bottom), (right, bottom), (right, top), (left, top)])


@dataclass(frozen=True, eq=False)
class Figure:
    """Traces are drawn in order, and those with a name make the legend.

    The stage redraws far sooner while the axes stay the same.
    """

    x: Axis
    y: Axis
    traces: Sequence[Trace]
    _: KW_ONLY
    title: str = ""
    note: str = ""  # what a reader needs in order not to be misled; it is in exports too
    ratio: float | None = None  # the length of a unit of y, in units of x; None fills the space
    handles: Sequence[Handle] = ()
    spots: Sequence[Spot] = ()
    editable: bool = False  # the axes are the sample's own, so points can be drawn and asked about
    numbers: Columns | None = None  # what a chart shows, by name and in the quantities' own units


def _literal(text: str) -> str:
    """Plotly reads a little HTML in any text, and users' names must stay text."""
    return html.escape(text, quote=False).replace("\n", "<br>")


def _extremes(values: Floats) -> tuple[float, float]:
    """The least and the greatest, with NaN left out."""
    low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    return float(low), float(high)


def _packed(values: Floats) -> Json:
    numbers = np.asarray(values, dtype=np.float64).ravel()
    low, high = _extremes(numbers)
    if max(-low, high) >= 1e150:
        numbers = np.where(np.abs(numbers) < 1e150, numbers, np.nan)
        low, high = _extremes(numbers)
    size = max(-low, high, 0)
    # Single precision halves the message, but would blur a column that lies far from zero.
    single = size == 0 or (1e-30 < size < 1e30 and high - low > 1e-3 * size)
    dtype = "f4" if single else "f8"
    return {
        "dtype": dtype,
        "bdata": base64.b64encode(numbers.astype("<" + dtype).tobytes()).decode(),
    }


def _trace_json(part: Mapping[str, Any]) -> Json:
    encoded: Json = {}
    for key, value in part.items():
        if key == "text":
            encoded[key] = [_literal(text) for text in value]
        elif isinstance(value, np.ndarray):
            encoded[key] = _packed(value)
        elif isinstance(value, dict):
            encoded[key] = _trace_json(value)
        else:
            encoded[key] = value.item() if isinstance(value, np.generic) else value
    return encoded


def _powers_of_ten(low: float, high: float) -> dict[float, str]:
    stride = math.ceil((high - low) / 5.5)
    powers = [
        p for p in range(math.ceil(low - 1e-9), math.floor(high + 1e-9) + 1) if p % stride == 0
    ]
    plain = low > -3.5 and high < 4.5
    return {10.0**p: show_number(10.0**p) if plain or not p else f"10{raised(p)}" for p in powers}


def _axis_json(axis: Axis) -> Json:
    ends = [float(axis.low), float(axis.high)]
    encoded: Json = {
        "title": {"text": _literal(axis.title)},
        "range": ends,
        "visible": not axis.hidden,
    }
    ticks = axis.ticks
    if axis.log:
        encoded |= {"type": "log", "range": [math.log10(end) for end in ends]}
        if ticks is None and ends[1] / ends[0] > 20:
            ticks = _powers_of_ten(*encoded["range"])
        elif ticks is None and ends[1] / ends[0] > 5:
            power = 10.0 ** math.floor(encoded["range"][0])
            ticks = {mark * power: show_number(mark * power) for mark in (1, 2, 5, 10, 20, 50, 100)}
    if axis.percent:
        encoded["tickformat"] = "~%"
    if ticks is not None:
        encoded["tickvals"] = [float(value) for value in ticks]
        encoded["ticktext"] = [_literal(text) for text in ticks.values()]
    return encoded


def _handle_json(handle: Handle) -> Json:
    sets = {
        axis: {"name": setting.name, "low": setting.stops[0], "high": setting.stops[-1]}
        for axis, setting in (("x", handle.sets_x), ("y", handle.sets_y))
        if setting
    }
    place = {"x": float(handle.x), "y": float(handle.y)}
    more: Json = {"changes": dict(handle.changes)} if handle.changes else {}
    if handle.encircles:
        more["encircles"] = True
    if turn := handle.turns:
        more["turns"] = {"name": turn.setting.name, "centre": turn.centre, "units": turn.units}
    return {"label": handle.label, "sets": sets, "relative": handle.relative, **place, **more}


def _spot_json(spot: Spot) -> Json:
    corners = [[float(x), float(y)] for x, y in spot.corners]
    return {"key": spot.key, "corners": corners, "changes": spot.changes}


def _is_in_view(trace: Trace, figure: Figure) -> bool:
    for values, axis in ((trace["x"], figure.x), (trace["y"], figure.y)):
        low, high = sorted((axis.low, axis.high))
        if not (np.count_nonzero(values >= low) and np.count_nonzero(values <= high)):
            return False
    return True


def legend_of(figure: Figure) -> list[str]:
    """Each trace's legend entry, which is "" where it has no name or nothing of it is in view."""
    return [
        trace["name"] if trace["name"] and _is_in_view(trace, figure) else ""
        for trace in figure.traces
    ]


def figure_json(figure: Figure) -> Json:
    layout: Json = {"xaxis": _axis_json(figure.x), "yaxis": _axis_json(figure.y)}
    if figure.ratio is not None:
        layout["xaxis"]["constrain"] = "domain"
        layout["yaxis"] |= {
            "scaleanchor": "x",
            "scaleratio": float(figure.ratio),
            "constrain": "domain",
        }
    entries = list(zip(figure.traces, legend_of(figure), strict=True))
    return {
        "title": figure.title,
        "note": figure.note,
        "data": [_trace_json(trace) | {"name": name} for trace, name in entries],
        "absent": [trace["name"] for trace, name in entries if trace["name"] != name],
        "layout": layout,
        "handles": [_handle_json(handle) for handle in figure.handles],
        "spots": [_spot_json(spot) for spot in figure.spots],
        "editable": figure.editable,
    }

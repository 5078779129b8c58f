"""Marks that highlight a part of the picture for a derivation, and its own graphs."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from algorithms.types import Bools, Floats
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import line, rings, text_labels, xy
from explorer.figures.palette import ACCENT, MUTED, pale
from explorer.figures.plane import dots_by_class
from explorer.figures.text import lowered

MAX_LABELS = 6
# A text stands clear of its ring by the blanks on that side.
PADDED = {"top": "{}\n ", "bottom": " \n{}"}


def _labels_above(x: Floats, y: Floats) -> Bools:
    """Which labels go above their rings, so as to crowd each other and the rings least."""
    if not len(x):
        return np.zeros(0, dtype=bool)
    # In about a label's width and height, if the points span a third of the plot.
    x, y = 2 * x / (np.ptp(x) or 1), 6 * y / (np.ptp(y) or 1)
    sides = np.array(list(product((1, -1), repeat=len(x))))
    heights = np.hstack([y + 1.6 * sides, np.tile(y, (len(sides), 1))])
    across = np.subtract.outer(np.r_[x, x], np.r_[x, x])
    crowding = np.exp(-(across**2) - (heights[:, :, None] - heights[:, None, :]) ** 2)
    outwards = sides @ (y - y.mean())  # decides between choices that are equally free
    return np.asarray(sides[np.argmin(crowding.sum(axis=(1, 2)) - 0.01 * outwards)] > 0)


def highlighted(points: ArrayLike, texts: Sequence[str] = (), *, name: str = "") -> list[Trace]:
    """A ring round each point, with its text unless there are too many to read."""
    x, y = xy(np.asarray(points, dtype=np.float64).reshape(-1, 2))
    few = len(x) <= MAX_LABELS
    size, width = (26, 3) if few else (17, 1.5)
    marks = [rings(x, y, ACCENT, size=size, width=width, fill=pale(ACCENT, 0.12), name=name)]
    if not (texts and few):
        return marks
    above = _labels_above(x, y)
    for (side, padded), chosen in zip(PADDED.items(), (above, ~above), strict=True):
        own = np.flatnonzero(chosen).tolist()
        labels = [padded.format(texts[n]) for n in own]
        marks.append(
            text_labels(x[own], y[own], labels, ACCENT, size=16, position=f"{side} center")
        )
    return marks


def numbered_point(sample: Sample, n: int) -> list[Trace]:
    """A ring round training point n, which is named from x₁."""
    return highlighted(sample.points[n], [f"x{lowered(n + 1)}"])


def tangent(x: float, y: float, slope: float, reach: float, name: str = "Slope") -> Trace:
    return line([x - reach, x + reach], [y - reach * slope, y + reach * slope], ACCENT, name=name)


def _axis(title: str, values: Sequence[ArrayLike], room: float) -> Axis:
    known = np.concatenate([np.ravel(own) for own in values])
    known = known[np.abs(known) < 1e100]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0, 0)
    margin = room * (high - low or abs(high) or 1)
    return Axis(title, low - margin, high + margin)


def graph(x_title: str, y_title: str, traces: Sequence[Trace]) -> Figure:
    """A figure whose axes just hold its traces."""
    x = _axis(x_title, [trace["x"] for trace in traces], 0.04)
    return Figure(x, _axis(y_title, [trace["y"] for trace in traces], 0.14), traces)


def loss_graph(sample: Sample, x: Axis, loss: Trace, places: Floats, size: float = 9) -> Figure:
    """A loss that falls with the margin, over the 0–1 loss, with the points at `places` on it."""
    count = line([x.low, 0, 0, x.high], [1, 1, 0, 0], MUTED, width=2, dash="dot", name="0–1 loss")
    top = float(loss["y"][0])
    traces = [count, loss, *dots_by_class(sample, places, size)]
    return Figure(x, Axis("Loss", -0.05 * top, top), traces)

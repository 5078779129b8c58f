"""A problem's figure: points and lines on squared paper."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from algorithms.types import Floats, Ints
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import as_guide, class_dots, line, segments, text_labels, xy
from explorer.figures.palette import FAINT, INK
from explorer.practice.text import LETTERS, plain

SIGNS = ("t = −1", "t = +1")


def integer_axis(title: str, low: int, high: int) -> Axis:
    """With a tick at each whole number, or at every second one of many."""
    ticks = {float(k): plain(k) for k in range(low, high + 1) if high - low < 11 or k % 2 == 0}
    return Axis(title, low - 0.6, high + 0.6, ticks=ticks)


def plane_axes(low: int, high: int) -> tuple[Axis, Axis]:
    return integer_axis("x₁", low, high), integer_axis("x₂", low, high)


def squared_paper(x: Axis, y: Axis, traces: Sequence[Trace], *, one_scale: bool = False) -> Figure:
    """Coordinates can be read from it, since every tick has its line."""
    grid = [
        segments(list(x.ticks or ()), y.low, list(x.ticks or ()), y.high, FAINT, width=1),
        segments(x.low, list(y.ticks or ()), x.high, list(y.ticks or ()), FAINT, width=1),
    ]
    return Figure(x, y, [*map(as_guide, grid), *traces], ratio=1 if one_scale else None)


def lettered_points(
    points: ArrayLike,
    classes: ArrayLike | None = None,
    names: Sequence[str] = SIGNS,
    letters: Sequence[str] = LETTERS,
) -> list[Trace]:
    """Points (N, 2) named A, B, … `classes` counts from 0, and `names` has a name for each."""
    places = np.asarray(points, dtype=np.float64)
    if classes is None:
        marks = [class_dots(places, 0, size=13)]
    else:
        marks = [
            class_dots(places[np.asarray(classes) == k], k, size=13, name=name)
            for k, name in enumerate(names)
        ]
    texts = [f" \N{EN SPACE}{letter}" for letter in letters[: len(places)]]  # clear of a ring
    return [*marks, text_labels(*xy(places), texts, position="top right")]


def target_figure(
    axes: tuple[Axis, Axis], points: Floats, t: Floats, letters: str, *under: Trace
) -> Figure:
    """Lettered points with targets t of ±1, over any other traces."""
    marks = lettered_points(points, t > 0, letters=letters)
    return squared_paper(*axes, [*under, *marks], one_scale=True)


def class_points(points: Floats, y: Ints) -> list[Trace]:
    """Of classes A and B, as the pages name them."""
    return [class_dots(points[y == k], k, size=13, name=f"Class {'AB'[k]}") for k in (0, 1)]


def sloped_line(intercept: float, slope: float, color: str, name: str) -> Trace:
    return line([-30, 30], [intercept - 30 * slope, intercept + 30 * slope], color, name=name)


def level_line(
    w: ArrayLike, level: float, color: str = INK, *, width: float = 3, name: str = ""
) -> Trace:
    """The line w·x = level, long enough to cross any problem's plot."""
    normal = np.asarray(w, dtype=np.float64)
    along = np.array([-normal[1], normal[0]]) / np.hypot(*normal)
    ends = level * normal / (normal @ normal) + np.outer([-30, 30], along)
    trace = line(*xy(ends), color, width=width, name=name)
    return trace if name else as_guide(trace)

"""The charts that go beside a main plot: errors, learning curves, bars, a cost surface."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from algorithms.types import Floats, Ints
from explorer.data.sample import Sample
from explorer.figures.figure import SHARE, Axis, Columns, Figure, Slider, Trace
from explorer.figures.marks import (
    band,
    boxes,
    dots,
    keyed,
    line,
    segments,
    text_labels,
    truth_line,
    xy,
)
from explorer.figures.palette import ACCENT, FIT, MUTED, TEST, TRAIN, class_color, pale
from explorer.figures.plane import Grid, level_lines
from explorer.wording import shorten_all

# The lowest error that any model can have, in classification and in regression.
BAYES_ERROR, NOISE_LEVEL = "Bayes error", "Noise level"


def round_up(value: float) -> float:
    """The next of a few round numbers, so that an axis seldom has to move."""
    if not 0 < value < math.inf:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(mark * power for mark in (1, 1.5, 2, 3, 4, 6, 8, 10) if mark * power >= value)


def axis_from_zero(title: str, top: float, *, percent: bool = False) -> Axis:
    """It starts a little below 0, so that a curve that lies on 0 can be seen."""
    return Axis(title, -0.02 * top, top, percent=percent)


def error_axis(top: float = 0.5, title: str = "Error") -> Axis:
    return axis_from_zero(title, top, percent=True)


def rms_axis(sample: Sample, top: float) -> Axis:
    """It reaches further than `top` only if the errors of a constant fit would not be in view."""
    mean = sample.y.mean() if len(sample.y) else 0
    constant = [np.sqrt(np.mean((t - mean) ** 2)) for t in (sample.y, sample.y_test) if len(t)]
    y = replace(axis_from_zero("RMS error", top), unit=f"RMS, in units of {sample.target}")
    return extended_to(y, constant)


def extended_to(y: Axis, values: ArrayLike) -> Axis:
    """The same axis if the values fit under its top, and otherwise a taller one."""
    highest = np.nanmax(np.append(values, y.high))
    if highest <= y.high:
        return y
    top = min(round_up(1.05 * highest), 1.02 if y.percent else math.inf)
    return replace(y, low=min(y.low, -0.02 * top), high=top)


def row_axis(names: Sequence[str], least: int = 1) -> Axis:
    """Rows at 0, −1, −2, …, each with its name, and room for at least `least`."""
    ticks = {float(-row): name for row, name in enumerate(names)}
    return Axis("", 0.4 - max(len(names), least), 0.6, ticks=ticks)


def largest(values: ArrayLike, limit: int) -> Ints:
    """The positions of the values that are furthest from 0, in their own order."""
    return np.sort(np.argsort(-np.abs(values), kind="stable")[:limit])


def best_possible_line(x: Axis, best: float | None, name: str = BAYES_ERROR) -> list[Trace]:
    return [] if best is None else [truth_line([x.low, x.high], [best, best], name)]


def now_mark(x: float, y: Axis, of: Slider | None = None, *, falling: bool = False) -> Trace:
    """The vertical line at the present setting.

    Where the x axis is the setting `of`, an experiment that has yet to move that slider covers
    the curve ahead. `falling` says that the mark moves left as the setting rises.
    """
    meta = {"role": "now", "of": of.name if of else "", "way": -1 if falling else 1}
    return segments(x, y.low, x, y.high, ACCENT, width=2, name="Now") | {"meta": meta}


def error_curve(
    x: Axis,
    y: Axis,
    values: ArrayLike,
    train: ArrayLike,
    test: ArrayLike | None,
    *,
    best: float | None,
    now: float,
    of: Slider,
    falling: bool = False,
    extra: Sequence[Trace] = (),
    more: Columns | None = None,
) -> Figure:
    """Training and test error, as every page draws them. They may stop short of the values.

    `more` are the numbers behind the `extra` traces.
    """
    curves = {"Training error": train, **({} if test is None else {"Test error": test})}
    errors = {name: np.asarray(curve, dtype=np.float64) for name, curve in curves.items()}
    along = np.asarray(values)[: len(errors["Training error"])]
    if y.unit:  # an RMS error has no bound, and an overfit's may leave the plot
        y = extended_to(y, [1.2 * np.fmin.reduce(own, initial=np.nan) for own in errors.values()])
        if not 1e-3 <= y.high < 1e4:  # room for the top label's exponent
            y = replace(y, high=1.05 * y.high)
    else:
        y = extended_to(y, np.concatenate(list(errors.values())))
    floor = y.low / 100 if y.log else 0  # an error of 0 falls off a logarithmic axis
    styles = ((TRAIN, "dot"), (TEST, "solid"))
    lines = [
        line(along, np.maximum(own, floor), color, dash=dash, name=name)
        for (name, own), (color, dash) in zip(errors.items(), styles, strict=False)
    ]
    best_name = NOISE_LEVEL if y.unit else BAYES_ERROR
    if best is not None:
        errors[best_name] = np.full(len(along), best)
    named = {f"{name} ({y.unit or SHARE})": own for name, own in errors.items()}
    mark = now_mark(float(np.clip(now, x.low, x.high)), y, of, falling=falling)
    traces = [mark, *lines, *best_possible_line(x, best, best_name), *extra]
    return Figure(x, y, traces, numbers={x.heading: along, **named, **(more or {})})


@dataclass(frozen=True, eq=False)
class Runs:
    """One quantity over many samples."""

    name: str
    values: Floats  # (samples, places along the axis); NaN where a fit failed
    color: str
    dash: str = "solid"

    @property
    def means(self) -> Floats:
        counts = np.sum(~np.isnan(self.values), axis=0)
        return np.asarray(np.nansum(self.values, axis=0) / np.where(counts, counts, np.nan))


def mean_errors(curves: Sequence[Runs]) -> Columns:
    return {f"{runs.name}: mean test error ({SHARE})": runs.means for runs in curves}


def learning_curves(along: ArrayLike, curves: Sequence[Runs]) -> list[Trace]:
    """Each quantity's mean, in a band that holds the middle half of the samples."""
    bands, means = [], []
    for runs in curves:
        known = ~np.isnan(runs.values).all(axis=0)
        x, values = np.asarray(along)[known], runs.values[:, known]
        low, high = np.nanquantile(values, [0.25, 0.75], axis=0) if known.any() else (x, x)
        bands.append(keyed(runs.name, band(x, low, high, runs.color)))
        means.append(line(x, runs.means[known], runs.color, dash=runs.dash, name=runs.name))
    return [*bands, *means]


def named_bars(
    names: Sequence[str],
    values: ArrayLike,
    axis: Axis,
    *,
    kind: str,
    texts: Sequence[str] = (),
    colors: Sequence[str] = (),
    title: str = "",
) -> Figure:
    """Horizontal bars from the top down, each with its name and, at its end, its text.

    `kind` says what the names are of. An unknown value, NaN, has no bar.
    """
    numbers: Columns = {kind: names, axis.heading: np.asarray(values, dtype=np.float64)}
    rows, lengths = -np.arange(len(names), dtype=np.float64), np.nan_to_num(values)
    tints = np.array(colors or [class_color(0)] * len(names))
    traces = [
        boxes(0, lengths[own], rows[own] - 0.35, rows[own] + 0.35, str(color))
        for color in dict.fromkeys(tints)
        for own in [tints == color]
    ]
    if texts:
        ends = np.clip(lengths, 0, axis.high)
        traces.append(
            text_labels(ends, rows, [f" {text}" for text in texts], position="middle right")
        )
    y = row_axis(shorten_all(tuple(names), 20))
    return Figure(axis, y, traces, title=title, numbers=numbers)


def contours_with_path(
    grid: Grid, cost: Floats, levels: Sequence[float], path: Floats, *, name: str = "Path"
) -> list[Trace]:
    """A cost's level lines, and a path (M, 2) across them that ends in a dot."""
    return [
        line(*level_lines(grid, cost, levels), pale(MUTED, 0.55), width=1.3, name="Cost contours"),
        line(*xy(path), FIT, width=2.5, name=name),
        dots(path[-1:, 0], path[-1:, 1], FIT, size=13),
    ]

"""A user's model on the main plot: its regions and their shades, or its curve."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.adapter import Adapter
from explorer.core.checked_model import CheckedModel, Parameters, user_fit
from explorer.core.incremental import when_ready
from explorer.core.posterior import MAX_SHADED, SHADE_LEVELS
from explorer.core.scene import Answer, Part
from explorer.core.user_model import UserModel
from explorer.data.sample import Sample
from explorer.figures.charts import round_up
from explorer.figures.figure import Trace
from explorer.figures.marks import area, as_fit, line
from explorer.figures.palette import FIT, class_color, pale
from explorer.figures.plane import Grid, curve_xs, leads, level_area, on_grid
from explorer.figures.text import class_name, number, place_texts, target_digits

COLUMNS = 96  # of the grid
MAP_ROWS = 15_000  # about how many predictions a whole map takes
CURVE_ROWS = 300
QUICK = 0.3  # seconds, up to which a whole map is drawn at once
COARSE_SECONDS = 0.12
MIN_AGREEMENT = 0.9  # of the scores with `predict`, below which they shade nothing


class Drawn(NamedTuple):
    traces: list[Trace]
    note: str = ""


def _probabilities(model: CheckedModel, X: Floats) -> Floats:
    given = model.predict_proba(X)
    return given if given.ndim == 2 else np.column_stack([1 - given, given])


def _shades(adapter: Adapter, grid: Grid, scores: Floats | None) -> Drawn:
    """By probability if the model has one, and otherwise by the lead of the highest score."""
    model, sample = adapter.model, adapter.sample
    if not model.methods or len(adapter.classes) > MAX_SHADED:
        return Drawn([])
    if name := model.methods.get("predict_proba"):
        values, levels = on_grid(sample, lambda X: _probabilities(model, X), grid), SHADE_LEVELS
        note = "Deeper shades: {} is above {:.0%} and {:.0%}.".format(name, *levels)
    else:
        name = model.methods["decision_function"]
        values = leads(on_grid(sample, adapter.scores, grid) if scores is None else scores)
        high = round_up(0.8 * float(np.median(values.max(axis=0))))
        levels = high / 2, high
        note = f"Deeper shades: {name} favours the class by over {high / 2:g} and {high:g}."
    sparse = grid[0][::6], grid[1][::6]
    predicted = on_grid(sample, adapter.predict, sparse)[None] == adapter.classes[:, None, None]
    highest = values[:, ::6, ::6] == values[:, ::6, ::6].max(axis=0)
    if (predicted & highest).any(axis=0).mean() < MIN_AGREEMENT:
        return Drawn([], f"No shading: predict does not give the class with the highest {name}.")
    traces = [
        area(*level_area(grid, own, level), pale(class_color(int(k)), 0.09))
        for k, own in zip(adapter.classes, values, strict=True)
        for level in levels
    ]
    return Drawn(traces, note)


def _drawn(model: CheckedModel, rows: int | None = None) -> Drawn:
    """In full or, for a first look, from about this many predictions."""
    sample = model.sample
    if not sample.classes:
        x = curve_xs(sample, max(rows or CURVE_ROWS, 12))
        curve = line(x, model.predict(sample.inputs_at(x)), FIT, width=3.5, name="Fit")
        return Drawn([as_fit(curve)], "A coarse curve. The full one follows." if rows else "")
    adapter = Adapter(model, sample)
    if rows:
        columns = min(max(round(math.sqrt(rows * 0.8)), 8), 48)
        grid = sample.frame.grid(columns, columns * 3 // 4)
        return Drawn(adapter.coarse_regions(grid), "A coarse map. The full one follows.")
    grid, scores = sample.frame.grid(COLUMNS, COLUMNS * 3 // 4), None
    if "decision_function" in model.methods:
        scores = on_grid(sample, adapter.padded_scores, grid)
    *fills, boundary = adapter.regions(grid, scores)
    shades = _shades(adapter, grid, None if scores is None else scores[adapter.classes])
    if shades.traces:
        fills = [fill | {"fillcolor": pale(fill["fillcolor"], 0.1)} for fill in fills]
    return Drawn([*fills, *shades.traces, boundary], shades.note)


@cached
def _at_once(sample: Sample, user: UserModel, parameters: Parameters, rows: int | None) -> Drawn:
    return _drawn(user_fit(sample, user, parameters), rows)


def _in_chunks(sample: Sample, user: UserModel, parameters: Parameters) -> Drawn:
    return _drawn(user_fit(sample, user, parameters).in_chunks())


def drawn_model(sample: Sample, user: UserModel, parameters: Parameters) -> Drawn:
    """A slow model is drawn coarsely until there has been time for the whole of it."""
    rate = user_fit(sample, user, parameters).seconds_per_row
    if rate * (MAP_ROWS if sample.classes else CURVE_ROWS) <= QUICK:
        return _at_once(sample, user, parameters, None)
    whole = when_ready(_in_chunks, sample, user, parameters)
    return whole or _at_once(sample, user, parameters, max(int(COARSE_SECONDS / rate), 1))


def draw_ahead(sample: Sample, user: UserModel, parameters: Parameters) -> None:
    """A cheap picture is cached before the slider comes to it."""
    if user_fit(sample, user, parameters).seconds_per_row * MAP_ROWS <= QUICK / 2:
        _at_once(sample, user, parameters, None)


def answer(model: CheckedModel, place: tuple[float, float]) -> Answer:
    sample = model.sample
    X, where = sample.inputs_at(place[: sample.plotted]), ", ".join(place_texts(sample, place))
    predicted = model.predict(X)[0]
    if not sample.classes:
        value = number(predicted, target_digits(sample, predicted))
        return Answer([], f"At {where}, the model predicts {value}.")
    result = Answer([], f"At ({where}), the model predicts {class_name(sample, predicted)}.")
    if name := model.methods.get("predict_proba"):
        values = _probabilities(model, X)[0]
    elif name := model.methods.get("decision_function"):
        values = model.decision_function(X)[0]
    else:
        return result
    classes = model.classes[-np.size(values) :]  # a single score is the second class's
    parts = [
        Part(class_name(sample, k), float(value), name, class_color(int(k)))
        for k, value in zip(classes, np.atleast_1d(values), strict=True)
    ]
    return replace(result, parts=parts)

"""Every classifier's regions as a small map, beside the data and the truth."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.types import Floats
from explorer.core.incremental import incremental_map, when_ready
from explorer.core.many_features import PlaneAgreement, mistake_marks, plane_agreement, plane_name
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.user_errors import ModelError
from explorer.data.sample import Sample
from explorer.figures.charts import round_up
from explorer.figures.figure import Axis, Figure, Spot, Trace
from explorer.figures.marks import (
    area,
    as_guide,
    boxes,
    class_dots,
    dots,
    joined,
    line,
    text_labels,
    xy,
)
from explorer.figures.palette import ACCENT, CLEAR, INK, MUTED, class_color, pale
from explorer.figures.plane import BOUNDARY, regions, sample_points, traced_regions
from explorer.topics.compare import scoring
from explorer.topics.compare.classifiers import fitted
from explorer.topics.compare.scoring import CVResult
from explorer.topics.compare.setup import FOLDS, SOURCE, ClassifierSpec, specs_of
from explorer.wording import shorten_all

WIDTH, HEIGHT = 0.96, 0.8  # of a map, in a cell of 1 by 1; its name stands above it
MAX_POINTS = 200  # on each map


class Tile(NamedTuple):
    """A cell of the gallery, counted in reading order."""

    position: int
    columns: int

    @property
    def corner(self) -> Floats:
        row, column = divmod(self.position, self.columns)
        return np.array([column, -1.0 - row])

    def placed(self, sample: Sample, trace: Trace) -> Floats:
        shares = (
            np.column_stack([trace["x"], trace["y"]]) - sample.frame.corner
        ) / sample.frame.size
        return np.asarray(self.corner + shares * (WIDTH, HEIGHT))


def _tiles(classifiers: int) -> list[Tile]:
    """For the data, each classifier and the truth."""
    return [Tile(k, math.ceil(math.sqrt(classifiers + 2))) for k in range(classifiers + 2)]


def _regions(sample: Sample, spec: ClassifierSpec) -> list[Trace]:
    with suppress(ModelError):  # cross-validation reports it
        adapter, grid = fitted(sample, spec), sample.frame.grid(64, 48)
        # For these, a finer grid takes three times as long.
        if not spec.user and spec.key in ("knn", "forest"):
            return traced_regions(sample, adapter.predict, grid)
        return adapter.regions(grid)
    return []


def _points(sample: Sample, data: Tile, maps: list[Tile]) -> list[Trace]:
    some = sample.keeping(slice(None, None, math.ceil(len(sample.y) / MAX_POINTS)))
    traces = []
    for k, own in zip(sample.offered, sample_points(some), strict=True):
        on_maps = np.vstack([np.empty((0, 2)), *(tile.placed(sample, own) for tile in maps)])
        small = class_dots(on_maps, k, size=3.2)
        small["marker"]["line"]["width"] = 0
        traces += [small, class_dots(data.placed(sample, own), k, size=6, name=own["name"])]
    return traces


def _gallery(sample: Sample, results: list[CVResult], drawn: dict[Tile, list[Trace]]) -> Figure:
    """All the maps share one trace for each class, and one for their boundaries."""
    tiles = _tiles(len(results))
    columns = tiles[0].columns
    names = ["The data", *shorten_all(tuple(r.spec.name for r in results), 64 // columns)]
    if sample.class_truth:
        grid = sample.frame.grid(64, 48)
        truth = regions(grid, sample.class_truth.log_joint(*grid), sample.offered)
        drawn, names = drawn | {tiles[-1]: truth}, [*names, "Bayes boundary"]

    def layer(index: int) -> tuple[Floats, Floats]:
        return joined(tile.placed(sample, traces[index]) for tile, traces in drawn.items())

    left, bottom = np.transpose([tile.corner for tile in tiles[: len(names)]])
    best_ones = [1 + results.index(result) for result in scoring.lowest_errors(results)]
    frames, highlighted = (
        boxes(left[own], left[own] + WIDTH, bottom[own], bottom[own] + HEIGHT, CLEAR)
        for own in (np.arange(len(names)), np.array(best_ones, dtype=np.intp))
    )
    traces = [
        *(area(*layer(i), pale(class_color(k), 0.3)) for i, k in enumerate(sample.offered)),
        *_points(sample, tiles[0], list(drawn)),
        line(*layer(-1), INK, width=2, name=BOUNDARY),
        as_guide(line(frames["x"], frames["y"], pale(MUTED, 0.6), width=1)),
        line(highlighted["x"], highlighted["y"], ACCENT, width=3.5, name="Lowest CV error"),
        text_labels(left + WIDTH / 2, bottom + HEIGHT + 0.085, names, size=14),
    ]
    spots = [
        Spot.box(result.spec.key, x, x + WIDTH, y, y + HEIGHT)
        for result, x, y in zip(results, left[1:], bottom[1:], strict=False)
    ]
    x = Axis("", -0.02, columns - 0.02, hidden=True)
    y = Axis("", bottom.min() - 0.02, 0, hidden=True)
    return Figure(x, y, traces, spots=spots)


def _plane_agreement(sample: Sample, spec: ClassifierSpec) -> PlaneAgreement | None:
    with suppress(ModelError):
        return plane_agreement(sample, fitted(sample, spec).predict)
    return None


def _with_plane_note(sample: Sample, gallery: Figure, specs: list[ClassifierSpec]) -> Figure:
    """With more features than the maps show: each model's mistakes, and what the maps are."""
    if not (sample.is_wide and sample.plane):
        return gallery
    done = incremental_map(_plane_agreement, specs, sample, at_least=1)
    known = {tile: own for tile, own in zip(_tiles(len(specs))[1:], done, strict=False) if own}
    if not known:
        return gallery
    wrong = [
        tile.placed(sample, dots(*xy(sample.points[own.wrong]))) for tile, own in known.items()
    ]
    fewest, greatest = (bound(own.agreeing for own in known.values()) for bound in (min, max))
    axes = " and ".join(shorten_all(tuple(axis.name for axis in sample.axes), 24))
    return replace(
        gallery,
        traces=[*gallery.traces, mistake_marks(np.vstack(wrong), 5)],
        note=f"Axes: {axes}. {plane_name(sample)} {fewest:,} to {greatest:,} of the "
        f"{len(sample.y):,} points lie in the colour that each model gives them.",
    )


def _bars(results: list[CVResult]) -> Figure:
    errors = [result.error for result in results]
    top = 1.3 * round_up(np.nan_to_num(errors).max(initial=0.05))
    x = Axis("Cross-validated error", 0, top, percent=True)
    bars = scoring.classifier_bars(results, errors, x, scoring.lowest_errors(results))
    return scoring.with_row_spots(bars, results)


def maps(settings: Settings) -> Scene:
    sample, count = SOURCE.sample(settings), settings[FOLDS]
    scoring.folds_of(sample, count)
    specs = specs_of(settings)
    drawn = {
        tile: traces
        for tile, spec in zip(_tiles(len(specs))[1:], specs, strict=False)
        if (traces := when_ready(_regions, sample, spec, at_once=scoring.is_small(sample)))
    }
    results = [scoring.result_of(sample, spec, count) for spec in specs]
    best, best_ones = scoring.ranked(results)[0], scoring.lowest_errors(results)
    caption = "Each classifier has shapes that it draws easily, and shapes that it cannot draw."
    formula = r"\text{error} = \text{mistakes on held-out folds}/N"
    if scoring.finished(results, count):
        names = (
            " and ".join(r.spec.name for r in best_ones)
            if len(best_ones) < 3
            else f"{len(best_ones)} tie"
        )
        caption = (
            f"Lowest error on these data: {names}. Choose another data set, and see who leads."
        )
        wrong = round(best.error * len(sample.y))
        formula = (
            rf"{best.spec.tex}\text{{: }} {formula} = {wrong}/{len(sample.y)}"
            rf" = {100 * best.error:.1f}\%"
        )
    return replace(
        scoring.leader_scene(sample, results, best, count),
        main=_with_plane_note(sample, _gallery(sample, results, drawn), specs),
        side=_bars(results),
        formula=formula,
        caption=caption,
        details=lambda: [scoring.fold_table(results, count)],
    )

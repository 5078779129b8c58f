"""Every classifier's regions as a small map, beside the data and the truth."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.types import Floats
from explorer.core.incremental import incremental_map, when_ready
from explorer.core.many_features import Verdicts, mistake_marks, plane_name, verdicts
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.charts import named_bars, round_up
from explorer.figures.figure import Axis, Figure, Spot, Trace
from explorer.figures.marks import area, boxes, class_dots, dots, joined, line, words, xy
from explorer.figures.palette import ACCENT, CLEAR, INK, MUTED, class_color, pale
from explorer.figures.plane import regions, sample_points
from explorer.figures.text import percent
from explorer.topics.compare import contest
from explorer.topics.compare.contest import Record
from explorer.topics.compare.entries import entry_of
from explorer.topics.compare.export import script
from explorer.topics.compare.setup import FOLDS, SOURCE, Contender, contenders
from explorer.wording import shorten_all

COLUMNS = 3
WIDTH, HEIGHT = 0.96, 0.8  # of a map, in a cell of 1 by 1; its name stands above it
MAX_POINTS = 300


class Tile(NamedTuple):
    """A cell of the gallery, counted in reading order."""

    position: int

    @property
    def corner(self) -> Floats:
        row, column = divmod(self.position, COLUMNS)
        return np.array([column, -1.0 - row])

    def placed(self, sample: Sample, trace: Trace) -> Floats:
        shares = (
            np.column_stack([trace["x"], trace["y"]]) - sample.frame.corner
        ) / sample.frame.size
        return np.asarray(self.corner + shares * (WIDTH, HEIGHT))


def _regions(sample: Sample, contender: Contender) -> list[Trace]:
    return entry_of(sample, contender).regions(sample.frame.grid(64, 48))


def _gallery(sample: Sample, records: list[Record], drawn: dict[Tile, list[Trace]]) -> Figure:
    """All the maps share one trace for each class, and one for their boundaries."""
    names = ["The data", *(record.contender.name for record in records)]
    if sample.class_truth:
        grid = sample.frame.grid(64, 48)
        truth = regions(grid, sample.class_truth.log_joint(*grid), sample.offered)
        drawn, names = drawn | {Tile(len(names)): truth}, [*names, "Best possible"]

    def layer(index: int) -> tuple[Floats, Floats]:
        return joined(tile.placed(sample, traces[index]) for tile, traces in drawn.items())

    left, bottom = np.transpose([Tile(k).corner for k in range(len(names))])
    won = [1 + records.index(record) for record in contest.winners(records)]
    some = sample.keeping(slice(MAX_POINTS))
    points = [
        class_dots(Tile(0).placed(sample, trace), k, size=6, name=trace["name"])
        for k, trace in zip(sample.offered, sample_points(some), strict=True)
    ]
    frames = boxes(left, left + WIDTH, bottom, bottom + HEIGHT, CLEAR)
    lit = boxes(left[won], left[won] + WIDTH, bottom[won], bottom[won] + HEIGHT, CLEAR)
    traces = [
        *(area(*layer(i), pale(class_color(k), 0.3)) for i, k in enumerate(sample.offered)),
        line(*layer(-1), INK, width=2),
        line(frames["x"], frames["y"], pale(MUTED, 0.6), width=1),
        line(lit["x"], lit["y"], ACCENT, width=3.5),
        *points,
        words(left + WIDTH / 2, bottom + HEIGHT + 0.085, names, size=14),
    ]
    spots = [
        Spot.box(record.contender.key, x, x + WIDTH, y, y + HEIGHT)
        for record, x, y in zip(records, left[1:], bottom[1:], strict=False)
    ]
    x, y = Axis("", -0.02, COLUMNS - 0.02, hidden=True), Axis("", -3.02, 0, hidden=True)
    return Figure(x, y, traces, spots=spots)


def _verdicts(sample: Sample, contender: Contender) -> Verdicts:
    return verdicts(sample, entry_of(sample, contender).predict)


def _told(sample: Sample, gallery: Figure, everyone: list[Contender]) -> Figure:
    """With more features than the maps show: each model's mistakes, and what the maps are."""
    if not (sample.is_wide and sample.plane):
        return gallery
    known = incremental_map(_verdicts, everyone, sample, at_least=1)
    wrong = [
        Tile(position).placed(sample, dots(*xy(sample.points[own.wrong])))
        for position, own in enumerate(known, 1)
    ]
    fewest, most = (bound(own.shown_truly for own in known) for bound in (min, max))
    axes = " and ".join(shorten_all(tuple(axis.name for axis in sample.axes), 24))
    return replace(
        gallery,
        traces=[*gallery.traces, mistake_marks(np.vstack(wrong), 5)],
        note=f"Axes: {axes}. {plane_name(sample)} {fewest:,} to {most:,} of the "
        f"{len(sample.y):,} points lie in the colour that each model gives them.",
    )


def _bars(records: list[Record]) -> Figure:
    errors = np.nan_to_num([record.error for record in records])
    top = 1.3 * round_up(errors.max(initial=0.05))
    figure = named_bars(
        [record.contender.name for record in records],
        [record.error for record in records],
        Axis("Cross-validated error", 0, top, percent=True),
        kind="Classifier",
        texts=[percent(record.error) for record in records],
        colors=contest.tints(records, contest.winners(records)),
    )
    return replace(figure, spots=contest.row_spots(records, 0, top))


def maps(settings: Settings) -> Scene:
    sample, count = SOURCE.sample(settings), settings[FOLDS]
    contest.folds_of(sample, count)
    drawn = {
        Tile(position): traces
        for position, contender in enumerate(contenders(settings), 1)
        if (traces := when_ready(_regions, sample, contender, at_once=contest.is_small(sample)))
    }
    records = [contest.record_of(sample, contender, count) for contender in contenders(settings)]
    best, won = contest.ranked(records)[0], contest.winners(records)
    caption = "Each classifier has shapes that it draws easily, and shapes that it cannot draw."
    formula = r"\text{error} = \text{mistakes on held-out folds}/N"
    if contest.finished(records, count):
        names = " and ".join(r.contender.name for r in won) if len(won) < 3 else f"{len(won)} tie"
        caption = f"Lowest error on these data: {names}. Choose another set, and see who leads."
        wrong = round(best.error * len(sample.y))
        formula = (
            rf"\text{{{best.contender.name}: }} {formula} = {wrong}/{len(sample.y)}"
            rf" = {100 * best.error:.1f}\%"
        )
    notes = (contest.basis(sample, count), contest.caveats(records))
    return Scene(
        _told(sample, _gallery(sample, records, drawn), [r.contender for r in records]),
        _bars(records),
        contest.error_stats(sample, best, "Lowest error"),
        formula,
        caption,
        basis=" ".join(filter(None, notes)),
        details=lambda: [contest.fold_sheet(records, count)],
        predict=lambda X: entry_of(sample, best.contender).predict(X),
        script=script(sample, best.contender, count),
    )

"""Each error with its spread over the folds, and its distance from the best possible."""

import math
from dataclasses import replace

import numpy as np

from explorer.core.incremental import when_ready
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.charts import named_bars, round_up, row_axis
from explorer.figures.figure import SHARE, Axis, Figure
from explorer.figures.marks import boxes, dots, segments, truth_line, words
from explorer.figures.palette import INK, TEST, pale
from explorer.figures.text import percent
from explorer.topics.compare import contest
from explorer.topics.compare.contest import Record
from explorer.topics.compare.entries import entry_of
from explorer.topics.compare.export import script
from explorer.topics.compare.setup import FOLDS, SOURCE, Contender, contenders


def _spreads(records: list[Record], best: float | None) -> Figure:
    rows = -np.arange(len(records), dtype=np.float64)
    means, sds = np.array([(r.error, np.nan_to_num(r.spread)) for r in records]).T
    folds = np.concatenate([record.errors for record in records])
    # Each fold has a level of its own within the row, so that equal errors stay apart.
    levels = [
        row + np.linspace(0.24, -0.24, len(r.errors)) for row, r in zip(rows, records, strict=True)
    ]
    top = round_up(max(folds.max(initial=0.05), np.nan_to_num(means + sds).max(), best or 0))
    y = row_axis([record.contender.name for record in records])
    traces = [
        boxes(
            (means - sds).clip(0),
            means + sds,
            rows - 0.32,
            rows + 0.32,
            pale(TEST, 0.22),
            name="± spread",
        ),
        *([] if best is None else [truth_line([best, best], [y.low, y.high], "Best possible")]),
        segments(means, rows - 0.38, means, rows + 0.38, TEST, width=4, name="All folds"),
        dots(folds, np.concatenate(levels), INK, size=7, name="One fold"),
        words(
            np.full(len(rows), 1.18 * top), rows, list(map(percent, means)), position="middle left"
        ),
    ]
    x = Axis("Cross-validated error", -0.02 * top, 1.18 * top, percent=True)
    return Figure(x, y, traces, spots=contest.row_spots(records, x.low, x.high))


def _test_error(sample: Sample, contender: Contender) -> float:
    return float(np.mean(entry_of(sample, contender).predict(sample.X_test) != sample.y_test))


def _tested(sample: Sample, records: list[Record]) -> list[float]:
    if not len(sample.y_test):
        return [math.nan] * len(records)
    errors = (when_ready(_test_error, sample, record.contender) for record in records)
    return [math.nan if error is None else error for error in errors]


def _distances(sample: Sample, records: list[Record], tested: list[float]) -> Figure:
    """From the best possible if it is known, else from zero or, untested, from the leader."""
    values, title = np.array(tested), f"Error on {len(sample.y_test):,} held-out rows"
    if sample.best_error is not None:
        values, title = values - sample.best_error, "Fresh-point error above best possible"
    elif not len(sample.y_test):
        errors = np.array([record.error for record in records])
        values, title = errors - contest.ranked(records)[0].error, "Error above the lowest"
    lengths = np.nan_to_num(values)
    x = Axis(title, min(lengths.min(), 0), 1.3 * round_up(max(lengths.max(), 0.02)), percent=True)
    lowest = np.nan_to_num(values, nan=2).min()
    lit = [record for record, value in zip(records, values, strict=True) if value == lowest]
    figure = named_bars(
        [record.contender.name for record in records],
        values,
        x,
        kind="Classifier",
        texts=list(map(percent, values)),
        colors=contest.tints(records, lit),
    )
    return replace(figure, spots=contest.row_spots(records, x.low, x.high))


def _lead(best: Record, close: list[Record]) -> str:
    """`close` are those whose spread, or the leader's, covers the gap between them."""
    if not close:
        return f"{best.contender.name} leads all the others by more than the spread."
    names = " and ".join(record.contender.name for record in close)
    whom = names if len(close) <= 2 else f"{len(close)} of the other six"
    return f"The lead over {whom} is within the spread of the folds, and may be luck."


def ranking(settings: Settings) -> Scene:
    sample, count = SOURCE.sample(settings), settings[FOLDS]
    records = [
        contest.record_of(sample, contender, count, at_least=int(contest.is_small(sample)))
        for contender in contenders(settings)
    ]
    tested = _tested(sample, records)
    best, *others = contest.ranked(records)
    formula = r"\text{spread} = \text{standard deviation of the folds' errors}"
    caption = (
        "The same classifier scores differently on each fold. A lead must stand out from that."
    )
    if contest.finished(records, count):
        close = [r for r in others if r.error - best.error <= max(best.spread, r.spread)]
        caption = _lead(best, close)
        shown = [best, *close, *(r for r in others if r not in close)][:3]
        formula = r"\qquad ".join(
            rf"\text{{{r.contender.name}: }} {100 * r.error:.1f}\%\ ±\ {100 * r.spread:.1f}\%"
            for r in shown
        )
    curve = contest.fold_sheet(records, count)
    if len(sample.y_test):
        curve = replace(curve, columns={**curve.columns, f"Test error ({SHARE})": tested})
    return Scene(
        _spreads(records, sample.best_error),
        _distances(sample, records, tested),
        contest.error_stats(sample, best, "Lowest error"),
        formula,
        caption,
        basis=f"{contest.basis(sample, count)} {contest.caveats(records)}".strip(),
        details=lambda: [curve],
        curve=lambda: curve,
        predict=lambda X: entry_of(sample, best.contender).predict(X),
        script=script(sample, best.contender, count),
    )

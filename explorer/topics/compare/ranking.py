"""Each error with its SD over the folds, and its distance from the Bayes error."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.core.incremental import when_ready
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.user_errors import ModelError
from explorer.data.sample import Sample
from explorer.figures.charts import round_up, row_axis
from explorer.figures.figure import SHARE, Axis, Figure
from explorer.figures.marks import boxes, dots, segments, text_labels, truth_line
from explorer.figures.palette import INK, TEST, pale
from explorer.figures.text import percent
from explorer.topics.compare import scoring
from explorer.topics.compare.classifiers import fitted
from explorer.topics.compare.scoring import CVResult
from explorer.topics.compare.setup import FOLDS, SOURCE, ClassifierSpec, specs_of


def _fold_chart(results: list[CVResult], best: float | None) -> Figure:
    rows = -np.arange(len(results), dtype=np.float64)
    means, sds = np.array([(r.error, np.nan_to_num(r.sd)) for r in results]).T
    folds = np.concatenate([result.errors for result in results])
    # Each fold has a level of its own within the row, so that equal errors stay apart.
    levels = [
        row + np.linspace(0.24, -0.24, len(r.errors)) for row, r in zip(rows, results, strict=True)
    ]
    top = round_up(max(folds.max(initial=0.05), np.nan_to_num(means + sds).max(), best or 0))
    y = row_axis([result.spec.name for result in results])
    traces = [
        boxes(
            (means - sds).clip(0),
            means + sds,
            rows - 0.32,
            rows + 0.32,
            pale(TEST, 0.22),
            name="± 1 SD",
        ),
        *([] if best is None else [truth_line([best, best], [y.low, y.high], "Bayes error")]),
        segments(means, rows - 0.38, means, rows + 0.38, TEST, width=4, name="CV error"),
        dots(folds, np.concatenate(levels), INK, size=7, name="One fold"),
        text_labels(
            np.full(len(rows), 1.18 * top), rows, list(map(percent, means)), position="middle left"
        ),
    ]
    x = Axis("Cross-validated error", -0.02 * top, 1.18 * top, percent=True)
    return scoring.with_row_spots(Figure(x, y, traces), results)


def _test_error(sample: Sample, spec: ClassifierSpec) -> float:
    with suppress(ModelError):
        return float(np.mean(fitted(sample, spec).predict(sample.X_test) != sample.y_test))
    return math.nan


def _test_errors(sample: Sample, results: list[CVResult]) -> list[float]:
    if not len(sample.y_test):
        return [math.nan] * len(results)
    errors = (when_ready(_test_error, sample, result.spec) for result in results)
    return [math.nan if error is None else error for error in errors]


def _distances(sample: Sample, results: list[CVResult], tested: list[float]) -> Figure:
    """From the Bayes error if it is known, else from zero or, untested, from the leader."""
    values, title = np.array(tested), f"Test error, on {len(sample.y_test):,} rows"
    if sample.best_error is not None:
        values, title = values - sample.best_error, "Test error above the Bayes error"
    elif not len(sample.y_test):
        errors = np.array([result.error for result in results])
        values, title = errors - scoring.ranked(results)[0].error, "CV error above the lowest"
    lengths = np.nan_to_num(values)
    x = Axis(title, min(lengths.min(), 0), 1.3 * round_up(max(lengths.max(), 0.02)), percent=True)
    lowest = np.nan_to_num(values, nan=2).min()
    highlighted = [result for result, value in zip(results, values, strict=True) if value == lowest]
    bars = scoring.classifier_bars(results, values.tolist(), x, highlighted)
    return scoring.with_row_spots(bars, results)


def _lead_caption(best: CVResult, close: list[CVResult], others: int) -> str:
    """`close` are those whose SD, or the leader's, covers the gap between them."""
    if not close:
        return f"{best.spec.name} leads all the others by more than the SD across folds."
    names = " and ".join(result.spec.name for result in close)
    whom = names if len(close) <= 2 else f"{len(close)} of the other {others}"
    return f"The lead over {whom} is within the SD across folds, and may be luck."


def ranking(settings: Settings) -> Scene:
    sample, count = SOURCE.sample(settings), settings[FOLDS]
    results = [
        scoring.result_of(sample, spec, count, at_least=int(scoring.is_small(sample)))
        for spec in specs_of(settings)
    ]
    tested = _test_errors(sample, results)
    best, *others = (result for result in scoring.ranked(results) if not result.failure)
    formula = r"\text{SD} = \text{standard deviation of the folds' errors}"
    caption = (
        "The same classifier scores differently on each fold. A lead must stand out from that."
    )
    if scoring.finished(results, count):
        close = [r for r in others if r.error - best.error <= max(best.sd, r.sd)]
        caption = _lead_caption(best, close, len(others))
        shown = [best, *close, *(r for r in others if r not in close)][:3]
        formula = r"\qquad ".join(
            rf"{r.spec.tex}\text{{: }} {100 * r.error:.1f}\%\ ±\ {100 * r.sd:.1f}\%" for r in shown
        )
    curve = scoring.fold_table(results, count)
    if len(sample.y_test):
        curve = replace(curve, columns={**curve.columns, f"Test error ({SHARE})": tested})
    return replace(
        scoring.leader_scene(sample, results, best, count),
        main=_fold_chart(results, sample.best_error),
        side=_distances(sample, results, tested),
        formula=formula,
        caption=caption,
        details=lambda: [curve],
        curve=lambda: curve,
    )

"""Cross-validation of every classifier on the same folds, a fit at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Floats, Ints, Labels
from explorer.core.measures import best_possible, require_two_classes
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.user_errors import ModelError
from explorer.core.validation import FoldResults, Folds
from explorer.data.sample import Sample
from explorer.figures.charts import named_bars
from explorer.figures.figure import SHARE, Axis, Figure, Spot
from explorer.figures.palette import ACCENT, MUTED, TEST
from explorer.figures.text import number, percent
from explorer.topics.compare.classifiers import fit_warning, fitted
from explorer.topics.compare.export import script
from explorer.topics.compare.setup import ClassifierSpec

SMALL = 2000  # points × features × classes, up to which one fit of each comes at once
ERROR_CODE = "np.mean(guess != y)"


@dataclass(frozen=True, eq=False)
class CVResult:
    """One classifier's answers on the folds done so far, each from a fit that never saw it."""

    spec: ClassifierSpec
    rows: Ints
    predicted: Labels
    scores: Floats
    errors: Floats  # on each fold
    error: float  # over all those rows
    warning: str
    failure: str = ""  # of a user's model, which then has no results

    @property
    def sd(self) -> float:
        """The standard deviation from fold to fold."""
        return float(self.errors.std(ddof=1)) if len(self.errors) > 1 else math.nan


def folds_of(sample: Sample, count: int) -> Folds:
    require_two_classes(sample)
    if np.count_nonzero(np.bincount(sample.y) >= 2) < 2 or sample.distinct < count:
        raise CannotFit(
            f"{count} folds need {count} points, with at least two in each of two classes. "
            "Add points, or use fewer folds."
        )
    return Folds(sample, count)


def is_small(sample: Sample) -> bool:
    return sample.X.size * len(sample.classes) <= SMALL


def _fold(split: Sample, spec: ClassifierSpec) -> tuple[Labels, Floats, str]:
    adapter, X = fitted(split, spec), split.X_test
    return adapter.predict(X), adapter.padded_scores(X), fit_warning(adapter.model)


def result_of(sample: Sample, spec: ClassifierSpec, count: int, *, at_least: int = 0) -> CVResult:
    splits, failure = folds_of(sample, count), ""
    try:
        results = splits.map(_fold, spec, at_least=at_least)
    except ModelError as reason:
        results, failure = FoldResults(splits, []), str(reason)
    done, rows, folds = results.values, results.rows, results.folds.assignment
    predicted = np.concatenate([sample.y[:0], *(fold[0] for fold in done)])
    scores = np.vstack([np.empty((0, len(sample.classes))), *(fold[1] for fold in done)])
    wrong = predicted != sample.y[rows]
    errors = np.bincount(folds[rows], wrong) / np.bincount(folds[rows])
    warning = next((fold[2] for fold in done if fold[2]), "")
    error = float(wrong.mean()) if done else math.nan
    return CVResult(spec, rows, predicted, scores, errors, error, warning, failure)


def ranked(results: Sequence[CVResult]) -> list[CVResult]:
    """The lowest error first, and those not yet tried last."""
    return sorted(results, key=lambda result: np.nan_to_num(result.error, nan=2))


def finished(results: Sequence[CVResult], count: int) -> bool:
    return all(len(result.errors) == count or result.failure for result in results)


def lowest_errors(results: Sequence[CVResult]) -> list[CVResult]:
    lowest = ranked(results)[0].error
    return [result for result in results if result.error == lowest]


def classifier_bars(
    results: Sequence[CVResult],
    values: Sequence[float],
    axis: Axis,
    highlighted: Sequence[CVResult],
) -> Figure:
    names = [result.spec.name for result in results]
    texts = [percent(value) if axis.percent else number(value) for value in values]
    colors = [ACCENT if result in highlighted else MUTED for result in results]
    return named_bars(names, values, axis, kind="Classifier", texts=texts, colors=colors)


def with_row_spots(figure: Figure, results: Sequence[CVResult]) -> Figure:
    """Pointing at a classifier's row lights it on both plots."""
    x = figure.x
    spots = [Spot.box(r.spec.key, x.low, x.high, -k - 0.5, 0.5 - k) for k, r in enumerate(results)]
    return replace(figure, spots=spots)


def error_stats(sample: Sample, result: CVResult, label: str) -> list[Stat]:
    return [
        Stat("cv_error", label, result.error, percent, code=ERROR_CODE, color=TEST),
        Stat("error_sd", "SD across folds", result.sd, percent, code="np.std(errors, ddof=1)"),
        *best_possible(sample),
    ]


def basis(sample: Sample, count: int) -> str:
    points, features = len(sample.y), len(sample.features)
    return f"CV is {count}-fold cross-validation, on {points:,} points with {features} features."


def caveats(results: Sequence[CVResult]) -> str:
    by_warning: dict[str, list[str]] = {}
    for result in results:
        if result.warning:
            by_warning.setdefault(result.warning, []).append(result.spec.name)
    return " ".join(f"{' and '.join(names)}: {warning}." for warning, names in by_warning.items())


def failures(results: Sequence[CVResult]) -> str:
    return " ".join(f"{r.spec.name}: {r.failure}" for r in results if r.failure)


def fold_table(results: Sequence[CVResult], count: int) -> DetailTable:
    errors = [np.r_[r.errors, np.full(count - len(r.errors), np.nan)] for r in results]
    return DetailTable(
        "Cross-validated error",
        {
            "Classifier": [result.spec.name for result in results],
            f"Error ({SHARE})": [result.error for result in results],
            "SD across folds": [result.sd for result in results],
            **{f"Fold {k + 1}": column for k, column in enumerate(np.transpose(errors))},
        },
    )


def leader_scene(sample: Sample, results: Sequence[CVResult], best: CVResult, count: int) -> Scene:
    """What the views of all the classifiers have in common. Each adds its plots and its text."""
    return Scene(
        None,
        numbers=error_stats(sample, best, "Lowest CV error"),
        warning=failures(results),
        basis=f"{basis(sample, count)} {caveats(results)}".strip(),
        predict=lambda X: fitted(sample, best.spec).predict(X),
        script=script(sample, best.spec, count),
    )

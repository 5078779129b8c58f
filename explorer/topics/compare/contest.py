"""Cross-validation of every classifier on the same folds, a fit at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Floats, Ints, Labels
from explorer.core.measures import best_possible, require_two_classes
from explorer.core.scene import DetailTable, Stat
from explorer.core.validation import Folds
from explorer.data.sample import Sample
from explorer.figures.figure import SHARE, Spot
from explorer.figures.palette import ACCENT, MUTED, TEST
from explorer.figures.text import percent
from explorer.topics.compare.entries import entry_of, fit_warning
from explorer.topics.compare.setup import Contender

SMALL = 2000  # points × features × classes, up to which one fit of each comes at once
ERROR_CODE = "np.mean(guess != y)"


@dataclass(frozen=True, eq=False)
class Record:
    """One classifier's answers on the folds done so far, each from a fit that never saw it."""

    contender: Contender
    rows: Ints
    guess: Labels
    scores: Floats
    errors: Floats  # on each fold
    error: float  # over all those rows
    trouble: str

    @property
    def spread(self) -> float:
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


def _fold(split: Sample, contender: Contender) -> tuple[Labels, Floats, str]:
    entry, X = entry_of(split, contender), split.X_test
    return entry.predict(X), entry.padded_scores(X), fit_warning(entry.model)


def record_of(sample: Sample, contender: Contender, count: int, *, at_least: int = 0) -> Record:
    results = folds_of(sample, count).map(_fold, contender, at_least=at_least)
    done, rows, folds = results.values, results.rows, results.folds.assignment
    guess = np.concatenate([sample.y[:0], *(fold[0] for fold in done)])
    scores = np.vstack([np.empty((0, len(sample.classes))), *(fold[1] for fold in done)])
    wrong = guess != sample.y[rows]
    errors = np.bincount(folds[rows], wrong) / np.bincount(folds[rows])
    trouble = next((fold[2] for fold in done if fold[2]), "")
    error = float(wrong.mean()) if done else math.nan
    return Record(contender, rows, guess, scores, errors, error, trouble)


def ranked(records: Sequence[Record]) -> list[Record]:
    """The lowest error first, and those not yet tried last."""
    return sorted(records, key=lambda record: np.nan_to_num(record.error, nan=2))


def finished(records: Sequence[Record], count: int) -> bool:
    return all(len(record.errors) == count for record in records)


def winners(records: Sequence[Record]) -> list[Record]:
    lowest = ranked(records)[0].error
    return [record for record in records if record.error == lowest]


def tints(records: Sequence[Record], lit: Sequence[Record]) -> list[str]:
    return [ACCENT if record in lit else MUTED for record in records]


def row_spots(records: Sequence[Record], left: float, right: float) -> list[Spot]:
    return [
        Spot.box(r.contender.key, left, right, -k - 0.5, 0.5 - k) for k, r in enumerate(records)
    ]


def error_stats(sample: Sample, record: Record, label: str) -> list[Stat]:
    return [
        Stat("cv_error", label, record.error, percent, code=ERROR_CODE, color=TEST),
        Stat("error_sd", "Spread", record.spread, percent, code="np.std(errors, ddof=1)"),
        *best_possible(sample),
    ]


def basis(sample: Sample, count: int) -> str:
    return f"{len(sample.y):,} training points in {count} folds, {len(sample.features)} features."


def caveats(records: Sequence[Record]) -> str:
    troubled: dict[str, list[str]] = {}
    for record in records:
        if record.trouble:
            troubled.setdefault(record.trouble, []).append(record.contender.name)
    return " ".join(f"{' and '.join(names)}: {trouble}." for trouble, names in troubled.items())


def fold_sheet(records: Sequence[Record], count: int) -> DetailTable:
    errors = [np.r_[r.errors, np.full(count - len(r.errors), np.nan)] for r in records]
    return DetailTable(
        "Cross-validated error",
        {
            "Classifier": [record.contender.name for record in records],
            f"Error ({SHARE})": [record.error for record in records],
            "SD across folds": [record.spread for record in records],
            **{f"Fold {k + 1}": column for k, column in enumerate(np.transpose(errors))},
        },
    )

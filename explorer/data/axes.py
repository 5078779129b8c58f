"""The columns of a table that make the most telling axes."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations

import numpy as np

from algorithms.bayes.gaussian_bayes import fit_gaussian_bayes
from algorithms.checks import CannotFit
from algorithms.types import Floats
from explorer.cache import cached
from explorer.data.sample import Sample
from explorer.data.splits import RowOptions, cached_table_sample
from explorer.data.tables import MAX_CLASSES, Table

SHORTLIST = 30
# Relative to the axes that explain most. On two axes of many values no point hides another, so
# those may explain less.
MIN_EXPLAINED = 0.7
MIN_EXPLAINED_IF_SPREAD = 0.5


def numbers_first(table: Table, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(names, key=lambda name: name not in table.numeric))


def many_valued_first(table: Table, names: Sequence[str]) -> list[str]:
    """An axis of few values would put the points in stripes."""
    return sorted(names, key=lambda name: -min(table.columns[name].distinct, MAX_CLASSES + 1))


@cached
def best_first(table: Table, names: tuple[str, ...], rows: RowOptions) -> tuple[str, ...]:
    """The axes that show the target best, and then the other columns."""
    # A page may fit a curve to x alone, and with no rows held out the choice would leak.
    if len(names) > 1 + rows.classify and (rows.classify or rows.hold_out):
        with suppress(CannotFit):
            best = [names[j] for j in _best_axes(cached_table_sample(table, names, rows))]
            return (*best, *(name for name in names if name not in best))
    return numbers_first(table, names)


def _standardized(values: Floats, *, is_category: bool) -> Floats:
    """As one column, or as an indicator for each value."""
    columns = (values[:, None] == np.unique(values) if is_category else values[:, None]) * 1.0
    centred = columns - columns.mean(axis=0)
    return np.asarray(centred / np.where(np.ptp(columns, axis=0) > 0, centred.std(axis=0), np.inf))


def _best_axes(sample: Sample) -> Sequence[int]:
    """The features from which a linear fit explains most of the target, on the training rows.

    Numbers of many values come before those of few, and those before categories. Among the best
    such pairs, the one on which Gaussian classes overlap least is taken. For classes, axes that
    explain far less than others are passed over; a curve needs many values of x in any case.
    """
    features = list(zip(sample.features, sample.rows.T, strict=True))
    blocks = [_standardized(values, is_category=bool(f.levels)) for f, values in features]
    Z, T = np.hstack(blocks), _standardized(sample.y, is_category=bool(sample.classes))
    ZZ, ZT = Z.T @ Z / len(Z), Z.T @ T / len(Z)
    own = np.split(np.arange(Z.shape[1]), np.cumsum([block.shape[1] for block in blocks]))
    continuity = [0 if f.levels else 1 + (len(np.unique(v)) > MAX_CLASSES) for f, v in features]

    @cache
    def score(axes: tuple[int, ...]) -> tuple[int, float]:
        used = np.concatenate([own[j] for j in axes])
        weights = np.linalg.lstsq(ZZ[used][:, used], ZT[used], rcond=1e-8)[0]
        return sum(continuity[j] for j in axes), round(float(np.sum(weights * ZT[used])), 9)

    def least_share(axes: tuple[int, ...]) -> float:
        return MIN_EXPLAINED_IF_SPREAD if score(axes)[0] == 4 else MIN_EXPLAINED

    def mistakes(axes: Sequence[int]) -> int:
        X = sample.rows[:, axes]
        return int(np.sum(fit_gaussian_bayes(X, sample.y).predict(X) != sample.y))

    ranked = sorted(combinations(range(len(features)), sample.plotted), key=score, reverse=True)
    # A column of noise explains about 1/N of each target column.
    luck = {axes: 4 * T.shape[1] * sum(len(own[j]) for j in axes) / len(Z) for axes in ranked}
    most = max(score(axes)[1] - luck[axes] for axes in ranked)
    if sample.classes:
        ranked = [axes for axes in ranked if score(axes)[1] >= least_share(axes) * most]
    best = ranked[0]
    if sample.classes and score(best)[0] == 4:
        best = min((axes for axes in ranked[:SHORTLIST] if score(axes)[0] == 4), key=mistakes)
    return sorted(best, key=lambda j: score((j,)), reverse=True)

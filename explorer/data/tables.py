"""A table, built in or uploaded, and the sample that a choice of its columns gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from algorithms.checks import CannotFit
from algorithms.types import Floats, Ints
from explorer.data.frame import Frame
from explorer.data.generated import MOST_POINTS, TEST_POINTS
from explorer.data.sample import Feature, Sample
from explorer.wording import counted, listed

MOST_CLASSES = 12
MOST_LEVELS = 30
MOST_FEATURES = 50
TEST_SHARE = 0.3
FILE_PREFIX = "file:"  # `data=file:Heart.csv` in a link


class Column(NamedTuple):
    feature: Feature
    values: Floats  # numbers or codes, with NaN in the gaps
    distinct: int


def _column(name: str, cells: "pd.Series[Any]") -> Column:
    if pd.api.types.is_datetime64_any_dtype(cells):
        days = (pd.to_datetime(cells, utc=True) - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
        years = 1970 + days.to_numpy(dtype=np.float64, na_value=np.nan) / 365.2425
        return Column(Feature(f"{name} (year)"), years, cells.nunique())
    if pd.api.types.is_numeric_dtype(cells) and not pd.api.types.is_bool_dtype(cells):
        numbers = cells.to_numpy(dtype=np.float64, na_value=np.nan)
        return Column(
            Feature(name), np.where(np.isfinite(numbers), numbers, np.nan), cells.nunique()
        )
    codes, levels = pd.factorize(cells.astype("string"), sort=True)
    return Column(Feature(name, tuple(levels)), np.where(codes < 0, np.nan, codes), len(levels))


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: pd.DataFrame
    credit: str = ""
    titles: Mapping[str, str] = field(default_factory=dict)  # names with units, for the axes
    for_classes: tuple[str, ...] = ()  # the default target, x and y
    for_curves: tuple[str, ...] = ()  # the default target and x

    @cached_property
    def columns(self) -> dict[str, Column]:
        """Those that a model can use: numbers, dates, and categories with few enough values."""
        columns = {
            str(name): _column(self.titles.get(str(name), str(name)), cells)
            for name, cells in self.frame.items()
        }
        return {
            name: column
            for name, column in columns.items()
            if column.distinct and len(column.feature.levels) <= MOST_LEVELS
        }

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        return tuple(name for name, column in self.columns.items() if not column.feature.levels)

    @cached_property
    def class_targets(self) -> tuple[str, ...]:
        return tuple(
            name
            for name, column in self.columns.items()
            if column.distinct > 1 and len(column.feature.levels) <= MOST_CLASSES
        )

    def telling_first(self, names: Sequence[str], target: str, cut: float | None) -> list[str]:
        """The features, with the best axes first: numbers that follow the target."""
        column = self.columns[target]
        groups = self.labels(target, cut)[1] if target in self.class_targets else column.values

        def explained(name: str) -> float:
            values = pd.Series(self.columns[name].values)
            if name not in self.numeric or self.columns[name].distinct < 2:
                return -1.0
            share = values.groupby(groups).transform("mean").var() / values.var()
            return float(np.nan_to_num(share)) + (self.columns[name].distinct > MOST_CLASSES)

        return sorted(names, key=explained, reverse=True)

    def labels(self, target: str, cut: float | None) -> tuple[tuple[str, ...], Floats]:
        """The classes and each row's code. A number of many values is cut, by default in half."""
        feature, values, distinct = self.columns[target]
        if feature.levels:
            return feature.levels, values
        if cut is None and distinct <= MOST_CLASSES:
            known = np.unique(values[~np.isnan(values)])
            names, codes = tuple(f"{value:.12g}" for value in known), np.searchsorted(known, values)
        else:
            cut = float(np.nanmedian(values)) if cut is None else cut
            names, codes = (f"≤ {cut:.12g}", f"> {cut:.12g}"), (values > cut).astype(np.intp)
        return names, np.where(np.isnan(values), np.nan, codes)


def _shuffled(strata: Ints, seed: int) -> Ints:
    """A random order of which every beginning has the strata in proportion, and each early."""
    order = np.random.RandomState(seed).permutation(len(strata))
    share = np.empty(len(order))
    for stratum in np.unique(strata):
        members = np.flatnonzero(strata[order] == stratum)
        share[members] = np.arange(len(members)) / len(members)
    return order[np.argsort(share, kind="stable")]


def table_sample(
    table: Table, names: Sequence[str], target: str, seed: int, *, classify: bool, cut: float | None
) -> Sample:
    """Training and test rows. `names` are the features, the plotted ones first."""
    features = tuple(table.columns[name].feature for name in names)
    aim = table.columns[target]
    classes, y = table.labels(target, cut) if classify else ((), aim.values)
    cells = np.column_stack([*(table.columns[name].values for name in names), y])
    gaps = np.isnan(cells)
    cells = cells[~gaps.any(axis=1)]
    holed = [name for name, holes in zip([*names, target], gaps.T, strict=True) if holes.any()]
    named = listed(holed, len(holed), 3)
    if not len(cells):
        raise CannotFit(f"Every row has a gap in one of {named}. Use fewer columns.")

    notes = []
    if holed:
        left_out = counted(len(gaps) - len(cells), "row")
        notes.append(f"{left_out} left out for a gap in {named}.")
    strata = cells[:, -1].astype(np.intp) if classify else np.zeros(len(cells), np.intp)
    order = _shuffled(strata, seed)
    n = min(len(order) - int(TEST_SHARE * len(order)), MOST_POINTS)
    train, test = np.sort(order[:n]), np.sort(order[n : n + TEST_POINTS])
    if n + len(test) < len(order):
        kind = "seeded, stratified" if classify else "seeded"
        notes.append(f"A {kind} sample of {n + len(test):,} of the {len(order):,} rows.")

    rows, targets = cells[:, :-1], strata if classify else cells[:, -1]
    plotted = 2 if classify else 1
    held = [
        float(np.bincount(values.astype(np.intp)).argmax() if feature.levels else np.median(values))
        for feature, values in zip(features[plotted:], rows[train, plotted:].T, strict=True)
    ]
    if any(feature.levels for feature in features[:plotted]):
        notes.append("A category on an axis is numbered in alphabetical order.")

    used = np.concatenate([train, test])
    shown = cells[used][:, [0, 1 if classify else -1]]
    return Sample(
        rows=rows[train],
        y=targets[train],
        test_rows=rows[test],
        y_test=targets[test],
        features=features,
        target=aim.feature.name,
        frame=Frame.around(shown),
        ids=np.arange(n),
        test_kind="held-out rows",
        classes=classes,
        offered=tuple(range(len(classes))),
        held=tuple(held),
        notes=tuple(notes),
    )

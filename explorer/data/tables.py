"""A table, built in or uploaded: its columns as numbers, and the classes that one of them gives."""

import weakref
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from algorithms.types import Floats
from explorer.cache import CACHE, Owner
from explorer.data.feature import Feature

MAX_CLASSES = 12
MAX_LEVELS = 30
MAX_FEATURES = 50
MAX_INPUTS = 150  # of a model, counting a category's indicators
FILE_PREFIX = "file:"  # `data=file:Heart.csv` in a link


class Column(NamedTuple):
    feature: Feature
    values: Floats  # numbers or codes, with NaN in the gaps
    distinct: int
    is_date: bool = False

    @staticmethod
    def of_numbers(name: str, values: Floats) -> "Column":
        numbers = np.where(np.isfinite(values), values, np.nan)
        return Column(Feature(name), numbers, len(np.unique(numbers[~np.isnan(numbers)])))

    @staticmethod
    def of_labels(name: str, labels: Sequence[str]) -> "Column":
        """An empty label is a gap."""
        levels = tuple(sorted(set(labels) - {""}))
        codes = np.array([levels.index(label) if label else np.nan for label in labels], float)
        return Column(Feature(name, levels), codes, len(levels))

    @property
    def known(self) -> Floats:
        return self.values[~np.isnan(self.values)]


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: Mapping[str, Column]  # those that a model can use
    rows: int
    _: KW_ONLY
    unusable: tuple[str, ...] = ()  # empty, or with too many labels
    target: str | None = None  # as the file declares it
    ignored: tuple[str, ...] = ()  # those that the file says are no features
    credit: str = ""
    for_classes: tuple[str, ...] = ()  # a built-in table's default target, x and y
    for_curves: tuple[str, ...] = ()  # and its default target and x
    restated: tuple[str, ...] = ()  # its columns that repeat another on a different scale
    cache_key: Owner = field(default_factory=Owner)

    def __post_init__(self) -> None:
        weakref.finalize(self, CACHE.forget, self.cache_key)

    @property
    def is_upload(self) -> bool:
        return not self.for_classes

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        return tuple(name for name, column in self.columns.items() if not column.feature.levels)

    @cached_property
    def class_targets(self) -> tuple[str, ...]:
        return tuple(
            name
            for name, column in self.columns.items()
            if column.distinct > 1 and len(column.feature.levels) <= MAX_CLASSES
        )

    def labels(self, target: str, cut: float | None) -> tuple[tuple[str, ...], Floats]:
        """The classes and each row's code. A number of many values is cut, by default in half."""
        column = self.columns[target]
        if column.feature.levels:
            return column.feature.levels, column.values
        if cut is None and column.distinct <= MAX_CLASSES:
            known = np.unique(column.known)
            names = tuple(f"{value:.15g}" for value in known)
            codes = np.searchsorted(known, column.values)
        else:
            cut = _middle_cut(column.known) if cut is None else cut
            names, codes = (f"≤ {cut:.12g}", f"> {cut:.12g}"), (column.values > cut).astype(np.intp)
        return names, np.where(np.isnan(column.values), np.nan, codes)


def _middle_cut(values: Floats) -> float:
    """The median or, where that is also the highest value, the next one down."""
    median, below_top = np.median(values), values[values < values.max()]
    return float(median if median < values.max() else below_top.max())

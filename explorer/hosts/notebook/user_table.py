"""The X and y that a user gives, as a table, and back again in the form in which they came."""

from typing import Any

import numpy as np
import pandas as pd

from algorithms.types import Floats, Labels
from explorer.core.fitting import CLASSIFICATION, REGRESSION
from explorer.data.encoding import Encoding
from explorer.data.labelling import UNKNOWN
from explorer.data.reader.from_frame import table_from_frame
from explorer.data.sample import Sample
from explorer.data.tables import FILE_PREFIX, MAX_CLASSES, MAX_FEATURES, MAX_LEVELS
from explorer.wording import listed, quoted

NAME = "X"
KEY = FILE_PREFIX + NAME


def _features(X: Any) -> pd.DataFrame:
    if isinstance(X, pd.Series | pd.DataFrame):
        frame = pd.DataFrame(X)
    else:
        array = np.asarray(X, dtype=None if hasattr(X, "dtype") else object)
        if array.ndim not in (1, 2):
            raise ValueError(
                f"X needs a row for each point and a column for each feature, not {array.shape}."
            )
        frame = pd.DataFrame(array)
        frame.columns = pd.Index([f"x{j + 1}" for j in range(frame.shape[1])])
    if frame.empty:
        raise ValueError("X has no points.")
    if frame.shape[1] > MAX_FEATURES:
        raise ValueError(
            f"X has {frame.shape[1]:,} columns, and the limit is {MAX_FEATURES}. "
            "Choose some, or reduce them with fit_pca."
        )
    names = [str(name) for name in frame.columns]
    if len(set(names)) < len(names) or "" in names:
        raise ValueError("Each column of X needs a name of its own.")
    return frame.infer_objects().reset_index(drop=True)


def _target(y: Any, rows: int) -> "pd.Series[Any]":
    if np.ndim(y) == 2 and np.shape(y)[1] == 1:
        y = y.iloc[:, 0] if isinstance(y, pd.DataFrame) else np.ravel(y)
    if np.shape(y) != (rows,):
        raise ValueError(f"y needs one value for each of {rows:,} points, not shape {np.shape(y)}.")
    cells: pd.Series[Any] = pd.Series(y).infer_objects().reset_index(drop=True)
    return cells


class UserTable(Encoding):
    """Whatever the axes are, a model gets the columns in the given order, and the given labels."""

    def __init__(self, X: Any, y: Any) -> None:
        X = X.to_pandas() if hasattr(X, "to_pandas") else X
        features = _features(X)
        self._is_frame, self._is_flat = isinstance(X, pd.DataFrame), np.ndim(X) == 1
        self._titles = {str(title): title for title in features.columns}
        self.names = tuple(self._titles)
        cells = {name: features[title] for name, title in self._titles.items()}
        self.target = ""
        if y is not None:
            target = _target(y, len(features))
            self.target = "y" if target.name in (None, "") else str(target.name)
            while self.target in cells:
                self.target += " (target)"
            cells[self.target] = target
        self._dtypes = {name: own.dtype for name, own in cells.items()}
        for name, dtype in self._dtypes.items():
            if dtype.kind in "mMc":
                raise ValueError(
                    f"{quoted(name)} holds {dtype} values. Turn them into real numbers."
                )
        self.table = table_from_frame(NAME, pd.DataFrame(cells), self.target or None)
        if unusable := self.table.unusable:
            raise ValueError(
                f"{listed(map(quoted, unusable), len(unusable))} cannot be used: a column must "
                f"hold numbers, or between 1 and {MAX_LEVELS} different labels."
            )
        self._values = {name: self._distinct(name, own) for name, own in cells.items()}
        self._names = {column.feature: name for name, column in self.table.columns.items()}

    def _distinct(self, name: str, cells: "pd.Series[Any]") -> Labels | None:
        """The given value for each code of a category, or for each class of a numeric target."""
        column = self.table.columns[name]
        if not column.feature.levels and name != self.target:
            return None
        first = np.unique(column.values, return_index=True)[1][: column.distinct]
        return np.array(cells.iloc[first].tolist())

    @property
    def task(self) -> str:
        """As far as y tells: labels and a few whole numbers are classes."""
        column = self.table.columns[self.target]
        few = column.distinct <= MAX_CLASSES and not (column.known % 1).any()
        return CLASSIFICATION if column.feature.levels or few else REGRESSION

    def require_target(self, *, classify: bool) -> None:
        if not self.target:
            raise ValueError("This page predicts a target, so it needs y as well as X.")
        column = self.table.columns[self.target]
        if not classify and column.feature.levels:
            raise ValueError(
                "y holds labels, and this is a picture of regression, which needs numbers."
            )
        if classify and not 2 <= column.distinct <= MAX_CLASSES:
            raise ValueError(
                f"A picture of classes needs between 2 and {MAX_CLASSES}, and y has "
                f"{column.distinct:,}."
            )
        if classify and len(self.names) < 2:
            raise ValueError("A picture of classes needs two features or more, and X has one.")

    def require_measurements(self) -> None:
        """For a page with no target, where y may be labels to compare with."""
        if words := [quoted(name) for name in self.names if name not in self.table.numeric]:
            raise ValueError(
                f"This page takes only numbers. Leave {listed(words, len(words))} out of X."
            )
        if len(self.names) < 2:
            raise ValueError("This page needs two features or more, and X has one.")
        if self.target and self.task == REGRESSION:
            raise ValueError(
                "This page has no target. Leave y out, or give labels to compare with."
            )

    def _order(self, sample: Sample) -> dict[str, int]:
        """The position in the sample of each column that it has, in their given order."""
        position = {self._names[feature]: j for j, feature in enumerate(sample.features)}
        return {name: position[name] for name in self.table.columns if name in position}

    def _is_own(self, sample: Sample) -> bool:
        return sample.owner is self.table.cache_key and all(
            f in self._names for f in sample.features
        )

    def inputs(self, sample: Sample, rows: Floats) -> Any:
        if not self._is_own(sample):
            return super().inputs(sample, rows)
        columns: dict[Any, Any] = {}
        for name, j in self._order(sample).items():
            own: Any = rows[:, j]
            values = self._values[name]
            if values is not None and sample.features[j].levels:
                codes = np.clip(own.round(), 0, len(values) - 1).astype(np.intp)
                own = pd.Series(values[codes]).astype(self._dtypes[name])
            columns[self._titles.get(name, name)] = own
        if self._is_frame:
            return pd.DataFrame(columns, copy=True)
        numeric = not any(feature.levels for feature in sample.features)
        X = np.column_stack([np.asarray(c, float if numeric else object) for c in columns.values()])
        return X[:, 0] if self._is_flat and len(columns) == 1 else X

    def rows(self, sample: Sample, X: Any) -> Floats:
        if not self._is_own(sample):
            return super().rows(sample, X)
        order = self._order(sample)
        if self._is_frame and isinstance(X, pd.DataFrame):
            X = X[[self._titles.get(name, name) for name in order]]
        cells = np.asarray(X, dtype=object)
        cells = cells[:, None] if cells.ndim == 1 and len(order) == 1 else cells
        if cells.ndim != 2 or cells.shape[1] != len(order):
            raise ValueError(f"X needs {len(order)} columns, and has shape {cells.shape}.")
        rows = np.empty(cells.shape)
        for own, (name, j) in zip(cells.T, order.items(), strict=True):
            levels = sample.features[j].levels
            if levels and (unknown := set(map(str, own)) - set(levels)):
                raise ValueError(f"{quoted(name)} has no value {quoted(min(unknown))}.")
            rows[:, j] = [levels.index(str(cell)) for cell in own] if levels else own
        return rows

    def training_targets(self, sample: Sample) -> Labels:
        y, labelling = super().training_targets(sample), sample.labelling
        values = self._values.get(self.target)
        if values is None or not (labelling and self._is_own(sample)):
            return y
        if labelling.name != self.target or len(values) != len(labelling.classes):
            return y
        return np.append(values.astype(object), [None])[y] if UNKNOWN in y else values[y]

    def labels(self, sample: Sample) -> Labels:
        values = self._values.get(self.target)
        same = self._is_own(sample) and sample.target == self.target
        if (
            same
            and values is not None
            and sample.classes == self.table.labels(self.target, None)[0]
        ):
            return values if len(values) == len(sample.classes) else super().labels(sample)
        return super().labels(sample)

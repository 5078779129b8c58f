"""A sample: the points that a page plots, and the same points as a model takes them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms.evaluation.validation import plain_folds, stratified_folds
from algorithms.types import Floats, Ints
from explorer.cache import Owner, Shared
from explorer.data.feature import Feature
from explorer.data.frame import Frame
from explorer.data.labelling import Labelling
from explorer.data.plane import Plane, Projection
from explorer.data.truth import ClassTruth, CurveTruth

FOLDS = 5
MAX_ASPECT_RATIO = 4


class RowCounts(NamedTuple):
    """Of the table that a sample was taken from."""

    total: int
    complete: tuple[int, ...]  # the rows with no gap, by class
    with_gaps: tuple[str, ...]  # the columns that have the gaps
    copies: int


@dataclass(frozen=True, eq=False)
class Sample(Shared):
    """Samples are shared between visitors and hashed by identity: never change one's arrays.

    The plotted features come first, unless the axes are a projection: one for a curve, or two.
    """

    rows: Floats  # (N, features) in the data's own units, categories as codes
    y: NDArray[Any]  # positions in `classes`, or numeric targets
    test_rows: Floats
    y_test: NDArray[Any]
    features: tuple[Feature, ...]
    target: str
    frame: Frame
    ids: Ints  # each point's row in the unedited set, or −1 − k for the k-th added point
    test_kind: str  # what the test rows are: "fresh points" or "held-out rows"
    classes: tuple[str, ...] = ()  # none, for regression
    offered: tuple[int, ...] = ()  # the selected classes: all of them, or the chosen two
    class_truth: ClassTruth | None = None
    curve_truth: CurveTruth | None = None
    plane: Plane | None = None  # what the plot takes for the features that it does not show
    scaling: tuple[Floats, Floats] | None = None  # each input's mean and spread, if standardised
    keeps_codes: bool = False  # categories reach the model as codes, not as indicators
    notes: tuple[str, ...] = ()
    copies: Mapping[int, int] = field(default_factory=dict)  # from a row's id to its original's
    fold_seed: int | None = None  # for a table whose every row trains
    counts: RowCounts | None = None
    credit: str = ""
    owner: Owner | None = None
    has_target: bool = True
    labelling: Labelling | None = None  # of a sample with no target

    @staticmethod
    def without_target(
        rows: Floats, features: tuple[Feature, ...], frame: Frame, **more: Any
    ) -> Sample:
        """Every row trains, and y is 0 throughout."""
        y, ids = np.zeros(len(rows), np.intp), np.arange(len(rows))
        return Sample(
            rows, y, rows[:0], y[:0], features, "", frame, ids, "", has_target=False, **more
        )

    @property
    def is_curve(self) -> bool:
        """Whether the target is a number, which the plot has on its y axis."""
        return self.has_target and not self.classes

    @property
    def nbytes(self) -> int:
        """With the inputs and the folds, which are made when first wanted."""
        columns = sum(1 + feature.inputs for feature in self.features) + 3
        rows = len(self.y) + (len(self.y_test) or FOLDS * len(self.y))
        return 8 * columns * rows + 100 * len(self.copies)

    @property
    def plotted(self) -> int:
        return 1 if self.is_curve else 2

    @property
    def basis(self) -> str:
        """A sentence that says how the test error is measured."""
        if len(self.y_test):
            return f"Test error on {len(self.y_test):,} {self.test_kind}."
        if self.test_splits:
            return f"Test error by {FOLDS}-fold cross-validation on these {len(self.y):,} points."
        return f"A test error needs {FOLDS} different points, to cross-validate on."

    @property
    def projection(self) -> Projection | None:
        return self.plane.projection if self.plane else None

    @property
    def on_axes(self) -> int:
        """How many of the features are axes."""
        return 0 if self.projection else self.plotted

    @property
    def is_wide(self) -> bool:
        """Whether the model has more features than the plot."""
        return len(self.features) > self.plotted

    @property
    def axes(self) -> tuple[Feature, Feature]:
        if self.projection:
            return self.projection.axes
        return self.features[0], Feature(self.target) if self.is_curve else self.features[1]

    def places(self, rows: Floats) -> Floats:
        """The plot coordinates of rows: (M, 2) for classes, (M, 1) for regression."""
        return self.projection(rows) if self.projection else rows[:, : self.plotted]

    @cached_property
    def points(self) -> Floats:
        """The plot coordinates of each training point, (N, 2)."""
        places = self.places(self.rows)
        return np.column_stack([places, self.y]) if self.is_curve else places

    @cached_property
    def X(self) -> Floats:
        return self.inputs(self.rows)

    @cached_property
    def X_test(self) -> Floats:
        return self.inputs(self.test_rows)

    @cached_property
    def _columns(self) -> list[tuple[int, int | None]]:
        """For each of the model's inputs: its feature, and the level that it indicates."""
        columns: list[tuple[int, int | None]] = []
        for j, feature in enumerate(self.features):
            if feature.levels and j >= self.on_axes and not self.keeps_codes:
                columns += [(j, level) for level in range(1, len(feature.levels))]
            else:
                columns.append((j, None))
        return columns

    @property
    def input_names(self) -> tuple[str, ...]:
        return tuple(
            self.features[j].name
            + ("" if level is None else f" = {self.features[j].levels[level]}")
            for j, level in self._columns
        )

    def inputs_of(self, feature: int) -> list[int]:
        """The columns of X that one feature gives."""
        return [column for column, (j, _) in enumerate(self._columns) if j == feature]

    @property
    def categorical(self) -> tuple[int, ...]:
        """The columns of X that hold category codes."""
        return tuple(j for j, f in enumerate(self.features) if f.levels and self.keeps_codes)

    def inputs(self, rows: Floats) -> Floats:
        X = np.column_stack(
            [rows[:, j] if level is None else rows[:, j] == level for j, level in self._columns]
        ).astype(np.float64, copy=False)
        for j in self.categorical:
            X[:, j] = np.clip(np.round(X[:, j]), 0, len(self.features[j].levels) - 1)
        return self._scaled(X)

    def _scaled(self, X: Floats) -> Floats:
        return X if self.scaling is None else (X - self.scaling[0]) / self.scaling[1]

    def rows_at(self, places: ArrayLike) -> Floats:
        """Whole rows for places on the plot: (M, 2) for classes, (M,) for regression."""
        shown = np.asarray(places, dtype=np.float64).reshape(-1, self.plotted)
        if self.plane:
            return self.plane.rows_at(shown)
        return np.hstack([shown, np.zeros((len(shown), len(self.features) - self.plotted))])

    def inputs_at(self, places: ArrayLike) -> Floats:
        """An indicator takes its value's share, so that a linear model's boundary is straight."""
        if self.keeps_codes or not self.plane:
            return self.inputs(self.rows_at(places))
        shown = np.asarray(places, dtype=np.float64).reshape(-1, self.plotted)
        columns = [self.plane.spans[j].start + (level or 0) for j, level in self._columns]
        X = self.plane.terms(shown) @ self.plane.weights[:, columns]
        X[:, : self.on_axes] = shown[:, : self.on_axes]
        return self._scaled(X)

    def inputs_to_plot(self, inputs: Floats) -> Floats:
        """The plot coordinates of a model's inputs. If the axes are features, only those
        features' inputs are needed."""
        if self.scaling:
            mean, spread = (part[: inputs.shape[1]] for part in self.scaling)
            inputs = inputs * spread + mean
        if not self.projection:
            return inputs[:, : self.plotted]
        own = [j for j, _ in self._columns]
        return (inputs - self.projection.centre[own]) @ self.projection.directions[own]

    @cached_property
    def flattened(self) -> Sample:
        """The points with the plot's two coordinates as their only features."""
        if not self.plane:
            return self
        scaling = None
        if self.scaling and not self.projection:
            scaling = self.scaling[0][:2], self.scaling[1][:2]
        places, tested = self.places(self.rows), self.places(self.test_rows)
        return replace(
            self, rows=places, test_rows=tested, features=self.axes, plane=None, scaling=scaling
        )

    @property
    def one_scale_ratio(self) -> float | None:
        """The aspect ratio that shows the model's distances truly, or None if it is too extreme."""
        ratio = 1.0
        if self.scaling and not self.projection:
            ratio = float(self.scaling[1][0] / self.scaling[1][1])
        width, height = self.frame.size
        return ratio if 1 / MAX_ASPECT_RATIO < ratio * height / width < MAX_ASPECT_RATIO else None

    def standardized(self) -> Sample:
        X = replace(self, scaling=None).X
        spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)
        return replace(self, scaling=(X.mean(axis=0), spread))

    @cached_property
    def coded(self) -> Sample:
        """The same points for a model that takes categories as they are and ignores units."""
        return replace(self, keeps_codes=True, scaling=None)

    def keeping(self, chosen: NDArray[Any] | slice) -> Sample:
        return replace(self, rows=self.rows[chosen], y=self.y[chosen], ids=self.ids[chosen])

    @cached_property
    def groups(self) -> Ints:
        """A number for each training point, which copies of one row share."""
        if not self.copies:
            return np.arange(len(self.y))
        return np.array([self.copies.get(row, row) for row in self.ids.tolist()], dtype=np.intp)

    @cached_property
    def distinct(self) -> int:
        """The number of training points, without the copies."""
        return len(np.unique(self.groups))

    def folds(self, count: int, seed: int = 0) -> Ints:
        """Each training point's fold: with the classes in proportion, and copies together."""
        rng, groups = np.random.RandomState(seed), self.groups if self.copies else None
        if self.classes:
            return stratified_folds(self.y, count, rng, groups=groups)
        return plain_folds(len(self.y), count, rng, groups=groups)

    @cached_property
    def test_folds(self) -> Ints:
        """The folds that stand in for test rows."""
        if self.fold_seed is not None or self.copies:
            return self.folds(FOLDS, self.fold_seed or 0)
        # Assign a drawing's folds in order of class, or of x, so that the folds are alike.
        order = np.lexsort((self.rows[:, 0], self.y) if self.classes else (self.rows[:, 0],))
        return np.argsort(order) % FOLDS

    @property
    def test_splits(self) -> tuple[Sample, ...]:
        """What a test error is measured on: this sample or, if it has no test rows, its folds."""
        return (self,) if len(self.y_test) else self._fold_splits

    @cached_property
    def _fold_splits(self) -> tuple[Sample, ...]:
        if not self.has_target or self.distinct < FOLDS:
            return ()
        splits = map(self.holding_out, self.test_folds == np.arange(FOLDS)[:, None])
        return tuple(split.standardized() if self.rescales_folds else split for split in splits)

    def holding_out(self, out: NDArray[Any]) -> Sample:
        """With these training rows as its test rows."""
        return replace(self.keeping(~out), test_rows=self.rows[out], y_test=self.y[out])

    @property
    def rescales_folds(self) -> bool:
        """A drawing's scale comes from its set's rows. A table's must not come from a test fold."""
        return self.scaling is not None and self.fold_seed is not None

    @cached_property
    def best_error(self) -> float | None:
        """The true model's error on the test points: a rate, or for regression an RMS."""
        if self.class_truth:
            predicted = self.class_truth.predict(self.test_rows, self.offered)
            return float(np.mean(predicted != self.y_test))
        if self.curve_truth:
            residuals = self.curve_truth.curve(self.test_rows) - self.y_test
            return float(np.sqrt(np.mean(residuals**2)))
        return None

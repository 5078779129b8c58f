"""A sample: the points that a page plots, and the same points as a model takes them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms.types import Floats, Ints
from explorer.data.frame import Frame

FOLDS = 5
MOST_LOPSIDED = 4


@dataclass(frozen=True)
class Feature:
    name: str
    levels: tuple[str, ...] = ()  # a category's values, in the order of their codes


class ClassTruth(Protocol):
    @property
    def priors(self) -> Floats: ...

    def log_joint(self, xs: Floats, ys: Floats) -> Floats:
        """ln P(x, class) on a grid, (classes, len(ys), len(xs)), before label noise."""

    def best_guess(self, points: Floats, among: tuple[int, ...]) -> Ints:
        """Bayes' rule."""


@dataclass(frozen=True)
class CurveTruth:
    curve: Callable[[Floats], Floats]  # of raw rows, (N, features)
    noise: float


@dataclass(frozen=True, eq=False)
class Sample:
    """Samples are shared between visitors and hashed by identity: never change one's arrays.

    The plotted features come first: two for classes, one for regression.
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
    offered: tuple[int, ...] = ()  # the classes in play: all of them, or the chosen two
    class_truth: ClassTruth | None = None
    curve_truth: CurveTruth | None = None
    held: tuple[float, ...] = ()  # where the plot holds the features that it does not show
    scaling: tuple[Floats, Floats] | None = None  # each input's mean and spread, if standardised
    keeps_codes: bool = False  # categories reach the model as codes, not as indicators
    notes: tuple[str, ...] = ()

    @property
    def plotted(self) -> int:
        return 2 if self.classes else 1

    @property
    def basis(self) -> str:
        """What the test error rests on."""
        if len(self.y_test):
            return f"Test error on {len(self.y_test):,} {self.test_kind}."
        if self.trials:
            return f"Test error by {FOLDS}-fold cross-validation on these {len(self.y):,} points."
        return f"A test error needs {FOLDS} points, to cross-validate on."

    @property
    def held_at(self) -> dict[str, str]:
        return {
            feature.name: feature.levels[int(value)] if feature.levels else f"{value:.4g}"
            for feature, value in zip(self.features[self.plotted :], self.held, strict=True)
        }

    @cached_property
    def points(self) -> Floats:
        """Where each training point stands on the plot, (N, 2)."""
        return self.rows[:, :2] if self.classes else np.column_stack([self.rows[:, 0], self.y])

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
            if feature.levels and j >= self.plotted and not self.keeps_codes:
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

    @property
    def categorical(self) -> tuple[int, ...]:
        """The columns of X that hold category codes."""
        return tuple(j for j, f in enumerate(self.features) if f.levels and self.keeps_codes)

    def inputs(self, rows: Floats) -> Floats:
        X = np.column_stack(
            [rows[:, j] if level is None else rows[:, j] == level for j, level in self._columns]
        )
        for j in self.categorical:
            X[:, j] = np.clip(np.round(X[:, j]), 0, len(self.features[j].levels) - 1)
        return X if self.scaling is None else (X - self.scaling[0]) / self.scaling[1]

    def rows_at(self, places: ArrayLike) -> Floats:
        """Whole rows for places on the plot: (M, 2) for classes, (M,) for regression."""
        shown = np.asarray(places, dtype=np.float64).reshape(-1, self.plotted)
        return np.hstack([shown, np.broadcast_to(self.held, (len(shown), len(self.held)))])

    def inputs_at(self, places: ArrayLike) -> Floats:
        return self.inputs(self.rows_at(places))

    def places_of(self, inputs: Floats) -> Floats:
        """The way back: the plotted part of a model's inputs, in the data's own units."""
        shown = inputs[:, : self.plotted]
        if self.scaling is None:
            return shown
        return shown * self.scaling[1][: self.plotted] + self.scaling[0][: self.plotted]

    @property
    def one_scale_ratio(self) -> float | None:
        """The plot's ratio at which its lengths are the model's, unless that leaves a sliver."""
        ratio = float(self.scaling[1][0] / self.scaling[1][1]) if self.scaling else 1.0
        width, height = self.frame.size
        return ratio if 1 / MOST_LOPSIDED < ratio * height / width < MOST_LOPSIDED else None

    def widened(self) -> Sample:
        """With a frame that fills a 4:3 plot whose axes have one scale."""
        if (ratio := self.one_scale_ratio) is None:
            return self
        width, height = self.frame.size
        extra = (
            np.maximum([width, height], [4 / 3 * ratio * height, 0.75 * width / ratio])
            - [width, height]
        ) / 2
        edges = np.array(self.frame) + np.repeat(extra, 2) * [-1, 1, -1, 1]
        return replace(self, frame=Frame(*edges.tolist()))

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
    def trials(self) -> tuple[Sample, ...]:
        """What a test error is measured on: this sample or, if it has no test rows, its folds."""
        if len(self.y_test):
            return (self,)
        if len(self.y) < FOLDS:
            return ()
        # Dealt out in order of class, or of x, so that every fold is spread alike.
        order = np.lexsort((self.rows[:, 0], self.y) if self.classes else (self.rows[:, 0],))
        fold = np.argsort(order) % FOLDS
        return tuple(
            replace(
                self.keeping(fold != k), test_rows=self.rows[fold == k], y_test=self.y[fold == k]
            )
            for k in range(FOLDS)
        )

    @cached_property
    def best_error(self) -> float | None:
        """The truth's own error on the test points: a rate, or for regression an RMS."""
        if self.class_truth:
            guess = self.class_truth.best_guess(self.test_rows, self.offered)
            return float(np.mean(guess != self.y_test))
        if self.curve_truth:
            residuals = self.curve_truth.curve(self.test_rows) - self.y_test
            return float(np.sqrt(np.mean(residuals**2)))
        return None

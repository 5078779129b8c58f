"""The plane, or for regression the line, on which a model of many features is drawn.

It passes through the data: at each place, every feature has the value that a linear fit on the
training rows expects there. A category has a share for each value, and a row takes the largest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from algorithms.checks import CannotFit
from algorithms.projection.fisher import fisher_directions
from algorithms.projection.pca import fit_pca
from algorithms.types import Floats, Labels
from explorer.data.feature import Feature

COLUMNS, PCA, FISHER = "columns", "pca", "fisher"


@dataclass(frozen=True, eq=False)
class Projection:
    """Axes that are linear combinations of the numeric features."""

    kind: str
    axes: tuple[Feature, Feature]
    centre: Floats
    directions: Floats  # (features, 2), in the data's own units; 0 for a category

    def __call__(self, rows: Floats) -> Floats:
        return (rows - self.centre) @ self.directions


def fit_projection(kind: str, features: Sequence[Feature], rows: Floats, y: Labels) -> Projection:
    """Two directions among the standardised numeric features."""
    numeric = [j for j, f in enumerate(features) if not f.levels and np.ptp(rows[:, j]) > 0]
    centre, spread = rows.mean(axis=0), rows[:, numeric].std(axis=0)
    Z = (rows - centre)[:, numeric] / spread
    if len(numeric) < 2 or np.linalg.matrix_rank(Z, rtol=1e-8) < 2:
        raise CannotFit(
            "These axes blend numeric features, and need two that do not lie on one line. "
            "Set Axes to Two columns."
        )
    if kind == PCA:
        pca = fit_pca(Z, 2)
        W, shares = pca.components, pca.variances / len(numeric)
        names = [f"Principal component {k} ({s:.0%} of variance)" for k, s in enumerate(shares, 1)]
    else:
        W = fisher_directions(Z, y, ridge=0.01)[:2]
        names = [f"Fisher's direction {k + 1}" for k in range(len(W))]
        while len(W) < 2:  # two classes have one direction
            along = Z @ W.T
            residual = Z - along @ np.linalg.lstsq(along, Z)[0]
            component = fit_pca(residual, 1).components
            W = np.vstack([W, component - np.linalg.lstsq(along, Z @ component.T)[0].T @ W])
            names.append("Largest spread of the rest")
    directions = np.zeros((len(features), 2))
    directions[numeric] = W.T / spread[:, None]
    return Projection(kind, (Feature(names[0]), Feature(names[1])), centre, directions)


@dataclass(frozen=True, eq=False)
class Design:
    """What the other features are regressed on: the place, with an indicator for each cell."""

    centre: Floats
    spread: Floats
    cells: tuple[int, ...]  # for each axis: how many values it has as a category, or 0

    def snapped(self, places: Floats) -> Floats:
        cells = np.array(self.cells)
        return np.where(cells > 0, np.clip(np.round(places), 0, cells - 1), places)

    def __call__(self, places: Floats) -> Floats:
        along = (places - self.centre) / self.spread
        codes = self.snapped(places)
        columns = [
            codes[:, [j]] == np.arange(count) if count else along[:, [j]]
            for j, count in enumerate(self.cells)
        ]
        return np.hstack([np.ones((len(places), 1)), *columns])


@dataclass(frozen=True, eq=False)
class Plane:
    features: tuple[Feature, ...]
    terms: Design
    weights: Floats  # (terms, a column for each number and for each value of each category)
    projection: Projection | None  # without one, the axes are the first features
    held: Mapping[int, int]  # the categories that the visitor holds at one value

    @cached_property
    def spans(self) -> list[slice]:
        """Each feature's columns of `weights`."""
        ends = list(accumulate(len(feature.levels) or 1 for feature in self.features))
        return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]

    @property
    def has_jumps(self) -> bool:
        """Whether a category that is not plotted changes its value from place to place."""
        shown = 0 if self.projection else len(self.terms.cells)
        return any(
            f.levels and j not in self.held for j, f in enumerate(self.features[shown:], shown)
        )

    def expected(self, places: Floats) -> Floats:
        return self.terms(places) @ self.weights

    def rows_at(self, places: Floats) -> Floats:
        expected = self.expected(places)
        rows = expected[:, [span.start for span in self.spans]]
        for j, feature in enumerate(self.features):
            if feature.levels:
                rows[:, j] = expected[:, self.spans[j]].round(9).argmax(axis=1)
        if not self.projection:
            rows[:, : places.shape[1]] = places
        return rows


def fit_plane(
    features: tuple[Feature, ...],
    rows: Floats,
    places: Floats,
    *,
    projection: Projection | None,
    in_cells: bool,
    held: Mapping[int, int],
) -> Plane:
    """`in_cells`: the model takes a plotted category as it is, so nothing varies within a cell."""
    cells = tuple(
        len(feature.levels) if in_cells and not projection else 0
        for feature in features[: places.shape[1]]
    )
    spread = np.where(np.ptp(places, axis=0) > 0, places.std(axis=0), np.inf)
    terms = Design(places.mean(axis=0), spread, cells)
    held_rows = rows.copy()
    held_rows[:, list(held)] = list(held.values())
    targets = np.hstack(
        [
            values[:, None] == np.arange(len(feature.levels)) if feature.levels else values[:, None]
            for feature, values in zip(features, held_rows.T, strict=True)
        ]
    ).astype(np.float64)
    # Measured from the first row, so that a constant column is reproduced exactly.
    offsets, design = targets - targets[0], terms(places)[:, 1:]
    slopes = np.linalg.lstsq(design - design.mean(axis=0), offsets, rcond=1e-8)[0]
    slopes[:, np.ptp(targets, axis=0) == 0] = 0
    intercept = targets[0] + offsets.mean(axis=0) - design.mean(axis=0) @ slopes
    return Plane(features, terms, np.vstack([intercept, slopes]), projection, held)

"""One interface to any fitted model: ours, scikit-learn's, or anything with `predict`."""

from collections.abc import Callable, Hashable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from algorithms.boosting.adaboost import Ensemble
from algorithms.tree import Tree
from algorithms.types import Floats, Labels
from explorer.core.incremental import in_blocks
from explorer.data.sample import Sample
from explorer.figures import plane
from explorer.figures.figure import Trace
from explorer.figures.plane import Grid
from explorer.figures.tree_regions import Partition

# In order of preference. Probabilities come last: they saturate, tie and jump.
PROBABILITY_METHODS = ("posterior", "predict_proba")
SCORE_METHODS = ("log_posterior", "scores", "decision", "decision_function", *PROBABILITY_METHODS)
MIN_SCORE = -1e30  # also the score of a class that the fit never saw
MAX_BLURRED = 0.03  # the share of a border's cells whose middle a contour may put on the wrong side


@dataclass(frozen=True, eq=False)
class Adapter:
    """A model that was fitted to `sample.X` and `sample.y`. For a regressor, use only `predict`."""

    model: Any
    sample: Sample
    _: KW_ONLY
    transform: Callable[[Floats], Floats] | None = None  # from the sample's inputs to the model's
    key: Hashable = None  # identifies the fit, so that slow predictions can be cached in blocks
    continuous: bool = True  # False if the scores jump, so that contours would blur the boundary

    @property
    def classes(self) -> Labels:
        """The classes that the model saw, in the order of its scores."""
        for name in ("classes", "classes_"):
            if hasattr(self.model, name):
                return np.asarray(getattr(self.model, name))
        return np.unique(self.sample.y)

    @property
    def score_method(self) -> str | None:
        return next((m for m in SCORE_METHODS if callable(getattr(self.model, m, None))), None)

    def predict(self, X: Floats) -> Labels:
        return self._call("predict", X)

    def scores(self, X: Floats) -> Floats:
        """A column for each of `classes`; the highest wins. With only `predict`, 1 or 0."""
        if self.score_method is None:
            return np.asarray(self.predict(X)[:, None] == self.classes, dtype=np.float64)
        scores: Floats = self._call(self.score_method, X)
        if scores.ndim == 2:
            return scores
        if self.score_method in PROBABILITY_METHODS:
            return np.column_stack([1 - scores, scores])
        return np.column_stack(
            [-scores / 2, scores / 2]
        )  # so that they differ by the decision value

    def padded_scores(self, X: Floats) -> Floats:
        """As `scores`, with a column for each of the sample's classes."""
        scores = np.full((len(X), len(self.sample.classes)), MIN_SCORE)
        scores[:, self.classes] = np.maximum(self.scores(X), MIN_SCORE)
        return scores

    def boundary(self, grid: Grid) -> Grid:
        """The x and y of the decision boundary, as a contour of the scores."""
        return plane.borders(grid, plane.on_grid(self.sample, self.scores, grid))

    def regions(self, grid: Grid | None = None, scores: Floats | None = None) -> list[Trace]:
        """A region for each selected class, then the boundary.

        They are exact for our trees, and for boosting on two features. Otherwise they are contours
        of continuous scores on `grid` or, failing that, are found by bisection on `predict`.
        `scores` are `padded_scores` on the grid, if the caller has them already.
        """
        sample, learners = self.sample, getattr(self.model, "models", [self.model])
        if isinstance(self.model, Tree) and sample.keeps_codes and not self.transform:
            return Partition(sample, self.model).regions()
        if all(isinstance(learner, Ensemble) for learner in learners):
            if not (sample.plane or sample.scaling):
                x_cuts, y_cuts = (self._cuts(learners, axis) for axis in (0, 1))
                return plane.block_regions(sample, x_cuts, y_cuts, self.predict)
        elif self._has_continuous_scores:
            grid = grid or sample.frame.grid(96, 72)
            scores = plane.on_grid(sample, self.padded_scores, grid) if scores is None else scores
            if self.score_method != "decision_function" or self._predicts_by(scores, grid):
                return plane.regions(grid, scores[list(sample.offered)], sample.offered)
        return plane.traced_regions(sample, self.predict)

    def coarse_regions(self, grid: Grid) -> list[Trace]:
        """From one prediction at each place of the grid, and no more."""
        offered = self.sample.offered
        labels = plane.on_grid(self.sample, self.predict, grid)
        return plane.regions(grid, 1.0 * np.equal.outer(offered, labels), offered)

    def _predicts_by(self, scores: Floats, grid: Grid) -> bool:
        """Whether contours of these scores are the borders of `predict`.

        scikit-learn does not promise that it follows `decision_function`, nor that this is smooth.
        So they are compared all over the grid, and in the middle of each cell on a border.
        """
        sample, (xs, ys), best = self.sample, grid, scores.argmax(axis=0)
        sparse = plane.on_grid(sample, self.predict, (xs[::4], ys[::4]))
        if not np.array_equal(sparse, best[::4, ::4]):
            return False
        corners = [
            np.s_[..., a : len(ys) - 1 + a, b : len(xs) - 1 + b] for a, b in np.ndindex(2, 2)
        ]
        row, column = np.nonzero(np.ptp([best[corner] for corner in corners], axis=0))
        if not len(row):
            return True
        middles = np.column_stack([xs[column] + xs[column + 1], ys[row] + ys[row + 1]]) / 2
        between = np.sum([scores[corner][:, row, column] for corner in corners], axis=0)
        wrong = between.argmax(axis=0) != self.predict(sample.inputs_at(middles))
        return bool(wrong.mean() <= MAX_BLURRED)

    @property
    def _has_continuous_scores(self) -> bool:
        # Indicators of a category vary linearly on the plane, but its codes jump.
        jumps = self.sample.keeps_codes and self.sample.plane and self.sample.plane.has_jumps
        return (
            self.continuous and not jumps and self.score_method not in (None, *PROBABILITY_METHODS)
        )

    def _cuts(self, ensembles: list[Ensemble], axis: int) -> Floats:
        """Where along an axis the prediction can change."""
        categorical = self.sample.categorical
        if axis in categorical:
            return np.arange(0.5, len(self.sample.features[axis].levels), dtype=np.float64)
        # A transform moves the categories, as indicators, behind the numeric columns.
        column = axis - sum(j < axis for j in categorical) if self.transform else axis
        return np.concatenate([ensemble.cuts(column) for ensemble in ensembles])

    def _call(self, method: str, X: Floats) -> Labels:
        def call(X: Floats) -> Labels:
            return np.asarray(
                getattr(self.model, method)(self.transform(X) if self.transform else X)
            )

        return call(X) if self.key is None else in_blocks(call, X, self.sample, self.key, method)

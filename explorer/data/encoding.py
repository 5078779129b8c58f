"""A sample's points as a user's code gives and takes them."""

from typing import Any

import numpy as np

from algorithms.checks import as_inputs
from algorithms.types import Floats, Labels
from explorer.data.labelling import UNKNOWN
from explorer.data.sample import Sample


class Encoding:
    """Arrays in the data's own units, with indicators for a category and numbers for the classes.

    A subclass gives a user's own data back in the form in which they came.
    """

    def inputs(self, sample: Sample, rows: Floats) -> Any:
        """A new X for these rows of the sample's features."""
        columns = [
            values[:, None].round() == np.arange(1, len(f.levels)) if f.levels else values
            for f, values in zip(sample.features, rows.T, strict=True)
        ]
        return np.column_stack(columns).astype(np.float64)

    def rows(self, sample: Sample, X: Any) -> Floats:
        """The inverse of `inputs`."""
        ends = np.cumsum([feature.inputs for feature in sample.features])
        parts = np.split(as_inputs(X, int(ends[-1])), ends[:-1], axis=1)
        return np.column_stack([part @ np.arange(1, part.shape[1] + 1) for part in parts])

    def labels(self, sample: Sample) -> Labels:
        """The label of each of the sample's classes."""
        return np.arange(len(sample.classes))

    def training_targets(self, sample: Sample) -> Labels:
        """A new y for the training points. With no target, it is their labels, where known."""
        if sample.has_target:
            return self.targets(sample, sample.y)
        labelling = sample.labelling
        return labelling.of(sample.ids) if labelling else np.full(len(sample.y), UNKNOWN)

    def targets(self, sample: Sample, y: Labels) -> Labels:
        """A new y for the sample's own."""
        return self.labels(sample)[y] if sample.classes else y.copy()

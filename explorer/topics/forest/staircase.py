"""A function that is constant between thresholds, drawn exactly: a tree, or a sum of trees."""

from typing import NamedTuple

import numpy as np

from algorithms.tree.questions import midpoints
from algorithms.types import Floats
from explorer.cache import cached
from explorer.data.sample import Sample
from explorer.figures.plane import curve_xs


class Cells(NamedTuple):
    """Stretches of the x axis, within which no tree that is grown on the sample changes."""

    edges: Floats
    inputs: Floats  # at the middle of each

    def staircase(self, values: Floats) -> tuple[Floats, Floats]:
        """The x and y of the line through a value for each cell."""
        starts = np.flatnonzero(np.r_[True, values[1:] != values[:-1]])
        return np.r_[self.edges[starts], self.edges[-1]].repeat(2)[1:-1], values[starts].repeat(2)


@cached
def cells_of(sample: Sample) -> Cells:
    """With one feature, a threshold lies midway between two neighbours. With more, it may lie
    anywhere on the plotted line, so the cells are each about a pixel wide."""
    x = np.unique(sample.rows[:, 0])
    inner = curve_xs(sample, 800) if sample.is_wide else midpoints(x[:-1], x[1:])
    left, right = sample.frame.left, sample.frame.right
    edges = np.unique(np.clip(np.r_[left, inner, right], left, right))
    return Cells(edges, np.asfortranarray(sample.inputs_at((edges[:-1] + edges[1:]) / 2)))

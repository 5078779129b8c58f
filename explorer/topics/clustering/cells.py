"""The exact region of each centre on the plot: its Voronoi cell."""

import numpy as np

from algorithms.types import Floats
from explorer.data.sample import Sample
from explorer.figures.polygons import SQUARE, Piece, halves


def _cell(k: int, at_corner: Floats, slopes: Floats) -> Piece | None:
    cell = SQUARE
    for j in range(len(slopes)):
        further = at_corner[k] - at_corner[j] + np.array(cell.corners) @ (slopes[k] - slopes[j])
        nearer, _ = halves(cell, further.tolist(), j + 1)
        if nearer is None or (j < k and not further.any()):  # a tie goes to the first centre
            return None
        cell = nearer
    return cell


def voronoi_cells(sample: Sample, centres: Floats) -> tuple[list[Floats], list[Floats]]:
    """Each centre's outline, and each border between two cells, in the plot's coordinates."""
    corner, size = sample.frame.corner, sample.frame.size
    origin, *ends = sample.inputs_at(corner + size * np.array([[0, 0], [1, 0], [0, 1]]))
    # Squared distances share their quadratic term, so their differences are linear on the plot.
    offsets = origin - centres
    at_corner, slopes = np.sum(offsets**2, axis=1), 2 * offsets @ (ends - origin).T
    outlines, borders = [], []
    for k in range(len(centres)):
        corners, cuts = _cell(k, at_corner, slopes) or ([], [])
        outline = corner + size * np.reshape([*corners, *corners[:1]], (-1, 2))
        outlines.append(outline)
        borders += [outline[n : n + 2] for n, cut in enumerate(cuts) if -cut > k + 1]
    return outlines, borders

"""Hard cases for least squares: correctly classified outliers, and three classes in a row."""

from dataclasses import replace

import numpy as np

from algorithms.types import Floats
from explorer.cache import cached
from explorer.data.frame import Frame
from explorer.data.generated import ClassSet
from explorer.data.sample import Sample

MAX_FAR = 50
DISTANCE = 0.95  # from the class's mean, in widths and heights of the sample's own frame
SPREAD = 0.045
ANGLE = -0.75  # radians off the line through the means, so that a boundary tilts as well as shifts

IN_A_ROW = ClassSet(
    "Three in a row", tuple(np.array([[1.3 * k, 0.8 * k]]) for k in (-1, 0, 1)), 0.3
)


def _places(sample: Sample) -> Floats:
    """Beyond the last class, as seen from the others."""
    own, size = sample.y == sample.y.max(), sample.frame.size
    mean = sample.points[own].mean(axis=0)
    dx, dy = (mean - sample.points[~own].mean(axis=0)) / size
    angle = np.arctan2(dy, dx) + ANGLE / (len(set(sample.y)) - 1)
    scatter = np.random.RandomState(0).normal(size=(MAX_FAR, 2))
    direction = np.array([np.cos(angle), np.sin(angle)])
    return np.asarray(mean + size * (DISTANCE * direction + SPREAD * scatter))


@cached
def with_far_points(sample: Sample, count: int) -> Sample:
    """With `count` more points at the end, in a frame that has room for the most there can be."""
    places = _places(sample)
    margin = 2 * SPREAD * sample.frame.size
    corners = sample.frame.corner + np.outer([0, 1], sample.frame.size)
    both = np.vstack([corners, places - margin, places + margin])
    (left, bottom), (right, top) = both.min(axis=0).tolist(), both.max(axis=0).tolist()
    return replace(
        sample,
        rows=np.vstack([sample.rows, sample.rows_at(places[:count])]),
        y=np.append(sample.y, np.full(count, sample.y.max())),
        ids=np.append(sample.ids, np.full(count, -1)),
        frame=Frame(left, right, bottom, top),
    )

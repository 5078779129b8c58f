"""The link from a problem to a page's live picture of the same points."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.types import Floats
from explorer.cache import cached
from explorer.core import links
from explorer.core.source import DataSource
from explorer.data.drawing import Drawing, Point, encode
from explorer.data.frame import Frame
from explorer.data.generated import GeneratorParams


def live_link(
    page: str, points: ArrayLike, classes: ArrayLike | None = None, **settings: object
) -> str:
    """The page with these points alone: (x₁, x₂) with classes from 0, or (x, t) on a curve."""
    places = np.asarray(points, dtype=np.float64).tolist()
    labels = [0] * len(places) if classes is None else np.asarray(classes, dtype=int).tolist()
    added = tuple(Point(x, y, k) for (x, y), k in zip(places, labels, strict=True))
    return page_link(page, **settings, points=encode(Drawing(cleared=True, added=added)))


@cached
def _first_frame(source: DataSource) -> Frame:
    params = GeneratorParams(source.n, source.noise, source.seed)
    return source.sets[source.data].sample(params).frame


def live_frame(source: DataSource, points: Floats) -> Frame:
    """The axes of `live_link`'s picture, for a setting that is a share of one."""
    return _first_frame(source).holding(points)


def page_link(page: str, **settings: object) -> str:
    return f"{page}?{links.query({name: str(value) for name, value in settings.items()})}"

"""Generated sets with no target. The group that a point was drawn from is kept as its label.

A seed must give the same points in every release, so nothing here may change its constants.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from algorithms.types import Floats, Ints
from explorer.data.feature import Feature
from explorer.data.frame import Frame
from explorer.data.generated import (
    CLASS_SETS,
    GOLDEN,
    MAX_POINTS,
    PLANE,
    Generated,
    GeneratorParams,
)
from explorer.data.labelling import UNKNOWN, Labelling
from explorer.data.plane import fit_plane
from explorer.data.sample import Sample


@lru_cache(maxsize=16)
def _draws(seed: int) -> tuple[Floats, Floats]:
    """Two uniform and ten normal draws for every point, so that a larger N only adds points."""
    random = np.random.RandomState(seed)
    return random.uniform(size=(MAX_POINTS, 2)), random.normal(size=(MAX_POINTS, 10))


def _groups(shares: tuple[float, ...], params: GeneratorParams) -> Ints:
    """Multiples of the golden ratio keep the groups in proportion at every N."""
    quantile = (_draws(params.seed)[0][0, 0] + GOLDEN * np.arange(params.n)) % 1
    return np.asarray(np.searchsorted(np.cumsum(shares)[:-1] / sum(shares), quantile))


def _in_plane(rows: Floats, groups: Ints | None = None, count: int = 0) -> Sample:
    return Sample.without_target(
        rows,
        (Feature("x₁"), Feature("x₂")),
        PLANE.holding(rows, keep_aspect=True),
        labelling=None if groups is None else Labelling("Group", tuple("ABCDEF"[:count]), groups),
    )


@dataclass(frozen=True, eq=False)
class GaussianGroups:
    label: str
    # A row a group: its centre's x and y, its length and width, and the degrees of its length.
    groups: tuple[tuple[float, float, float, float, float], ...]
    shares: tuple[float, ...] = ()
    outlier: tuple[float, float] | None = None  # takes the place of the first point
    classes: tuple[str, ...] = ()

    def sample(self, params: GeneratorParams) -> Sample:
        K = len(self.groups)
        group = _groups(self.shares or (1,) * K, params)
        own = np.array(self.groups)[group]
        # The noise adds its variance in every direction.
        along, across = (
            np.hypot(own[:, 2:4], params.noise) * _draws(params.seed)[1][: params.n, :2]
        ).T
        cos, sin = np.cos(np.radians(own[:, 4])), np.sin(np.radians(own[:, 4]))
        rows = own[:, :2] + np.column_stack(
            [along * cos - across * sin, along * sin + across * cos]
        )
        if self.outlier:
            rows[0], group[0] = self.outlier, UNKNOWN
        return _in_plane(rows, group if K > 1 else None, K)


@dataclass(frozen=True, eq=False)
class Uniform:
    label: str
    classes: tuple[str, ...] = ()

    def sample(self, params: GeneratorParams) -> Sample:
        uniform, normal = (draws[: params.n, :2] for draws in _draws(params.seed))
        return _in_plane((uniform - 0.5) * (4.0, 2.8) + 0.2 * params.noise * normal)


@dataclass(frozen=True, eq=False)
class ClassesAsLabels:
    """A set for classifiers, with its classes hidden from the model."""

    label: str
    name: str  # in CLASS_SETS
    classes: tuple[str, ...] = ()

    def sample(self, params: GeneratorParams) -> Sample:
        whole = CLASS_SETS[self.name].sample(params._replace(noise=params.noise / 2))
        return _in_plane(whole.rows, whole.y, len(whole.classes))


# How far a mark moves with a student's general level, and with a leaning towards science.
SUBJECTS = {
    "Algebra": (12, 5),
    "Physics": (8, 6),
    "Chemistry": (10, 4),
    "Biology": (9, 1),
    "Geography": (9, -2),
    "History": (10, -5),
    "Literature": (9, -6),
    "Languages": (11, -4),
}


@dataclass(frozen=True, eq=False)
class Marks:
    """Eight marks that come from two hidden factors, and noise."""

    label: str
    classes: tuple[str, ...] = ()

    def sample(self, params: GeneratorParams) -> Sample:
        normal = _draws(params.seed)[1][: params.n]
        track = _groups((1, 1), params)
        factors = np.column_stack([normal[:, 0], 0.9 * (2 * track - 1) + 0.4 * normal[:, 1]])
        rows = 55 + factors @ np.transpose(list(SUBJECTS.values()))
        rows += 20 * params.noise * normal[:, 2:]
        features = tuple(map(Feature, SUBJECTS))
        frame = Frame(0, 110, 13.75, 96.25).holding(rows[:, :2], keep_aspect=True)
        labelling = Labelling("Track", ("Arts", "Science"), track)
        plane = fit_plane(features, rows, rows[:, :2], projection=None, in_cells=False, held={})
        return replace(
            Sample.without_target(rows, features, frame, labelling=labelling), plane=plane
        )


def _round(
    size: float, *centres: tuple[float, float]
) -> tuple[tuple[float, float, float, float, float], ...]:
    return tuple((x, y, size, size, 0) for x, y in centres)


UNLABELLED_SETS: Mapping[str, Generated] = {
    "three": GaussianGroups("Three clusters", _round(0.25, (-1.2, -0.5), (1.2, -0.55), (0.1, 0.8))),
    "six": GaussianGroups(
        "Six clusters",
        _round(0.02, (-1.7, 0.9), (-1.5, -0.8), (-0.2, 0.2), (0.5, -1.1), (0.9, 1.1), (1.8, -0.2)),
    ),
    "stretched": GaussianGroups(
        "Stretched clusters", ((-0.25, 0.5, 0.8, 0.02, 25), (0.25, -0.5, 0.8, 0.02, 25))
    ),
    "sizes": GaussianGroups(
        "Unequal clusters",
        ((-0.6, 0, 0.55, 0.55, 0), (1.2, 0.6, 0.02, 0.02, 0), (1.2, -0.6, 0.02, 0.02, 0)),
        (4, 1, 1),
    ),
    "outlier": GaussianGroups(
        "Two clusters and an outlier", _round(0.25, (-1.3, -0.1), (0.2, -0.6)), outlier=(1.6, 1.1)
    ),
    "moons": ClassesAsLabels("Moons", "moons"),
    "rings": ClassesAsLabels("Rings", "rings"),
    "uniform": Uniform("No clusters"),
    "ellipse": GaussianGroups("One tilted cloud", ((0, 0, 0.8, 0.2, 30),)),
    "marks": Marks("Simulated exam marks"),
}

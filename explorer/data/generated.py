"""Generated sets, whose truth is known.

A seed must give the same points in every release. So the draws come from RandomState, whose
stream NumPy keeps fixed, and nothing here may change its order or its constants.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from algorithms.types import Floats, Labels
from explorer.data.feature import Feature
from explorer.data.frame import Frame
from explorer.data.sample import Sample
from explorer.data.truth import ClassTruth, CurveTruth, Mixture

MAX_POINTS = 2000
TEST_POINTS = 4000
PLANE = Frame(-2.4, 2.4, -1.8, 1.8)
GOLDEN = (np.sqrt(5) - 1) / 2


class GeneratorParams(NamedTuple):
    n: int
    noise: float
    seed: int
    flip: float = 0.0
    balance: float = 0.5


class Generated(Hashable, Protocol):
    @property
    def label(self) -> str: ...

    @property
    def classes(self) -> tuple[str, ...]: ...

    def sample(self, params: GeneratorParams) -> Sample: ...


@lru_cache(maxsize=16)
def _draws(seed: int) -> tuple[Floats, Floats]:
    """Uniform and normal draws for every point at once, so that a larger N only adds points."""
    random = np.random.RandomState(seed)
    count = MAX_POINTS + TEST_POINTS
    return random.uniform(size=(count, 4)), random.normal(size=(count, 2))


def generated_sample(
    train: tuple[Floats, Labels],
    test: tuple[Floats, Labels],
    names: Iterable[str],
    frame: Frame,
    truth: ClassTruth | CurveTruth,
) -> Sample:
    """`train` and `test` are each the rows and their targets."""
    features, ids = tuple(map(Feature, names)), np.arange(len(train[1]))
    sample = Sample(*train, *test, features, "t", frame, ids, "fresh points")
    if isinstance(truth, CurveTruth):
        return replace(sample, curve_truth=truth)
    K = len(truth.priors)
    return replace(
        sample, target="class", classes=tuple("ABC"[:K]), offered=tuple(range(K)), class_truth=truth
    )


@dataclass(frozen=True, eq=False)
class ClassSet:
    label: str
    centres: tuple[Floats, ...]
    thickness: float  # the spread at zero noise
    shapes: tuple[Floats, ...] = ()

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple("ABC"[: len(self.centres)])

    def sample(self, params: GeneratorParams) -> Sample:
        K = len(self.centres)
        spread = np.hypot(self.thickness, params.noise)
        shapes = tuple(spread * shape for shape in self.shapes or (np.eye(2),) * K)
        shares = np.array([1 - params.balance, params.balance, 0.5][:K])
        truth = Mixture(self.centres, shapes, shares / shares.sum())

        uniform, normal = _draws(params.seed)
        # Multiples of the golden ratio keep the classes in proportion at every N.
        quantile = (uniform[0, 0] + GOLDEN * np.arange(len(uniform))) % 1
        y = np.searchsorted(np.cumsum(truth.priors)[:-1], quantile)
        rows = np.empty((len(y), 2))
        for k, centres in enumerate(self.centres):
            own = np.flatnonzero(y == k)
            component = (uniform[own, 1] * len(centres)).astype(int)
            rows[own] = centres[component] + normal[own] @ shapes[k].T
        another = (y + 1 + (uniform[:, 3] * (K - 1)).astype(int)) % K
        y = np.where(uniform[:, 2] < params.flip, another, y)

        train, test = (rows[: params.n], y[: params.n]), (rows[MAX_POINTS:], y[MAX_POINTS:])
        frame = PLANE.holding(train[0], keep_aspect=True)
        return generated_sample(train, test, ("x₁", "x₂"), frame, truth)


def _at(*centres: tuple[float, float]) -> Floats:
    return np.array(centres)


def _arc(radius: float | Floats, turns: Floats) -> Floats:
    return np.column_stack([radius * np.cos(2 * np.pi * turns), radius * np.sin(2 * np.pi * turns)])


_MOON = _arc(1, np.linspace(0, 0.5, 32)) - (0.5, 0.25)
_SPIRAL = _arc(np.linspace(0.2, 1.5, 64), np.linspace(0, 1.1, 64))
_TILTED = np.array([[1.3, 0.0], [0.7, 0.9]])

CLASS_SETS: Mapping[str, Generated] = {
    "blobs": ClassSet("Separable blobs", (_at((-0.95, -0.55)), _at((0.95, 0.55))), 0.25),
    "overlap": ClassSet("Overlapping blobs", (_at((-0.55, -0.3)), _at((0.55, 0.3))), 0.45),
    "unequal": ClassSet(
        "Unequal covariances",
        (_at((-0.35, 0.15)), _at((0.55, -0.2))),
        0.35,
        (_TILTED, np.array([[0.6, 0.0], [-0.3, 0.5]])),
    ),
    "three": ClassSet(
        "Three classes", (_at((-0.9, -0.45)), _at((0.9, -0.45)), _at((0, 0.6))), 0.35
    ),
    "moons": ClassSet("Moons", (_MOON, -_MOON), 0.08),
    "rings": ClassSet(
        "Rings", (_arc(1.2, np.arange(64) / 64), _arc(0.35, np.arange(20) / 20)), 0.08
    ),
    "xor": ClassSet("XOR", (_at((-0.8, 0.8), (0.8, -0.8)), _at((0.8, 0.8), (-0.8, -0.8))), 0.25),
    "spirals": ClassSet("Spirals", (_SPIRAL, -_SPIRAL), 0.14, (0.5 * np.eye(2),) * 2),
}


@dataclass(frozen=True, eq=False)
class CurveSet:
    label: str
    curve: Callable[[Floats], Floats]
    classes: tuple[str, ...] = ()

    def sample(self, params: GeneratorParams) -> Sample:
        uniform, normal = _draws(params.seed)
        x = uniform[:, 0].copy()
        # The first ten are evenly spaced, as in Bishop's figures, and any prefix is spread out.
        x[:10] = np.array([0, 9, 4, 7, 2, 5, 8, 1, 6, 3]) / 9
        t = self.curve(x) + params.noise * normal[:, 0]
        train, test = (x[: params.n, None], t[: params.n]), (x[MAX_POINTS:, None], t[MAX_POINTS:])
        frame = Frame(-0.04, 1.04, -1.8, 1.8).holding(np.column_stack(train))
        truth = CurveTruth(lambda rows: self.curve(rows[:, 0]), params.noise)
        return generated_sample(train, test, ["x"], frame, truth)


CURVE_SETS: Mapping[str, Generated] = {
    "sine": CurveSet("sin 2πx", lambda x: np.sin(2 * np.pi * x)),
    "line": CurveSet("A line", lambda x: 2 * x - 0.8),
    "parabola": CurveSet("A parabola", lambda x: 8 * (x - 0.5) ** 2 - 1),
    "bump": CurveSet("A bump", lambda x: 2 / (1 + 100 * (x - 0.5) ** 2) - 0.9),
    "step": CurveSet("A step", lambda x: np.where(x < 0.5, -0.8, 0.8)),
}

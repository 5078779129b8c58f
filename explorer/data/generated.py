"""Generated sets, whose truth is known.

A seed must give the same points in every release. So the draws come from RandomState, whose
stream NumPy keeps fixed, and nothing here may change its order or its constants.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from algorithms.types import Floats, Ints
from explorer.data.feature import Feature
from explorer.data.frame import Frame
from explorer.data.sample import CurveTruth, Sample

MAX_POINTS = 2000
TEST_POINTS = 4000
FRESH_POINTS = "fresh points"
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


@dataclass(frozen=True, eq=False)
class Mixture:
    """Each class is an equal mixture of Gaussians, which share the covariance AAᵀ."""

    centres: tuple[Floats, ...]
    shapes: tuple[Floats, ...]  # A
    priors: Floats

    def _log_joint(self, k: int, points: Floats) -> Floats:
        whiten = np.linalg.inv(self.shapes[k]).T
        z, centres = points @ whiten, self.centres[k] @ whiten
        exponent = centres @ z.T - 0.5 * np.sum(centres**2, axis=1)[:, None]
        top = exponent.max(axis=0)
        exponent -= top
        # Single precision halves the cost, and the largest term is exactly 1.
        total = np.exp(np.maximum(exponent, -40).astype(np.float32)).sum(axis=0)
        log_sum: Floats = np.log(total) + top - 0.5 * (z[:, 0] ** 2 + z[:, 1] ** 2)
        return log_sum + self._log_weight(k)

    def _log_weight(self, k: int) -> float:
        volume = 2 * np.pi * abs(np.linalg.det(self.shapes[k])) * len(self.centres[k])
        return float(np.log(self.priors[k] / volume))

    def log_joint(self, xs: Floats, ys: Floats) -> Floats:
        layers = []
        for k, (centres, shape) in enumerate(zip(self.centres, self.shapes, strict=True)):
            if len(centres) == 1 or shape[0, 1] or shape[1, 0]:
                places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
                layers.append(self._log_joint(k, places).reshape(len(ys), len(xs)))
            else:  # axis-aligned Gaussians factorise, which makes the grid one product
                along_x = np.exp(-0.5 * ((xs - centres[:, :1]) / shape[0, 0]) ** 2)
                along_y = np.exp(-0.5 * ((ys - centres[:, 1:]) / shape[1, 1]) ** 2)
                layers.append(np.log(along_y.T @ along_x + 1e-300) + self._log_weight(k))
        return np.array(layers)

    def predict(self, points: Floats, among: tuple[int, ...]) -> Ints:
        predicted: Ints = np.take(among, np.argmax([self._log_joint(k, points) for k in among], 0))
        return predicted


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

        return Sample(
            rows=rows[: params.n],
            y=y[: params.n],
            test_rows=rows[MAX_POINTS:],
            y_test=y[MAX_POINTS:],
            features=(Feature("x₁"), Feature("x₂")),
            target="class",
            frame=PLANE.holding(rows[: params.n], keep_aspect=True),
            ids=np.arange(params.n),
            test_kind=FRESH_POINTS,
            classes=self.classes,
            offered=tuple(range(K)),
            class_truth=truth,
        )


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
        return Sample(
            rows=x[: params.n, None],
            y=t[: params.n],
            test_rows=x[MAX_POINTS:, None],
            y_test=t[MAX_POINTS:],
            features=(Feature("x"),),
            target="t",
            frame=Frame(-0.04, 1.04, -1.8, 1.8).holding(np.column_stack([x, t])[: params.n]),
            ids=np.arange(params.n),
            test_kind=FRESH_POINTS,
            curve_truth=CurveTruth(lambda rows: self.curve(rows[:, 0]), params.noise),
        )


CURVE_SETS: Mapping[str, Generated] = {
    "sine": CurveSet("sin 2πx", lambda x: np.sin(2 * np.pi * x)),
    "line": CurveSet("A line", lambda x: 2 * x - 0.8),
    "parabola": CurveSet("A parabola", lambda x: 8 * (x - 0.5) ** 2 - 1),
    "bump": CurveSet("A bump", lambda x: 2 / (1 + 100 * (x - 0.5) ** 2) - 0.9),
    "step": CurveSet("A step", lambda x: np.where(x < 0.5, -0.8, 0.8)),
}

"""The distributions that generated sets are drawn from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from algorithms.types import Floats, Ints


class ClassTruth(Protocol):
    @property
    def priors(self) -> Floats: ...

    def log_joint(self, xs: Floats, ys: Floats) -> Floats:
        """ln P(x, class) on a grid, (classes, len(ys), len(xs)), before label noise."""

    def predict(self, points: Floats, among: tuple[int, ...]) -> Ints:
        """Bayes' rule."""


@dataclass(frozen=True)
class CurveTruth:
    curve: Callable[[Floats], Floats]  # of raw rows, (N, features)
    noise: float


@dataclass(frozen=True, eq=False)
class Mixture:
    """Each class is an equal mixture of Gaussians, which share the covariance AAᵀ."""

    centres: tuple[Floats, ...]
    shapes: tuple[Floats, ...]  # A
    priors: Floats

    def _log_joint(self, k: int, points: Floats) -> Floats:
        whiten = np.linalg.inv(self.shapes[k]).T
        z, centres = points @ whiten, self.centres[k] @ whiten
        exponent = centres @ z.T
        exponent -= 0.5 * np.sum(centres**2, axis=1)[:, None]
        top = exponent.max(axis=0)
        exponent -= top
        # Single precision halves the cost, and the largest term is exactly 1.
        terms = exponent.astype(np.float32)
        total = np.exp(np.maximum(terms, -40, out=terms), out=terms).sum(axis=0)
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

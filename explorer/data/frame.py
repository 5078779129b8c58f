"""The rectangle of the plane that a plot shows."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from algorithms.types import Floats


class Frame(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @property
    def corner(self) -> Floats:
        return np.array([self.left, self.bottom])

    @property
    def size(self) -> Floats:
        return np.array([self.right - self.left, self.top - self.bottom])

    def grid(self, columns: int = 120, rows: int = 90) -> tuple[Floats, Floats]:
        return np.linspace(self.left, self.right, columns), np.linspace(self.bottom, self.top, rows)

    @staticmethod
    def around(points: Floats) -> Frame:
        low, high = points.min(axis=0), points.max(axis=0)
        margin = np.where(high > low, 0.07 * (high - low), np.maximum(0.1 * np.abs(low), 1.0))
        (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
        return Frame(left, right, bottom, top)

    def widened_to(self, aspect: float) -> Frame:
        """Grown about its centre until its width is `aspect` times its height."""
        width, height = self.size
        dx, dy = max(aspect * height - width, 0) / 2, max(width / aspect - height, 0) / 2
        return Frame(*(np.array(self) + np.array([-dx, dx, -dy, dy])).tolist())

    def holding(self, points: Floats, *, keep_aspect: bool = False) -> Frame:
        """Grown in steps until the points fit, so that small changes seldom move the axes."""
        centre, half = self.corner + self.size / 2, self.size / 2
        needed = np.abs(points - centre).max(axis=0, initial=0) / half
        if needed.max() <= 1:
            return self
        growth = 1.25 ** np.ceil(np.log(np.maximum(needed, 1)) / np.log(1.25))
        half = half * (growth.max() if keep_aspect else growth)
        (left, bottom), (right, top) = (centre - half).tolist(), (centre + half).tolist()
        return Frame(left, right, bottom, top)

"""Many columns, of which only a few matter. A seed gives the same points in every release."""

from functools import lru_cache

import numpy as np

from algorithms.types import Floats
from explorer.data.frame import Frame
from explorer.data.generated import MAX_POINTS, TEST_POINTS, GeneratorParams, generated_sample
from explorer.data.sample import Sample
from explorer.data.truth import CurveTruth

NAMES = "x₁ x₂ x₃ x₄ x₅ x₆ x₇ x₈ x₉ x₁₀ x₁₁ x₁₂ x₁₃ x₁₄ x₁₅ x₁₆"
TRUE_WEIGHTS = np.zeros(16)
TRUE_WEIGHTS[[0, 1, 6, 11]] = 1.5, 0.5, -1.0, 0.7
CORRELATION = 0.4  # of neighbouring columns


@lru_cache(maxsize=8)
def _draws(seed: int) -> tuple[Floats, Floats]:
    normal = np.random.RandomState(seed).normal(
        size=(MAX_POINTS + TEST_POINTS, len(TRUE_WEIGHTS) + 1)
    )
    rows = normal[:, 1:].copy()
    for j in range(1, len(TRUE_WEIGHTS)):
        rows[:, j] = CORRELATION * rows[:, j - 1] + np.sqrt(1 - CORRELATION**2) * rows[:, j]
    return rows, normal[:, 0].copy()


def _truth(rows: Floats) -> Floats:
    return rows @ TRUE_WEIGHTS


class SparseSet:
    label = "16 columns, 4 that matter"
    classes: tuple[str, ...] = ()

    def sample(self, params: GeneratorParams) -> Sample:
        rows, noise = _draws(params.seed)
        t = _truth(rows) + params.noise * noise
        train, test = (rows[: params.n], t[: params.n]), (rows[MAX_POINTS:], t[MAX_POINTS:])
        frame = Frame(-3.5, 3.5, -7, 7).holding(np.column_stack([rows[:, 0], t])[: params.n])
        return generated_sample(train, test, NAMES.split(), frame, CurveTruth(_truth, params.noise))

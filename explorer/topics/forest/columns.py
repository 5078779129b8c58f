"""Many columns for points that have two: noisy measurements of each along several directions."""

from dataclasses import replace
from functools import cache

import numpy as np

from algorithms.types import Floats
from explorer.cache import cached
from explorer.data.feature import Feature
from explorer.data.generated import MAX_POINTS, TEST_POINTS
from explorer.data.sample import Sample
from explorer.figures.text import lowered

COLUMNS = 16
NOISE = 1.2  # the SD of a measurement's error


@cache
def _draws() -> Floats:
    """A row for each point, so that a point keeps its errors when others are added or moved."""
    return np.random.RandomState(0).normal(size=(TEST_POINTS + 2 * MAX_POINTS, COLUMNS))


@cached
def with_many_columns(sample: Sample, useless: int) -> Sample:
    """The last `useless` columns measure nothing, and are only noise."""
    useful = COLUMNS - useless
    angles = np.pi * np.arange(useful) / useful
    directions = np.pad([np.cos(angles), np.sin(angles)], ((0, 0), (0, useless)))
    on_test, on_train = np.split(NOISE * _draws(), [TEST_POINTS])
    names = [f"z{lowered(j + 1)}" + " (useless)" * (j >= useful) for j in range(COLUMNS)]
    return replace(
        sample,
        rows=sample.rows @ directions + on_train.take(sample.ids, axis=0, mode="wrap"),
        test_rows=sample.test_rows @ directions + on_test[: len(sample.y_test)],
        features=tuple(map(Feature, names)),
        class_truth=None,
    )

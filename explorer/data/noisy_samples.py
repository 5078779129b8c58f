"""Many samples of one known curve, which differ only in their noise."""

import numpy as np

from algorithms.types import Floats
from explorer.data.generated import CURVE_SETS, CurveSet

SAMPLES = 100
PLACES = np.linspace(0, 1, 81)  # where their fits are compared
SHAPES = {name: data_set for name, data_set in CURVE_SETS.items() if isinstance(data_set, CurveSet)}


def noisy_samples(shape: str, size: int, noise: float) -> tuple[Floats, Floats]:
    """Evenly spaced x, and a row of targets for each sample."""
    x = np.linspace(0, 1, size)
    draws = np.random.RandomState(0).normal(size=(size, SAMPLES)).T
    return x, SHAPES[shape].curve(x) + noise * draws

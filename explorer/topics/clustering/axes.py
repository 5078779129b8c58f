"""The axes of the side plots."""

import numpy as np

from algorithms.types import Floats
from explorer.figures.charts import round_up
from explorer.figures.figure import Axis


def iteration_axis(first: int, last: float) -> Axis:
    top = max(round_up(last), 4)
    ticks = {float(n): str(n) for n in range(first, int(top) + 1)} if top <= 10 else None
    return Axis("Iteration", first - 0.04 * top, 1.04 * top, ticks=ticks)


def axis_around(title: str, values: Floats) -> Axis:
    """For a quantity whose zero means nothing. Its ends are round, so that it seldom moves."""
    known = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
    unit = round_up(max(np.ptp(known), 1) / 8)
    low, high = np.floor(known.min() / unit - 0.3), np.ceil(known.max() / unit + 0.3)
    return Axis(title, unit * low, unit * high)

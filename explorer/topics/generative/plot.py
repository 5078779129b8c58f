"""What the views share: each model's colour, boundary, test error and warning, and far points."""

from typing import Any

import numpy as np

from algorithms.discriminative.logistic import Logistic
from explorer.core.adapter import Adapter
from explorer.core.scene import Stat
from explorer.core.validation import added_rows_code
from explorer.data.far import with_far_points
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import class_dots, line
from explorer.figures.palette import FIT, INK, MUTED
from explorer.figures.plane import Grid, point_size, sample_points
from explorer.figures.text import percent

GENERATIVE, DISCRIMINATIVE = INK, FIT
LOGISTIC_DASH = "dashdot"


def grid_of(sample: Sample, *, straight: bool = True) -> Grid:
    """A lone straight boundary is traced exactly on any grid; bends need a fine one."""
    return sample.frame.grid(*((12, 9) if straight and len(sample.offered) == 2 else (80, 60)))


def logistic_line(sample: Sample, model: Logistic) -> Trace:
    boundary = Adapter(model, sample).boundary(grid_of(sample))
    return line(*boundary, DISCRIMINATIVE, dash=LOGISTIC_DASH, name="Logistic")


def points_with_far(sample: Sample, extended: Sample) -> list[Trace]:
    """The sample's points, and those that `extended` adds, which are not the visitor's to drag."""
    far = extended.points[len(sample.y) :]
    return [class_dots(far, int(sample.y.max()), size=point_size(sample)), *sample_points(sample)]


def earlier_line(boundary: Grid) -> Trace:
    return line(*boundary, MUTED, dash="dot", name="Without far points")


def changed_share(sample: Sample, model: Any, before: Any) -> str:
    """Of the training and test points, how many the two models classify differently."""
    X = np.vstack([sample.X, sample.X_test])
    return percent(np.mean(model.predict(X) != before.predict(X)))


def far_script(sample: Sample, count: int) -> str:
    """The lines that add those points."""
    rows = added_rows_code(sample, lambda part: with_far_points(part, count))
    return f"far = {rows}\nX, y = np.vstack([X, far]), np.append(y, np.full(len(far), y.max()))\n"


def error_stat(key: str, label: str, error: float, model: str, color: str) -> Stat:
    code = f"np.mean({model}.predict(X_test) != y_test)"
    return Stat(key, label, error, percent, code=code, color=color)

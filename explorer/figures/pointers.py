"""Marks with which a derivation points at its part of the picture."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from explorer.figures.figure import Trace
from explorer.figures.marks import rings, text_labels, xy
from explorer.figures.palette import ACCENT, pale

MAX_LABELS = 8


def singled_out(points: ArrayLike, texts: Sequence[str] = (), *, name: str = "") -> list[Trace]:
    """A ring round each point, and its text above it unless there are too many to read."""
    x, y = xy(np.asarray(points, dtype=np.float64).reshape(-1, 2))
    few = len(x) <= MAX_LABELS
    size, width = (26, 3) if few else (17, 1.5)
    marks = [rings(x, y, ACCENT, size=size, width=width, fill=pale(ACCENT, 0.12), name=name)]
    if texts and few:
        raised = [f"{text}\n " for text in texts]
        marks.append(text_labels(x, y, raised, ACCENT, size=17, position="top center"))
    return marks

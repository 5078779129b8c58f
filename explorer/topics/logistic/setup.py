"""The page's data, and the penalty that two of its views share."""

import numpy as np

from explorer.core.settings import Number, decades
from explorer.core.source import DataSource
from explorer.data.generated import ClassSet

_ALONG = np.outer(np.linspace(-1.5, 1.5, 24), [0.9, -0.44])
_ACROSS = np.array([0.44, 0.9])
# Two long classes beside the origin, so that the perceptron needs many updates.
NARROW_GAP = ClassSet(
    "Narrow gap", (_ALONG + 0.1 * _ACROSS, _ALONG + 0.8 * _ACROSS), 0.1, (0.5 * np.eye(2),) * 2
)
SOURCE = DataSource(
    "classes",
    "overlap",
    60,
    two_classes=True,
    standardizes=True,
    one_scale=True,
    own_sets={"gap": NARROW_GAP},
)

L2 = Number(
    "l2",
    "Penalty λ",
    "The cost gains λ/2 times the squared length of the weights; 0 is no penalty.",
    0.0,
    (0.0, *decades(-3, 2, (1, 3))),
)

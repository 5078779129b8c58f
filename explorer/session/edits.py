"""What a gesture on the plot does to a drawing.

A gesture names a point by its coordinates. Its index could have changed under an earlier
gesture that the browser has not yet heard back about.
"""

from typing import Any

import numpy as np

from algorithms.checks import CannotFit
from explorer.core.data_settings import CUT
from explorer.core.settings import Settings
from explorer.data.drawing import Drawing, Point, rounded_point
from explorer.data.sample import Sample
from explorer.wording import quoted

Action = dict[str, Any]  # as the stage sends it: {"kind": "add", "at": [x, y], "label": 1}

REACH = 0.01  # of an axis: far more than rounding, and less than a marker


def _nearest(sample: Sample, at: list[float]) -> int | None:
    distances = np.abs((sample.points - at) / sample.frame.size).max(axis=1)
    if not len(distances) or distances.min() > REACH:
        return None
    return int(np.flatnonzero(distances == distances.min())[-1])  # the one on top


def _typed(drawing: Drawing, action: Action) -> Drawing:
    """A row of the table of points: new if it has no id, and removed if it has no cells."""
    if not action.get("cells"):
        return drawing.setting(action["id"], None)
    numbers = []
    for text in action["cells"]:
        try:
            number = CUT.read(text, Settings({}))
        except ValueError as reason:
            raise CannotFit(f"{quoted(text)} was not used: {reason}.") from None
        if number is None:
            raise CannotFit("A point needs both of its coordinates.")
        numbers.append(number)
    point = Point(numbers[0], numbers[1], action["label"])
    return drawing.adding(point) if action["id"] is None else drawing.setting(action["id"], point)


def after(drawing: Drawing, sample: Sample, action: Action) -> Drawing:
    kind = action["kind"]
    if kind == "clear":
        return Drawing(cleared=True)
    if kind == "restore":
        return Drawing()
    if kind == "row":
        return _typed(drawing, action)
    if kind == "add":
        x, y = action["at"]
        return drawing.adding(
            rounded_point(x, y, action["label"] if sample.classes else 0, sample.frame)
        )

    if (row := _nearest(sample, action["at"])) is None:
        return drawing
    point_id, label = int(sample.ids[row]), int(sample.y[row]) if sample.classes else 0
    if kind == "erase":
        return drawing.setting(point_id, None)
    if kind == "move":
        x, y = action["to"]
        return drawing.setting(point_id, rounded_point(x, y, label, sample.frame))
    x, y = sample.points[row].tolist()
    return drawing.setting(point_id, Point(x, y, action["label"]))


KINDS = ("add", "move", "erase", "relabel", "clear", "restore", "row")

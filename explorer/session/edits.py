"""What a gesture on the plot does to a drawing.

A gesture names a point by its coordinates. Its index could have changed under an earlier
gesture that the browser has not yet heard back about.
"""

from typing import Any

import numpy as np

from explorer.data.drawing import Drawing, Point, rounded_point
from explorer.data.sample import Sample

Action = dict[str, Any]  # as the stage sends it: {"kind": "add", "at": [x, y], "label": 1}

REACH = 0.01  # of an axis: far more than rounding, and less than a marker


def _nearest(sample: Sample, at: list[float]) -> int | None:
    distances = np.abs((sample.points - at) / sample.frame.size).max(axis=1)
    if not len(distances) or distances.min() > REACH:
        return None
    return int(np.flatnonzero(distances == distances.min())[-1])  # the one on top


def after(drawing: Drawing, sample: Sample, action: Action) -> Drawing:
    kind = action["kind"]
    if kind == "clear":
        return Drawing(cleared=True)
    if kind == "restore":
        return Drawing()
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


KINDS = ("add", "move", "erase", "relabel", "clear", "restore")

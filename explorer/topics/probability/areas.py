"""A joint table as areas: a strip for each value of A, cut where B's probability given A ends."""

from collections.abc import Sequence

import numpy as np

from algorithms.bayes.probability import JointTable
from explorer.core.settings import Number, evenly
from explorer.figures.figure import Axis, Trace
from explorer.figures.marks import as_guide, boxes, segments, text_labels
from explorer.figures.palette import ACCENT, INK, PAPER, pale

Names = tuple[str, str]  # an event's absence and presence


def probability(name: str, label: str, help_text: str, default: float) -> Number:
    return Number(name, label, help_text, default, evenly(0, 1, 0.01))


def decimal(p: float) -> str:
    return "–" if np.isnan(p) else f"{p:.3f}"


def unit_axis(title: str) -> Axis:
    return Axis(title, -0.03, 1.03, ticks={tick: f"{tick:g}" for tick in (0, 0.25, 0.5, 0.75, 1)})


def areas(
    table: JointTable,
    first: Names,
    second: Names,
    colors: Sequence[Sequence[str]],
    *,
    span: tuple[float, float] = (0, 1),
    narrowest: float = 0.2,
    legend: tuple[str, str, str] | None = None,
) -> list[Trace]:
    """Both events are present at the lower left. A cell under `narrowest` has no room for words.

    A dotted line marks P(B), where both strips would be cut if A and B were independent.
    `legend` names the two strips and that line.
    """
    left, right = span
    *strips, dotted = legend or ("", "", f"P({second[1]})")
    middle = left + (right - left) * table.row_marginal[1]
    cuts, level = np.nan_to_num(table.given_row[:, 1]), table.column_marginal[1]
    cells, xs, ys, texts = [], [], [], []
    for a, (start, end) in enumerate([(middle, right), (left, middle)]):
        for b, (bottom, top) in enumerate([(cuts[a], 1), (0, cuts[a])]):
            key = strips[a] if b else ""
            cells.append(boxes(start, end, bottom, top, colors[a][b], edge=PAPER, name=key))
            crossed = np.clip(level, bottom, top)  # the words keep clear of the dotted line
            low, high = max((bottom, crossed), (crossed, top), key=np.ptp)
            name, value = f"{first[a]}, {second[b]}", decimal(table.joint[a, b])
            if end - start >= narrowest and high - low >= narrowest * 0.7:
                text = f"{name}\n{value}"
            else:
                text = value if end - start >= narrowest / 2 and high - low >= narrowest / 4 else ""
            xs.append((start + end) / 2)
            ys.append((low + high) / 2)
            texts.append(text)
    marginal = segments(left, level, right, level, ACCENT, width=2.5, dash="dot", name=dotted)
    return [*cells, marginal if dotted else as_guide(marginal), text_labels(xs, ys, texts, INK)]


def shades(absent: str, present: str) -> list[list[str]]:
    """A colour for each value of A, which is stronger where B is present."""
    return [[pale(color, 0.15), pale(color, 0.55)] for color in (absent, present)]

"""A tree's rectangles on the plane of a sample."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from algorithms.tree import Question, Threshold, Tree
from algorithms.types import Floats
from explorer.data.frame import Frame
from explorer.data.sample import Sample
from explorer.figures.figure import Spot, Trace
from explorer.figures.marks import boxes, segments
from explorer.figures.palette import INK, pale
from explorer.figures.plane import block_regions
from explorer.figures.tree_diagram import badges
from explorer.figures.tree_words import leaf_letters

# Cells of about 12 pixels. A letter takes up two each way.
COLUMNS, ROWS = 42, 32


def _narrowed(frame: Frame, axis: int, low: float, high: float) -> list[Frame]:
    edges = list(frame)
    edges[2 * axis : 2 * axis + 2] = max(frame[2 * axis], low), min(frame[2 * axis + 1], high)
    return [Frame(*edges)] if edges[2 * axis] < edges[2 * axis + 1] else []


def _parts(sample: Sample, frame: Frame, question: Question) -> list[tuple[int, Frame]]:
    """The pieces into which a question cuts a rectangle, each with its branch."""
    axis = question.column
    if axis >= sample.plotted:
        branch = int(question.answer(np.array([sample.held[axis - sample.plotted]]))[0])
        return [(branch, frame)] if branch >= 0 else []
    if isinstance(question, Threshold):
        spans = [(0, -math.inf, question.threshold), (1, question.threshold, math.inf)]
    else:
        last = len(sample.features[axis].levels) - 1
        spans = [
            (branch, code - 0.5 if code else -math.inf, code + 0.5 if code < last else math.inf)
            for branch, group in enumerate(question.groups)
            for code in group
        ]
    return [(b, part) for b, low, high in spans for part in _narrowed(frame, axis, low, high)]


@lru_cache(maxsize=32)
def _crowding(sample: Sample) -> Floats:
    """(ROWS, COLUMNS): how much a letter in each cell would hide of the points."""
    across, up = ((sample.points - sample.frame.corner) / sample.frame.size * (COLUMNS, ROWS)).T
    near_row = np.exp(-0.6 * (np.arange(ROWS)[:, None] + 0.5 - up) ** 2)
    near_column = np.exp(-0.6 * (np.arange(COLUMNS)[:, None] + 0.5 - across) ** 2)
    crowding: Floats = near_row @ near_column.T
    return crowding


def _clear_place(sample: Sample, frame: Frame) -> Floats:
    """An empty spot near a rectangle's middle."""
    cell = sample.frame.size / (COLUMNS, ROWS)
    low, size = (frame.corner - sample.frame.corner) / cell, frame.size / cell
    middle = low + size / 2
    xs, ys = (
        middle[k] + np.arange(-reach, reach + 1)
        for k, reach in enumerate((size - 2.01).clip(0) // 2)
    )
    away = np.hypot(xs - middle[0], ys[:, None] - middle[1])
    cost = _crowding(sample)[ys.astype(int)[:, None], xs.astype(int)] + 0.01 * away
    row, column = divmod(int(cost.argmin()), len(xs))
    place: Floats = sample.frame.corner + cell * (xs[column], ys[row])
    return place


def outlines(frames: list[Frame], fill: str, edge: str, name: str = "") -> Trace:
    left, right, bottom, top = np.reshape(frames, (-1, 4)).T
    return boxes(left, right, bottom, top, fill, edge=edge, name=name)


@dataclass(frozen=True, eq=False)
class Partition:
    sample: Sample
    tree: Tree

    @cached_property
    def frames(self) -> dict[int, list[Frame]]:
        """By node number: one rectangle, none off the plot's slice, or a few among categories."""
        frames: dict[int, list[Frame]] = {number: [] for number in self.tree.nodes}
        frames[0].append(self.sample.frame)
        for node in self.tree.splits:
            assert node.question is not None
            for frame in frames[node.number]:
                for branch, part in _parts(self.sample, frame, node.question):
                    frames[node.children[branch]].append(part)
        return frames

    @cached_property
    def spots(self) -> list[Spot]:
        letters = leaf_letters(self.tree).items()
        return [Spot(letter, *frame) for leaf, letter in letters for frame in self.frames[leaf]]

    def regions(self) -> list[Trace]:
        """Each class's pale region, and last the boundary."""
        edges = np.array([frame for frames in self.frames.values() for frame in frames])
        return block_regions(
            self.sample, edges[:, :2].ravel(), edges[:, 2:].ravel(), self.tree.predict
        )

    def cut(self, number: int, color: str, *, width: float = 5, name: str = "") -> Trace:
        """The lines that one node's question draws."""
        return self._cuts([number], color, width, name)

    def cuts(self) -> Trace:
        """Those of every question, whether or not the class changes there."""
        return self._cuts([node.number for node in self.tree.splits], pale(INK, 0.5), 1.2, "")

    def _cuts(self, numbers: list[int], color: str, width: float, name: str) -> Trace:
        ends = []
        for node in (self.tree.nodes[number] for number in numbers):
            if node.question is None or node.question.column >= self.sample.plotted:
                continue
            upright = node.question.column == 0
            lowest = {frame[2 * node.question.column] for frame in self.frames[node.number]}
            for left, right, bottom, top in (f for c in node.children for f in self.frames[c]):
                if (left if upright else bottom) not in lowest:
                    ends.append((left, bottom, *((left, top) if upright else (right, bottom))))
        x0, y0, x1, y1 = np.reshape(ends, (-1, 4)).T
        return segments(x0, y0, x1, y1, color, width=width, name=name)

    def letters(self) -> list[Trace]:
        x, y, letters = [], [], []
        least = 2 * self.sample.frame.size / (COLUMNS, ROWS)
        for spot in self.spots:
            if spot.right - spot.left >= least[0] and spot.top - spot.bottom >= least[1]:
                across, up = _clear_place(
                    self.sample, Frame(spot.left, spot.right, spot.bottom, spot.top)
                )
                x.append(across)
                y.append(up)
                letters.append(spot.key)
        return badges(x, y, letters)

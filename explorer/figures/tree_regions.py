"""A tree's regions on the plane of a sample, exactly.

A question on a plotted feature cuts along an axis. Any other feature is linear on the plane, so
its questions cut at a slant.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

import numpy as np

from algorithms.tree import Node, Question, Threshold, Tree
from algorithms.types import Floats
from explorer.cache import cached
from explorer.data.sample import Sample
from explorer.figures.figure import Spot, Trace
from explorer.figures.marks import area, as_fit, segments, xy
from explorer.figures.palette import INK, class_color, pale
from explorer.figures.plane import BOUNDARY
from explorer.figures.polygons import SQUARE, Piece, Segment, borders, halves
from explorer.figures.tree_diagram import badges
from explorer.figures.tree_text import leaf_letters

# Cells of about 12 pixels. A letter takes up two each way.
COLUMNS, ROWS = 42, 32
NUDGE = 1e-7  # of a piece: its corners are taken this far inside it, to be in its own cell


@cached
def _point_density(sample: Sample) -> Floats:
    """(ROWS, COLUMNS): how much a letter in each cell would hide of the points."""
    across, up = ((sample.points - sample.frame.corner) / sample.frame.size * (COLUMNS, ROWS)).T
    near_row = np.exp(-0.6 * (np.arange(ROWS)[:, None] + 0.5 - up) ** 2)
    near_column = np.exp(-0.6 * (np.arange(COLUMNS)[:, None] + 0.5 - across) ** 2)
    density: Floats = near_row @ near_column.T
    return density


def _clear_place(sample: Sample, piece: Piece) -> tuple[float, Floats] | None:
    """An empty spot near a piece's middle, with its cost, if a letter fits there."""
    xs, ys = zip(*piece.corners, strict=True)
    size = np.array([(max(xs) - min(xs)) * COLUMNS, (max(ys) - min(ys)) * ROWS])
    if size.min() < 2:
        return None
    corners = np.array(piece.corners) * (COLUMNS, ROWS)
    middle = corners.min(axis=0) + size / 2
    across, up = (np.arange(-reach, reach + 1) for reach in (size - 2.01).clip(0) // 2)
    places = middle + np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    inward = (np.roll(corners, -1, axis=0) - corners)[:, ::-1] * (-1, 1)
    depths = places @ inward.T - (corners * inward).sum(axis=1)
    places = places[(depths >= 0.99 * np.hypot(*inward.T)).all(axis=1)]
    if not len(places):
        return None
    column, row = places.astype(int).T
    cost = _point_density(sample)[row, column] + 0.01 * np.hypot(*(places - middle).T)
    return float(cost.min()) - 0.01 * size.prod(), places[cost.argmin()] / (COLUMNS, ROWS)


@dataclass(frozen=True, eq=False)
class Partition:
    """Pieces are measured in shares of the plot's width and height."""

    sample: Sample
    tree: Tree
    _cut_numbers: Iterator[int] = field(default_factory=lambda: count(1))

    def _placed(self, shares: Sequence[Sequence[float]] | Floats) -> Floats:
        frame = self.sample.frame
        return np.asarray(frame.corner + np.reshape(shares, (-1, 2)) * frame.size)

    def _split_at(self, piece: Piece, axis: int, value: float) -> tuple[Piece | None, Piece | None]:
        low, high = self.sample.frame[2 * axis : 2 * axis + 2]
        share = (value - low) / (high - low)
        offsets = [round(corner[axis] - share, 12) for corner in piece.corners]
        return halves(piece, offsets, next(self._cut_numbers))

    def _cells(self, piece: Piece, axis: int) -> Iterator[tuple[int, Piece]]:
        """A piece's part at each value of a plotted category."""
        rest: Piece | None = piece
        last = len(self.sample.features[axis].levels) - 1
        for code in range(last):
            if rest is None:
                return
            cell, rest = self._split_at(rest, axis, code + 0.5)
            if cell:
                yield code, cell
        if rest:
            yield last, rest

    def _expected(self, piece: Piece, column: int) -> Floats:
        """A feature that is not plotted, at the corners: its value, or its values' shares."""
        assert self.sample.plane is not None
        corners, plane = np.array(piece.corners), self.sample.plane
        if any(plane.terms.cells):
            corners += NUDGE * (corners.mean(axis=0) - corners)
        return plane.terms(self._placed(corners)) @ plane.weights[:, plane.spans[column]]

    def _by_value(self, piece: Piece, column: int) -> Iterator[tuple[int, Piece]]:
        """A piece's part in which each value of such a category has the largest share."""
        shares = self._expected(piece, column).round(9)
        best = int(shares.mean(axis=0).argmax())  # it leads in the middle
        lead = shares - shares[:, [best]]
        challenger_lead = lead[:, lead.max(axis=0).argmax()]
        parts = halves(piece, challenger_lead.tolist(), next(self._cut_numbers))
        if challenger_lead.max() <= 1e-6 or None in parts:
            yield best, piece
        else:
            for part in filter(None, parts):
                yield from self._by_value(part, column)

    def _parts(self, piece: Piece, question: Question) -> Iterator[tuple[int, Piece | None]]:
        """The parts into which a question cuts a piece, each with its branch, or −1 for none."""
        column, plotted = question.column, question.column < self.sample.on_axes
        cells = [piece]
        for axis in range(0 if plotted else self.sample.on_axes):
            if self.sample.features[axis].levels:
                cells = [part for cell in cells for _, part in self._cells(cell, axis)]
        for cell in cells:
            if not isinstance(question, Threshold):
                for code, part in (self._cells if plotted else self._by_value)(cell, column):
                    yield int(question.answer(np.array([float(code)]))[0]), part
            elif plotted:
                yield from enumerate(self._split_at(cell, column, question.threshold))
            else:
                offsets = self._expected(cell, column)[:, 0] - question.threshold
                yield from enumerate(halves(cell, offsets.tolist(), next(self._cut_numbers)))

    @cached_property
    def pieces(self) -> dict[int, list[Piece]]:
        """By the node that answers there: a leaf, or a split that never saw the category."""
        pieces: dict[int, list[Piece]] = {number: [] for number in self.tree.nodes}
        pieces[0].append(SQUARE)
        for node in self.tree.splits:
            assert node.question is not None
            reached, pieces[node.number] = pieces[node.number], []
            for piece in reached:
                for branch, part in self._parts(piece, node.question):
                    if part:
                        pieces[node.children[branch] if branch >= 0 else node.number].append(part)
        return pieces

    def _within(self, number: int) -> list[Piece]:
        below = self.tree.below(self.tree.nodes[number])
        return [piece for node in below for piece in self.pieces[node.number]]

    def _class_of(self, node: Node) -> int:
        return int(self.tree.classes[node.majority])

    def _area(self, pieces: Iterable[Piece], color: str) -> Trace:
        gap = (np.nan, np.nan)
        path = [corner for corners, _ in pieces for corner in (*corners, corners[0], gap)]
        return area(*xy(self._placed(path)), color)

    def _lines(self, found: list[Segment], color: str, width: float, name: str = "") -> Trace:
        x0, y0, x1, y1 = self._placed(found).reshape(-1, 4).T
        return segments(x0, y0, x1, y1, color, width=width, name=name)

    def _labelled(self, label: dict[int, Hashable]) -> list[tuple[Piece, Hashable]]:
        return [(piece, label[number]) for number, own in self.pieces.items() for piece in own]

    @cached_property
    def spots(self) -> list[Spot]:
        return [
            Spot(letter, self._placed(piece.corners).tolist())
            for leaf, letter in leaf_letters(self.tree).items()
            for piece in self.pieces[leaf]
        ]

    def regions(self) -> list[Trace]:
        """Each class's pale region, and last the boundary."""
        labelled = self._labelled({n: self._class_of(node) for n, node in self.tree.nodes.items()})
        fills = [
            self._area((piece for piece, label in labelled if label == k), pale(class_color(k)))
            for k in self.sample.offered
        ]
        return [*fills, as_fit(self._lines(borders(labelled), INK, 3, BOUNDARY))]

    def fill(self, numbers: Iterable[int], color: str) -> Trace:
        return self._area((piece for number in numbers for piece in self._within(number)), color)

    def outline(self, numbers: Iterable[int], color: str, name: str) -> Trace:
        """Around each of these nodes' regions."""
        label: dict[int, Hashable] = dict.fromkeys(self.tree.nodes)
        for number in numbers:
            label |= {node.number: number for node in self.tree.below(self.tree.nodes[number])}
        return self._lines(borders(self._labelled(label)), color, 2, name)

    def cut(self, number: int, color: str, *, width: float = 5, name: str = "") -> Trace:
        """The lines that one node's question draws."""
        children = self.tree.nodes[number].children
        labelled = [(piece, child) for child in children for piece in self._within(child)]
        unanswered = [(piece, number) for piece in self.pieces[number]]
        return self._lines(borders([*labelled, *unanswered]), color, width, name)

    def cuts(self) -> Trace:
        """Those of every question, whether or not the class changes there."""
        labelled = self._labelled({number: number for number in self.tree.nodes})
        return self._lines(borders(labelled), pale(INK, 0.5), 1.2, "Splits")

    def letters(self) -> list[Trace]:
        places, letters = [], []
        for leaf, letter in leaf_letters(self.tree).items():
            clear = (_clear_place(self.sample, piece) for piece in self.pieces[leaf])
            if best := min(filter(None, clear), key=lambda found: found[0], default=None):
                places.append(best[1])
                letters.append(letter)
        x, y = xy(self._placed(np.array(places)))
        return badges(x.tolist(), y.tolist(), letters)

"""Convex pieces of the unit square, made by cutting it in two repeatedly, and their borders."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

Point = tuple[float, float]
Segment = tuple[float, float, float, float]
ROUND_OFF = 1e-9


class Piece(NamedTuple):
    corners: Sequence[Point]  # anticlockwise
    # For the side that starts at each corner: the number of the cut that made it, with a sign for
    # the side of that cut on which the piece lies. The square's own edges have 0.
    cuts: Sequence[int]


SQUARE = Piece([(0, 0), (1, 0), (1, 1), (0, 1)], [0] * 4)


def halves(piece: Piece, values: Sequence[float], cut: int) -> tuple[Piece | None, Piece | None]:
    """Where a linear function, with these values at the corners, is at most 0, and above 0."""
    if max(values) <= 0:
        return piece, None
    if min(values) >= 0:
        return None, piece
    corners: tuple[list[Point], list[Point]] = [], []
    cuts: tuple[list[int], list[int]] = [], []
    for k, ((x, y), side) in enumerate(zip(*piece, strict=True)):
        after = (k + 1) % len(values)
        here, there = values[k] > 0, values[after] > 0
        corners[here].append((x, y))
        cuts[here].append(side)
        if here != there:
            share, (next_x, next_y) = values[k] / (values[k] - values[after]), piece.corners[after]
            for half, own in ((here, cut if here else -cut), (there, side)):
                corners[half].append((x + share * (next_x - x), y + share * (next_y - y)))
                cuts[half].append(own)
    return Piece(corners[0], cuts[0]), Piece(corners[1], cuts[1])


def borders(labelled: Iterable[tuple[Piece, Hashable]]) -> list[Segment]:
    """The stretches along which pieces of different labels touch."""
    sides: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
    for (corners, cuts), label in labelled:
        for start, end, cut in zip(corners, [*corners[1:], corners[0]], cuts, strict=True):
            if cut and start != end:
                sides[cut].append((start, end, label))
    found: list[Segment] = []
    for cut in [cut for cut in sides if cut > 0 and -cut in sides]:
        for start, end, label in sides[cut]:
            along = int(abs(end[1] - start[1]) > abs(end[0] - start[0]))
            key = itemgetter(along)
            low, high = sorted((start, end), key=key)
            for *ends, other in sides[-cut]:
                if other != label:
                    first = max(low, min(ends, key=key), key=key)
                    last = min(high, max(ends, key=key), key=key)
                    if last[along] - first[along] > ROUND_OFF:
                        found.append((*first, *last))
    return found

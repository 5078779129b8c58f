"""Hand-placed points: edits to a set, and their form in a link.

Format 1 is "1." and then, in URL-safe base64 without padding, this JSON compressed by zlib:

    [cleared, [erased row, …], [[row, x, y, class], …], [[x, y, class], …]]

The checksum that ends a zlib stream detects a truncated or corrupted link.
"""

import base64
import json
import math
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Floats, Labels
from explorer.data.frame import Frame
from explorer.data.sample import Sample

VERSION = "1"
MAX_EDITS = 2000
MAX_COORDINATE = 1e100
MAX_BYTES = 100 * MAX_EDITS


class Point(NamedTuple):
    x: float
    y: float
    label: int = 0


@dataclass(frozen=True)
class Drawing:
    cleared: bool = False  # whether the set's own points are gone
    erased: tuple[int, ...] = ()
    changed: tuple[tuple[int, Point], ...] = ()
    added: tuple[Point, ...] = ()

    def __post_init__(self) -> None:
        if len(self.erased) + len(self.changed) + len(self.added) > MAX_EDITS:
            raise CannotFit(f"A drawing holds at most {MAX_EDITS:,} edits.")
        points = [*self.added, *(point for _, point in self.changed)]
        if not all(
            abs(point.x) < MAX_COORDINATE and abs(point.y) < MAX_COORDINATE for point in points
        ):
            raise CannotFit("A point's coordinates must be finite numbers below 1e100.")

    def adding(self, point: Point) -> "Drawing":
        return replace(self, added=(*self.added, point))

    def setting(self, point_id: int, point: Point | None) -> "Drawing":
        """With the point that has this id in a sample replaced, or erased."""
        new = () if point is None else (point,)
        if point_id < 0:
            k = -1 - point_id
            return replace(self, added=(*self.added[:k], *new, *self.added[k + 1 :]))
        others = [change for change in self.changed if change[0] != point_id]
        return replace(
            self,
            changed=tuple(sorted([*others, *((point_id, point) for point in new)])),
            erased=self.erased if new else tuple(sorted({*self.erased, point_id})),
        )


def rounded_point(x: float, y: float, label: int, frame: Frame) -> Point:
    """A drawn point, rounded to about a pixel so that links stay short."""
    x_digits, y_digits = (-math.floor(math.log10(span / 2000)) for span in frame.size)
    return Point(round(x, x_digits), round(y, y_digits), label)


def _moved(sample: Sample, rows: Floats, places: Floats) -> Floats:
    """A row moves along the plane, and stays as far from it as it was."""
    numeric = [not feature.levels for feature in sample.features]
    shift = sample.rows_at(places) - sample.rows_at(sample.places(rows))
    moved = rows + shift * numeric
    moved[:, : sample.on_axes] = places[:, : sample.on_axes]
    return moved


def edited(sample: Sample, drawing: Drawing) -> Sample:
    if drawing == Drawing():
        return sample
    rows, y = sample.rows.copy(), sample.y.copy()

    def targets(points: Iterable[Point]) -> Labels:
        return np.array([p.y if sample.is_curve else p.label for p in points], y.dtype)

    def places(points: Iterable[Point]) -> Floats:
        return np.reshape([point[: sample.plotted] for point in points], (-1, sample.plotted))

    def fits(point: Point) -> bool:
        return not sample.classes or point.label < len(sample.classes)

    # A smaller N hides an edit, and a larger one shows it again.
    position = {row: n for n, row in enumerate(sample.ids.tolist())}
    changed = {position[row]: p for row, p in drawing.changed if row in position and fits(p)}
    at = list(changed)
    rows[at], y[at] = _moved(sample, rows[at], places(changed.values())), targets(changed.values())
    untouched = np.delete(sample.ids, at)
    kept = ~np.isin(sample.ids, drawing.erased) & (not drawing.cleared)
    # A row may be held out only because its copy is. Once edited it is no copy, and is placed anew.
    apart = {row: p for row, p in drawing.changed if row not in position and row < len(y)}
    new = {-1 - k: point for k, point in enumerate(drawing.added)}
    added = {row: p for row, p in (new if drawing.cleared else apart | new).items() if fits(p)}
    sample = replace(
        sample,
        rows=np.vstack([rows[kept], sample.rows_at(places(added.values()))]),
        y=np.concatenate([y[kept], targets(added.values())]),
        ids=np.concatenate([sample.ids[kept], np.array(list(added), np.intp)]),
        test_kind=f"{sample.test_kind} of the unedited set",
    )
    sample = replace(
        sample, frame=sample.frame.holding(sample.points[~np.isin(sample.ids, untouched)])
    )
    if not drawing.cleared:
        return sample
    return replace(
        sample,
        test_rows=sample.test_rows[:0],
        y_test=sample.y_test[:0],
        class_truth=None,
        curve_truth=None,
        copies={},
        fold_seed=None,
    )


def encode(drawing: Drawing) -> str:
    if drawing == Drawing():
        return ""
    changed = [[row, *point] for row, point in drawing.changed]
    text = json.dumps(
        [int(drawing.cleared), drawing.erased, changed, drawing.added], separators=(",", ":")
    )
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9))
    return f"{VERSION}.{packed.decode().rstrip('=')}"


def _index(value: object) -> int:
    if not isinstance(value, int) or not 0 <= value < 1_000_000:
        raise ValueError
    return value


def decode(text: str) -> Drawing:
    if not text:
        return Drawing()
    version, mark, packed = text.partition(".")
    if mark and version.isdigit() and version != VERSION:
        raise ValueError("the drawing is in a format that this version does not know")
    try:
        stream = zlib.decompressobj()
        content = stream.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_BYTES)
        if version != VERSION or not stream.eof:
            raise ValueError
        cleared, erased, changed, added = json.loads(content)
        return Drawing(
            bool(cleared),
            tuple(_index(row) for row in erased),
            tuple((_index(row), Point(float(x), float(y), _index(k))) for row, x, y, k in changed),
            tuple(Point(float(x), float(y), _index(k)) for x, y, k in added),
        )
    except (ValueError, TypeError, OverflowError, RecursionError, zlib.error):
        raise ValueError("the drawing is cut short, damaged or too large") from None

"""A file's cells as text, before anything is known about the table among them."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.data.reader.model import Kind, Note

# Arrow keeps a column in one buffer and works on all of it at once: no Python object per cell.
Strings: TypeAlias = Any
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]

SAMPLE_ROWS = 200
SPACES = " \t\r\n\x0b\x0c\xa0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff"


class Merge(NamedTuple):
    """The first and last row and column of a merged cell, from 0."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[Strings]
    lines: Indices  # where each row starts, counted from 1
    widths: Indices  # how many fields each row had in the file
    stored: Mask | None = None  # (columns, rows): the cells that a workbook holds as numbers
    merges: tuple[Merge, ...] = ()

    def row(self, index: int) -> list[str]:
        return [column[index].as_py().strip(SPACES) for column in self.columns]

    def with_rows(self, rows: dict[int, list[str]]) -> "Grid":
        columns = []
        for index, column in enumerate(self.columns):
            head = column[: max(rows) + 1].to_pylist()
            for row, cells in rows.items():
                head[row] = cells[index]
            columns.append(pa.chunked_array([head, *column[len(head) :].chunks], pa.string()))
        return replace(self, columns=columns)


@dataclass(frozen=True, eq=False)
class Column:
    """One column of the table's body."""

    name: str
    cells: Strings
    lines: Indices
    stored: Mask
    kind: Kind | None = None  # as the file declares it
    # Given by a format with rules of its own: only these are gaps, and labels stay as written.
    gap_marks: tuple[str, ...] | None = None


@dataclass(frozen=True, eq=False)
class RawTable:
    """A table's columns, with the roles that its file declares for them."""

    columns: list[Column]
    notes: list[Note]
    target: str | None = None
    ignored: tuple[str, ...] = ()


def trimmed(cells: Strings) -> Strings:
    return pc.utf8_trim(cells, SPACES)


def is_filled(cells: Strings) -> Mask:
    return as_mask(pc.cast(pc.binary_length(pc.utf8_ltrim(cells, SPACES)), pa.bool_()))


def as_mask(flags: Any) -> Mask:
    return np.asarray(flags.fill_null(False).to_numpy(zero_copy_only=False), dtype=bool)


def matches(cells: Strings, pattern: str) -> Mask:
    return as_mask(pc.match_substring_regex(cells, f"^(?:{pattern})$"))


def among(cells: Strings, values: list[str]) -> Mask:
    return as_mask(pc.is_in(cells, pa.array(values, pa.string())))


def null_unless(cells: Strings, keep: Mask) -> Strings:
    """The same cells, null where they are not kept."""
    return cells if keep.all() else pc.if_else(keep, cells, None)


def as_floats(cells: Strings) -> NDArray[np.float64]:
    return np.array(pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False))


def sample_cells(cells: Strings) -> Strings:
    """A sample of the cells that are not null, from the first to the last."""
    cells = cells.drop_null()
    return cells.take(np.arange(0, len(cells), max(1, len(cells) // SAMPLE_ROWS)))

"""Which rows of the grid are the table, and which are titles, remarks or totals."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reader import limits
from explorer.data.reader.gaps import gaps_among_values
from explorer.data.reader.grid import (
    SAMPLE_ROWS,
    Grid,
    Indices,
    Mask,
    Strings,
    among,
    is_filled,
    matches,
    trimmed,
)
from explorer.data.reader.header import Head, find_header, head_of, look_like_values
from explorer.data.reader.model import Note, TableError, note_on_lines
from explorer.wording import counted

RULE = re.compile(r"[-=_+:| ]+")
TOTAL = re.compile(r"(?i)(grand )?totals?:?|sum:?|summe:?|gesamt:?")


@dataclass(frozen=True, eq=False)
class Layout:
    header: int | None
    body: Indices
    filled: Mask  # (columns, rows)
    notes: list[Note]


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    filled = np.array([is_filled(column) for column in grid.columns])
    counts = filled.sum(axis=0)
    used = np.flatnonzero(counts)
    if not len(used):
        raise TableError("The file is empty.")
    if len(used) > limits.MAX_FILLED_LINES:
        raise TableError(limits.TOO_MANY_ROWS)
    head = head_of(grid, used[:SAMPLE_ROWS])
    header: int | None
    if header_row is None:
        header, start = find_header(grid, head)
    elif header_row == 0:
        header, start = None, 0
    elif header_row in grid.lines[used]:
        header = int(np.searchsorted(grid.lines, header_row))
        start = header + 1
    else:
        raise TableError(f"Line {header_row} cannot be the header: it has no cells.")

    keep = np.ones(len(counts), dtype=bool)
    notes = []

    def skip(rows: Indices, why: str) -> None:
        if len(rows := rows[keep[rows]]):
            keep[rows] = False
            notes.append(
                note_on_lines(f"Skipped {counted(len(rows), 'row')} {why}", grid.lines[rows])
            )

    if header is not None:
        keep[header] = False
    skip(used[used < (start if header is None else header)], "above the table")
    skip(used[used < start], "of units or headings below the header")
    keep[:start] = keep[used[-1] + 1 :] = False
    skip(np.flatnonzero(counts == 0), "with no cells")
    if header is not None:
        repeats = _repeats_of(grid, header, filled)
        skip(repeats, "where the header is repeated")
        above = used[np.searchsorted(used, repeats) - 1]
        if counts[header] > 1:
            lone = above[counts[above] == 1]
            skip(lone[~look_like_values(_first_cells(grid, filled, lone))], "with a title")
    skip(
        _remarks(grid, head, filled, np.flatnonzero(keep)),
        "with a title, rule, comment or footnote",
    )
    skip(_totals(grid, filled, np.flatnonzero(keep)), "of totals")
    return Layout(header, np.flatnonzero(keep), filled, notes)


def _repeats_of(grid: Grid, header: int, filled: Mask) -> Indices:
    rows = np.arange(header + 1, len(grid.lines))
    for column, name in zip(grid.columns, grid.row(header), strict=True):
        if name and len(rows):
            cells = pc.utf8_lower(trimmed(column.take(rows)))
            rows = rows[among(cells, [name.lower()])]
    return rows[~filled[~filled[:, header]][:, rows].any(axis=0)]


def _first_cells(grid: Grid, filled: Mask, rows: Indices) -> Strings:
    first = filled[:, rows].argmax(axis=0)
    cells = np.empty(len(rows), dtype=object)
    for index in np.unique(first):
        cells[first == index] = grid.columns[index].take(rows[first == index]).to_pylist()
    return trimmed(pa.array(cells, pa.string()))


def _remarks(grid: Grid, head: Head, filled: Mask, body: Indices) -> Indices:
    """Rules, comments, and lone words that stand where no row of data would have them."""
    if not len(body):
        return body
    counts = filled.sum(axis=0)
    usual = np.median(grid.widths[body])
    rules = np.array([row for row in {body[0], body[-1]} if _is_rule(grid.row(row))], np.intp)
    if np.median(counts[body]) < 2:
        return rules
    rows = body[(counts[body] == 1) | (grid.widths[body] != usual)]
    cells = _first_cells(grid, filled, rows)
    words = ~look_like_values(cells) & ~gaps_among_values(cells)
    lone = words & (counts[rows] == 1)
    column = filled[:, rows].argmax(axis=0)
    leftmost = column == filled[:, body].any(axis=1).argmax()
    last = body[counts[body] > 1].max(initial=0)
    set_off = np.cumsum(counts == 0)[rows] > np.sum(counts[:last] == 0)
    footnote = (rows > last) & (set_off | matches(cells, r"(?i)(sources?|notes?|quelle) ?:.*|\*.*"))
    misplaced = (leftmost & head.value_columns[column]) | (grid.widths[rows] == 1)
    comment = words & (
        (matches(cells, "# .*") & lone) | (matches(cells, "#.*") & head.value_columns[column])
    )
    return np.union1d(rules, rows[comment | (lone & (misplaced | footnote))])


def _is_rule(cells: list[str]) -> bool:
    drawn = "".join(cells)
    return len(drawn) > 1 and RULE.fullmatch(drawn) is not None and ("+" not in cells)


def _totals(grid: Grid, filled: Mask, body: Indices) -> Indices:
    if len(body) > 2:
        index = filled[:, body[-1]].argmax()
        label = grid.row(body[-1])[index]
        if TOTAL.fullmatch(label) and not among(grid.columns[index].take(body[:-1]), [label]).any():
            return body[-1:]
    return body[:0]

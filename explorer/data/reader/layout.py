"""Where the table lies in the grid: its header, its rows and its columns."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reader import limits
from explorer.data.reader.dates import look_like_dates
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
from explorer.data.reader.model import Note, TableError, counted, note_on_lines
from explorer.data.reader.numerals import look_like_numbers

RULE = re.compile(r"[-=_+:| ]+")
UNIT = re.compile(r"[(\[].*[)\]]")
TOTAL = re.compile(r"(?i)(grand )?totals?:?|sum:?|summe:?|gesamt:?")


@dataclass(frozen=True, eq=False)
class Layout:
    header: int | None
    body: Indices
    filled: Mask  # (columns, rows)
    notes: list[Note]


@dataclass(frozen=True, eq=False)
class Head:
    """The first rows that are not empty, with their cells sorted into values, words and gaps."""

    rows: Indices
    cells: np.ndarray  # (rows, columns), like the masks
    values: Mask
    words: Mask
    of_values: Mask  # the columns that hold numbers or dates


def look_like_values(cells: Strings) -> Mask:
    return look_like_numbers(cells) | look_like_dates(cells)


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    filled = np.array([is_filled(column) for column in grid.columns])
    counts = filled.sum(axis=0)
    used = np.flatnonzero(counts)
    if not len(used):
        raise TableError("The file is empty.")
    if len(used) > limits.MAX_FILLED_LINES:
        raise TableError(limits.TOO_MANY_ROWS)
    head = _head(grid, used[:SAMPLE_ROWS])
    header: int | None
    if header_row is None:
        header, start = _find_header(grid, head)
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


def _head(grid: Grid, rows: Indices) -> Head:
    cells = trimmed(
        pa.concat_arrays([c[: rows[-1] + 1].take(rows).combine_chunks() for c in grid.columns])
    )
    shape = (len(grid.columns), len(rows))
    values = look_like_values(cells).reshape(shape).T
    words = ~gaps_among_values(cells).reshape(shape).T & ~values
    lower = slice(len(rows) // 2, None)  # below any titles
    full = (values | words).sum(axis=1, keepdims=True) > 1
    below = words[lower] & full[lower] if full.any() else words[lower]
    of_values = values.any(axis=0) & (values[lower].sum(axis=0) >= below.sum(axis=0))
    text = cells.to_numpy(zero_copy_only=False).reshape(shape).T
    return Head(rows, text, values, words, of_values)


def _find_header(grid: Grid, head: Head) -> tuple[int | None, int]:
    """The header, if there is one, and the row where the data starts."""
    counts = (head.cells != "").sum(axis=1)
    usual = max(Counter(counts.tolist()).items(), key=lambda item: (item[0] * item[1], item[0]))[0]
    headings = (head.words & head.of_values).sum(axis=1)
    values = (head.values & head.of_values).sum(axis=1)
    wide = 2 * counts > usual
    comment = np.array([row[0].startswith("#") for row in head.cells]) & (counts != usual)
    data = np.flatnonzero(wide & (headings == 0) & (values > 0) & ~comment)
    # A line such as "Year, 2024" may come before the header.
    full_headings = np.flatnonzero((counts >= usual) & (headings > 0) & (values == 0))
    if len(full_headings) and (counts[data[data < full_headings[0]]] < usual).all():
        data = data[data > full_headings[0]]
    first = int(data[0]) if len(data) else len(counts)

    spans = (2 * counts >= usual) & ((counts > 1) | (grid.widths[head.rows] >= usual))
    candidates = np.flatnonzero((spans & (headings > 0) & ~comment)[:first])
    if len(candidates):
        # Between equals: the row after the last empty one, and the names before their units.
        block = head.rows - np.arange(len(counts))
        best = max(candidates, key=lambda i: (wide[i], headings[i], counts[i], block[i], -i))
        after = int(best) + 1
        while after < first and not values[after] and _is_units(head, after):
            after += 1
        return int(head.rows[best]), int(head.rows[after - 1]) + 1

    top = int(np.argmax(wide & (counts >= usual - 1) & ~comment))
    if len(data):
        top = min(top, first)
    is_header = _names_are_numbers(head, top) if values[top] else _names_are_new(head, top)
    row = int(head.rows[top])
    if is_header:
        return row, row + 1
    # Without a header, a sparse first row is data if it has a value in the right place.
    while top and values[top - 1] and not headings[top - 1]:
        top -= 1
    return None, int(head.rows[top])


def _is_units(head: Head, row: int) -> bool:
    """Words above the numbers. One such word beside a label is rather a slip in a row of data."""
    headings = np.sum(head.words[row] & head.of_values)
    labels = head.cells[row, head.words[row] & ~head.of_values]
    return bool(headings > 1 or (headings and all(map(UNIT.fullmatch, labels))))


def _names_are_numbers(head: Head, row: int) -> bool:
    """Years, or 0, 1, 2, … as pandas writes them, above a row that is nothing of the kind."""

    def numbering(index: int) -> bool:
        names = [name for name in head.cells[index, head.of_values] if name]
        years = all(re.fullmatch(r"(19|20)\d\d", name) for name in names)
        counting = len(names) > 2 and names == [str(n) for n in range(len(names))]
        # From 1, they must stand beside the name of a column of labels, or an empty corner.
        if names == [str(n + 1) for n in range(len(names))] and not head.of_values[0]:
            counting |= bool(head.words[row + 1 :, 0].all()) and (
                len(names) > 2 or not head.cells[row, 0]
            )
        return len(set(names)) == len(names) > 1 and (years or counting)

    below = range(row + 1, len(head.rows))
    return bool(below) and numbering(row) and not any(map(numbering, below))


def _names_are_new(head: Head, row: int) -> bool:
    """Among words, a header is a row whose cells do not recur in their columns."""
    same = head.cells[row + 1 :] == head.cells[row]
    recurring = same[~same.all(axis=1)].any(axis=0) & head.words[row]
    return bool(2 * recurring.sum() < max(1, head.words[row].sum()))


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
    misplaced = (leftmost & head.of_values[column]) | (grid.widths[rows] == 1)
    comment = words & (
        (matches(cells, "# .*") & lone) | (matches(cells, "#.*") & head.of_values[column])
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

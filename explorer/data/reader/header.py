"""Which of a grid's first rows holds the columns' names."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from explorer.data.reader.dates import look_like_dates, look_like_months
from explorer.data.reader.gaps import gaps_among_values
from explorer.data.reader.grid import Grid, Indices, Mask, Strings, trimmed
from explorer.data.reader.numerals import look_like_numbers

YEAR = re.compile(r"(?:19|20)\d\d")
UNIT = re.compile(r"[(\[].*[)\]]")


@dataclass(frozen=True, eq=False)
class Head:
    """The first rows that are not empty, with their cells sorted into values, words and gaps."""

    rows: Indices
    cells: np.ndarray  # (rows, columns), like the masks
    values: Mask
    words: Mask
    value_columns: Mask  # the columns that hold numbers or dates


def look_like_values(cells: Strings) -> Mask:
    return look_like_numbers(cells) | look_like_dates(cells)


def head_of(grid: Grid, rows: Indices) -> Head:
    cells = trimmed(
        pa.concat_arrays([c[: rows[-1] + 1].take(rows).combine_chunks() for c in grid.columns])
    )
    shape = (len(grid.columns), len(rows))
    values = look_like_values(cells).reshape(shape).T
    # Months are values in a column of months, and names above a column of numbers.
    months = look_like_months(cells).reshape(shape).T
    values = values | (months & (months[1:].sum(axis=0) > 1))
    words = ~gaps_among_values(cells).reshape(shape).T & ~values
    lower = slice(len(rows) // 2, None)  # below any titles
    full = (values | words).sum(axis=1, keepdims=True) > 1
    below = words[lower] & full[lower] if full.any() else words[lower]
    value_columns = values.any(axis=0) & (values[lower].sum(axis=0) >= below.sum(axis=0))
    text = cells.to_numpy(zero_copy_only=False).reshape(shape).T
    return Head(rows, text, values, words, value_columns)


def find_header(grid: Grid, head: Head) -> tuple[int | None, int]:
    """The header, if there is one, and the row where the data starts."""
    counts = (head.cells != "").sum(axis=1)
    usual = max(Counter(counts.tolist()).items(), key=lambda item: (item[0] * item[1], item[0]))[0]
    headings = (head.words & head.value_columns).sum(axis=1)
    values = (head.values & head.value_columns).sum(axis=1)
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
        # Ties go to the row after the last empty one, and the names before their units.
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
    """Words above the numbers. One such word beside a label is more likely a typo in the data."""
    headings = np.sum(head.words[row] & head.value_columns)
    labels = head.cells[row, head.words[row] & ~head.value_columns]
    return bool(headings > 1 or (headings and all(map(UNIT.fullmatch, labels))))


def _names_are_numbers(head: Head, row: int) -> bool:
    """Years, or 0, 1, 2, … as pandas writes them, above a row that is nothing of the kind."""

    def numbering(index: int) -> bool:
        names = [name for name in head.cells[index, head.value_columns] if name]
        years = all(map(YEAR.fullmatch, names))
        counting = len(names) > 2 and names == [str(n) for n in range(len(names))]
        # From 1, they must stand beside the name of a column of labels, or an empty corner.
        if names == [str(n + 1) for n in range(len(names))] and not head.value_columns[0]:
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

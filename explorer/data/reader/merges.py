"""A sheet's merged cells: headings over several columns, and labels beside several rows."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from explorer.data.reader.grid import Grid, Merge
from explorer.data.reader.header import YEAR, look_like_values
from explorer.data.reader.layout import Layout, find_layout
from explorer.data.reader.model import note_on_lines

MAX_HEADER_ROWS = 4


def merged_layout(grid: Grid, header_row: int | None) -> tuple[Grid, Layout]:
    """The layout, and the grid with each merged cell's text wherever the table needs it."""
    layout = find_layout(grid, header_row)
    if not grid.merges and layout.header:
        grid = replace(grid, merges=_implied_merges(grid, layout.header))
    if not grid.merges:
        return grid, layout
    if (top := layout.header) is not None:
        bottom = top
        while header_row is None and bottom - top < MAX_HEADER_ROWS - 1:
            if not _has_names_below(grid, bottom):
                break
            bottom += 1
        while top and bottom - top < MAX_HEADER_ROWS - 1 and _groups_names(grid, top - 1):
            top -= 1
        if top < bottom:
            blank = {row: [""] * len(grid.columns) for row in range(top, bottom)}
            grid = grid.with_rows(blank | {bottom: _joined_names(grid, top, bottom)})
            layout = find_layout(grid, int(grid.lines[bottom]))
            message = "The names join the rows of the header"
            layout.notes.append(note_on_lines(message, grid.lines[top : bottom + 1]))
    return _filled_down(grid, layout), layout


def _implied_merges(grid: Grid, header: int) -> tuple[Merge, ...]:
    """CSV keeps no merges. They show as names that recur, under headings that tell them apart."""
    above, names = grid.row(header - 1), grid.row(header)
    starts, named = [i for i, cell in enumerate(above) if cell], list(filter(None, names))
    if len(starts) < 2 or len(set(named)) == len(named):
        return ()
    ends = [*starts[1:], max(starts[-1], *(i for i, name in enumerate(names) if name)) + 1]
    groups = [names[start:end] for start, end in zip(starts, ends, strict=True)]
    if any(len(set(group)) < len(group) for group in groups):
        return ()
    row = header - 1
    return tuple(Merge(row, a, row, b - 1) for a, b in zip(starts, ends, strict=True) if b - a > 1)


def _crossing(grid: Grid, row: int) -> list[Merge]:
    return [merge for merge in grid.merges if merge.top <= row <= merge.bottom]


def _has_names_below(grid: Grid, row: int) -> bool:
    merges = _crossing(grid, row)
    if not merges or row + 2 >= len(grid.lines):
        return False
    if any(merge.bottom > row for merge in merges):
        return True
    below = grid.row(row + 1)
    words = [cell for cell in below if not YEAR.fullmatch(cell)]
    named = all(all(below[merge.left : merge.right + 1]) for merge in merges)
    return named and not look_like_values(pa.array(words, pa.string())).any()


def _groups_names(grid: Grid, row: int) -> bool:
    """A title is merged too, but it is alone in its row and starts at the table's edge."""
    merges, cells, below = _crossing(grid, row), grid.row(row), grid.row(row + 1)
    if any(merge.bottom > row for merge in merges):
        return True
    edge = next((index for index, name in enumerate(below) if name), 0)
    return bool(merges) and (sum(map(bool, cells)) > 1 or any(cells[edge + 1 :]))


def _joined_names(grid: Grid, top: int, bottom: int) -> list[str]:
    rows = []
    for row in range(top, bottom + 1):
        cells = grid.row(row)
        for merge in _crossing(grid, row):
            text = grid.columns[merge.left][merge.top].as_py().strip()
            cells[merge.left : merge.right + 1] = [text] * (merge.right - merge.left + 1)
        rows.append(cells)
    return [" ".join(dict.fromkeys(filter(None, parts))) for parts in zip(*rows, strict=True)]


def _filled_down(grid: Grid, layout: Layout) -> Grid:
    own = np.arange(len(grid.lines))
    in_body = np.isin(own, layout.body)
    sources: dict[int, np.ndarray] = {}  # by column: the row that each cell takes its text from
    for merge in grid.merges:
        if merge.bottom > merge.top and in_body[merge.top]:
            if merge.left not in sources:
                sources[merge.left] = own.copy()
            sources[merge.left][merge.top : merge.bottom + 1] = merge.top
    if not sources or grid.stored is None:
        return grid
    columns, stored = list(grid.columns), grid.stored.copy()
    for index, rows in sources.items():
        columns[index], stored[index] = columns[index].take(rows), stored[index, rows]
    changed = np.any([rows != own for rows in sources.values()], axis=0) & in_body
    message = "A cell that is merged over several rows was repeated in each"
    layout.notes.append(note_on_lines(message, grid.lines[changed]))
    return replace(grid, columns=columns, stored=stored)

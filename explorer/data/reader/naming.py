"""Which columns of the grid belong to the table, and what each is called."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reader import limits
from explorer.data.reader.grid import Column, Grid, Strings, trimmed
from explorer.data.reader.layout import Layout
from explorer.data.reader.model import Note, TableError, note_on_lines
from explorer.wording import counted, listed, quoted


def named_columns(grid: Grid, layout: Layout) -> tuple[dict[int, Column], list[Note]]:
    """The table's columns, by their index in the grid."""
    body, header = layout.body, layout.header
    limits.check_table_size(len(body), 1)
    contiguous = body[-1] - body[0] + 1 == len(body)
    cells = [c[body[0] : body[-1] + 1] if contiguous else c.take(body) for c in grid.columns]
    used = [bool(flags[body].any()) for flags in layout.filled]
    widths, lines = grid.widths[body], grid.lines[body]
    usual = int(np.bincount(widths).argmax())
    notes = []

    def note(message: str, column: str | None = None) -> None:
        notes.append(Note("columns", message, column))

    if header is None:
        names = [""] * len(cells)
        note("The table has no header, so its columns are numbered.")
    else:
        names = [" ".join(name.split()) for name in grid.row(header)]
        short = grid.widths[header] == usual - 1 and used[usual - 1]
        if short and names[0] and len(cells[0].unique()) == len(body):
            names = ["", *names[:-1]]
            note("The header is one name short, so the first column was taken for row names.")
    if (widths < usual).any():
        message = "Some rows are short. Their cells were placed from the left, and gaps added"
        notes.append(note_on_lines(message, lines[widths < usual]))
    if (long := layout.filled[usual:, body].any(axis=0)).any():
        message = "Some rows have more cells than the rest, so their values may be shifted"
        notes.append(note_on_lines(message, lines[long]))

    kept = [index for index, name in enumerate(names) if name or used[index]]
    if empty := [index + 1 for index, name in enumerate(names) if not (name or used[index])]:
        where = listed(empty, len(empty))
        note(f"Dropped {counted(len(empty), 'empty column')} with no name (number {where}).")
    if header is not None and len(kept) > 1 and not names[kept[0]] and _counts_rows(cells[kept[0]]):
        note(f"Dropped column {kept.pop(0) + 1}, which has no name and only counts the rows.")
    if len(kept) > limits.MAX_COLUMNS:
        raise TableError(limits.TOO_MANY_COLUMNS)

    columns = {}
    taken: set[str] = set()
    reserved = set(names)
    for position, index in enumerate(kept, 1):
        given = names[index]
        name = stem = given or f"Column {position}"
        copy = 1
        while name in taken or (name != given and name in reserved):
            copy += 1
            name = f"{stem} ({copy})"
        taken.add(name)
        if header is not None and name != given:
            problem = f"repeats the name {quoted(given)}" if given else "has no name"
            note(f"Column {index + 1} {problem}, and is now called {quoted(name)}.", name)
        stored = np.zeros(len(body), bool) if grid.stored is None else grid.stored[index, body]
        columns[index] = Column(name, cells[index], lines, stored)
    return columns, notes


def _counts_rows(cells: Strings) -> bool:
    first = cells[0].as_py().strip()
    if first not in ("0", "1"):
        return False
    numbers = pc.cast(pa.array(np.arange(len(cells)) + int(first)), pa.string())
    return bool(pc.all(pc.equal(trimmed(cells), numbers)).as_py())

"""Orange's headers: rows of names, types and flags, or one row of names such as cD#species."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from explorer.data.reader.decoding import SAMPLE_BYTES
from explorer.data.reader.grid import Grid, RawTable, is_filled
from explorer.data.reader.layout import Layout
from explorer.data.reader.model import Kind, Note, note_on_lines
from explorer.data.reader.naming import named_columns
from explorer.wording import listed, quoted

TYPES: dict[str, Kind] = {
    **dict.fromkeys(("c", "continuous"), "number"),
    **dict.fromkeys(("d", "discrete"), "category"),
    **dict.fromkeys(("s", "string", "text"), "text"),
    **dict.fromkeys(("t", "time"), "date"),
}
FLAG = re.compile(r"c|class|m|meta|i|ignore|w|weight|[^=]+=.*")
PREFIXED = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#([^\s\d].*)")
WORD = re.compile(r"(?:\\ |\S)+")
HEAD_ROWS = 12  # the header may follow a title or empty lines
GAP_MARKS = ("", "?", "~", ".", "nan", "NA")


@dataclass(frozen=True)
class Heading:
    name: str
    kind: Kind | None = None
    role: str = ""  # c for the class; m, i or w for meta, ignored or weight
    labels: tuple[str, ...] = ()


def has_tabbed_header(text: bytes) -> bool:
    lines = text[: 16 * SAMPLE_BYTES].decode(errors="ignore").split("\n")[:HEAD_ROWS]
    headings, _, _ = _find_header([line.split("\t") for line in lines])
    return len(headings) > 1


def read_orange(grid: Grid, header_row: int | None) -> tuple[RawTable, int] | None:
    """The table and its header's line; or None if that is no header of Orange's."""
    rows = [grid.row(index) for index in range(min(HEAD_ROWS, len(grid.lines)))]
    headings, top, start = _find_header(rows)
    if not headings or header_row not in (None, grid.lines[top]):
        return None
    grid = grid.with_rows({top: [heading.name for heading in headings]})
    filled = np.array([is_filled(column) for column in grid.columns])
    body = start + np.flatnonzero(filled[:, start:].any(axis=0))
    named, notes = named_columns(grid, Layout(top, body, filled, []))
    if filled[:, :top].any():
        notes.append(note_on_lines("Skipped what stands above the table", grid.lines[:top]))

    columns, ignored = [], []
    classes: list[str] = []
    for index, column in named.items():
        heading = headings[index]
        marks = tuple(mark for mark in GAP_MARKS if mark not in heading.labels)
        columns.append(replace(column, kind=heading.kind, gap_marks=marks))
        if heading.role == "c" and not classes:
            classes.append(column.name)
        elif heading.role:
            ignored.append(column.name)
    message = "Read with Orange's header"
    message += f", and {quoted(classes[0])} as the target." if classes else "."
    if ignored:
        message += f" It marks as no feature: {listed(map(quoted, ignored), len(ignored))}."
    notes.insert(0, Note("columns", message))
    table = RawTable(columns, notes, classes[0] if classes else None, tuple(ignored))
    return table, int(grid.lines[top])


def _find_header(rows: list[list[str]]) -> tuple[list[Heading], int, int]:
    """The headings, the row of their names, and the first row below the header."""
    used = [index for index, row in enumerate(rows) if "".join(row).strip()]
    if used and (headings := _prefixed(rows[used[0]])):
        return headings, used[0], used[0] + 1
    for names, types in pairwise(used):
        # The row of flags may be empty, or follow an empty line.
        for flags in (next((row for row in used if row > types), types + 1), types + 1):
            headings = _three_rows([rows[names], rows[types], *rows[flags : flags + 1]])
            flagged = "class" in map(str.strip, rows[flags]) if headings else False
            if headings and (flagged or names == used[0]):
                return headings, names, flags + 1
    return [], 0, 0


def _three_rows(rows: list[list[str]]) -> list[Heading]:
    if len(rows) < 3:
        return []
    width = max(map(len, rows))
    names, types, flags = ([*map(str.strip, row), *[""] * (width - len(row))] for row in rows)
    # Orange passes over a flag that it does not know, so a sparse row of words will do.
    sparse = 2 * flags.count("") > width and not any(re.match(r"[-+.]?\d", cell) for cell in flags)
    lenient = sparse and sum(cell in TYPES for cell in types) > 1
    headings = []
    for name, declared, marks in zip(names, types, flags, strict=True):
        labels = tuple(word.replace("\\ ", " ") for word in WORD.findall(declared))
        words = WORD.findall(marks.lower())
        kind = "category" if len(labels) > 1 else TYPES.get(declared.lower())
        if (declared and not kind) or not (lenient or all(map(FLAG.fullmatch, words))):
            return []
        role = next((word[0] for word in words if "=" not in word and FLAG.fullmatch(word)), "")
        headings.append(Heading(name, kind, role, labels if len(labels) > 1 else ()))
    # Rows of data may hold only c, d, m and the like, or several words in every cell.
    spelled_out = any(len(cell) > 1 and cell in TYPES for cell in types) or "class" in flags
    lettered = any(cell in TYPES for cell in types) and not all(flags)
    return headings if spelled_out or lettered else []


def _prefixed(names: list[str]) -> list[Heading]:
    def heading(name: str) -> Heading:
        if not (found := PREFIXED.fullmatch(name)):
            return Heading(name)
        kind, role = (re.sub(others, "", found[1]) for others in ("[a-z]", "[A-Z]"))
        return Heading(found[2], TYPES.get(kind.lower()), role)

    return list(map(heading, names)) if any(map(PREFIXED.fullmatch, names)) else []

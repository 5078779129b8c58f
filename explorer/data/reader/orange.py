"""Orange's headers: rows of names, types and flags, or one row of names such as cD#species."""

import re
from dataclasses import dataclass, replace

import numpy as np

from explorer.data.reader.declared import Declared
from explorer.data.reader.decoding import SAMPLE_BYTES
from explorer.data.reader.grid import Grid, is_filled
from explorer.data.reader.layout import Layout
from explorer.data.reader.model import Kind, Note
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
GAP_MARKS = ("", "?", "~", ".", "nan", "NA")


@dataclass(frozen=True)
class Heading:
    name: str
    kind: Kind | None = None
    role: str = ""  # c for the class; m, i or w for meta, ignored or weight
    labels: tuple[str, ...] = ()


def has_tabbed_header(text: bytes) -> bool:
    lines = text[: 16 * SAMPLE_BYTES].decode(errors="ignore").split("\n")[:3]
    return "\t" in lines[0] and bool(_three_rows([line.split("\t") for line in lines]))


def read_orange(grid: Grid) -> Declared | None:
    """None if the grid has no header of Orange's."""
    rows = [grid.row(index) for index in range(min(3, len(grid.lines)))]
    headings = _three_rows(rows)
    start = 3 if headings else 1
    if not (headings := headings or _prefixed(rows[0])):
        return None
    grid = grid.with_rows({0: [heading.name for heading in headings]})
    filled = np.array([is_filled(column) for column in grid.columns])
    body = start + np.flatnonzero(filled[:, start:].any(axis=0))
    named, notes = named_columns(grid, Layout(0, body, filled, []))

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
    return Declared(columns, notes, classes[0] if classes else None, tuple(ignored))


def _three_rows(rows: list[list[str]]) -> list[Heading]:
    if len(rows) < 3:
        return []
    width = max(map(len, rows))
    names, types, flags = ([*map(str.strip, row), *[""] * (width - len(row))] for row in rows)
    headings = []
    for name, declared, marks in zip(names, types, flags, strict=True):
        labels = tuple(word.replace("\\ ", " ") for word in WORD.findall(declared))
        words = WORD.findall(marks.lower())
        kind = "category" if len(labels) > 1 else TYPES.get(declared.lower())
        if (declared and not kind) or not all(map(FLAG.fullmatch, words)):
            return []
        role = next((word[0] for word in words if "=" not in word), "")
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

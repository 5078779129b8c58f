"""Repairs to delimited text. Each keeps the lines' numbers."""

import re
from itertools import compress

import numpy as np
import pyarrow as pa

from explorer.data.reader.dialect import Dialect
from explorer.data.reader.grid import Grid, Indices, is_filled
from explorer.data.reader.header import YEAR
from explorer.data.reader.numerals import look_like_numbers

COMMENTS = re.compile(rb"(?:#[^\n]*\n|[ \t]*\n)++")
# "#" and "# of rooms" are names themselves, and "Source: NASA" is a remark.
NO_NAMES = re.compile(r"^ *(?:[,;|\t]|of )|[:=]\s")


def with_header_uncommented(text: bytes, separator: str) -> tuple[bytes, int | None]:
    """NumPy and gnuplot put the names in a comment above the numbers. Gives that line too."""
    if not (block := COMMENTS.match(text)):
        return text, None
    first = text[block.end() : text.find(b"\n", block.end())].decode()
    cells = first.split() if separator in ("", " ") else first.split(separator)
    numbers = look_like_numbers(pa.array([cell.strip() for cell in cells], pa.string()))
    lines = block[0].decode().split("\n")
    worded = [index for index, line in enumerate(lines) if re.search(r"\w", line)]
    if not worded or 2 * numbers.sum() <= len(cells):
        return text, None
    comment = lines[worded[-1]].lstrip("#")
    years = all(YEAR.fullmatch(cell.strip()) for cell in compress(cells, numbers))
    if years or NO_NAMES.search(comment):  # a row of years is the header itself
        return text, None
    for mark in ("\t", ",", None) if separator in ("", " ", "\t") else (separator,):
        names = [name.strip() for name in comment.strip().split(mark)]
        if len(names) == len(cells) and not look_like_numbers(pa.array(names)).any():
            if separator == " ":
                names = [f'"{name}"' if " " in name else name for name in names]
            lines[worded[-1]] = separator.join(names)
            return "\n".join(lines).encode() + text[block.end() :], worded[-1] + 1
    return text, None


def with_stray_quotes_escaped(
    text: bytes, dialect: Dialect, grid: Grid, starts: Indices, breaks: Indices
) -> tuple[bytes, list[int]]:
    """If the cells that run over several lines contain whole rows, treat their quotes as text.

    `starts` is each row's first line from 0, and `breaks` the line ends inside it. Gives the lines
    that were changed.
    """
    separator, quote = dialect.separator, dialect.quote
    lines, marks = text.decode().split("\n"), int(grid.widths[0]) - 1
    if (single := grid.widths[breaks == 0]).size:
        marks = int(np.bincount(single).argmax()) - 1
    spans = [lines[starts[row] : starts[row] + breaks[row] + 1] for row in np.flatnonzero(breaks)]
    whole = all(line.count(separator) == marks for span in spans for line in span if line)
    # An address of two lines may have a comma in the right place by chance, but hardly a tab.
    if not (marks and whole and (separator == "\t" or breaks.max() > 1)):
        return text, []
    closed = re.compile(f"{quote}(?:[^{quote}]|{quote * 2})*+{quote}")

    def escaped(cell: str) -> str:
        stray = cell.startswith(quote) and not closed.match(cell)
        return quote + cell.replace(quote, quote * 2) + quote if stray else cell

    changed = []
    for index, line in enumerate(lines):
        if quote in line and line.count(separator) == marks:
            lines[index] = separator.join(map(escaped, line.split(separator)))
            if lines[index] != line:
                changed.append(index)
    return "\n".join(lines).encode(), changed


def with_single_tabs(text: bytes, grid: Grid, starts: Indices) -> tuple[bytes, list[int]]:
    """Where the rows have equally many values in unequal places, a run of tabs is one separator."""
    if b"\t\t" not in text or len(np.unique(grid.widths)) == 1:
        return text, []
    filled = np.array([is_filled(column) for column in grid.columns])
    counts, ends = filled.sum(axis=0), len(filled) - filled[::-1].argmax(axis=0)
    most = counts.max()
    full, others = counts == most, (counts > 0) & (counts < most)
    if len(np.unique(ends[full])) < 2 or (ends[others] > most).any() or full.sum() <= others.sum():
        return text, []
    lines, changed = text.split(b"\n"), starts[full & (ends > most)].tolist()
    for index in changed:
        lines[index] = re.sub(rb"\t[\t ]+", b"\t", lines[index].strip())
    return b"\n".join(lines), changed

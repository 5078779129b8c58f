"""Delimited text to a grid."""

import csv
import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from explorer.data.reader import limits
from explorer.data.reader.decoding import SAMPLE_BYTES
from explorer.data.reader.dialect import SEP_LINE, Dialect, first_lines
from explorer.data.reader.grid import Grid, Indices
from explorer.data.reader.model import Note, TableError, note_on_lines
from explorer.data.reader.repairs import with_single_tabs, with_stray_quotes_escaped
from explorer.data.reader.spaced import with_tabs

NO_SEPARATOR = "\x1f"


def split(text: bytes, dialect: Dialect) -> tuple[Grid, list[Note]]:
    first_line = 1
    if declared := SEP_LINE.match(text):
        text, first_line = text[declared.end() :] or b"\n", 2
    tabbed = dialect.separator == "\t"
    if dialect.separator == " ":
        text = with_tabs(text, first_lines(text), dialect.quote)
        dialect = Dialect("\t", dialect.quote, dialect.escape)
    separator = dialect.separator or NO_SEPARATOR
    if dialect.quote.encode() in text and (padded := f"{separator} ".encode()) in text:
        # A quote after `, ` opens a cell. Whole cells are matched, to leave their insides alone.
        quote, mark = dialect.quote.encode(), re.escape(padded[:1])
        cell = b"%b(?:[^%b]|%b%b)*+%b" % ((quote,) * 5)
        if padded + quote in text[:SAMPLE_BYTES]:
            text = re.sub(b"(^|%b) *(%b)" % (mark, cell), rb"\1\2", text, flags=re.MULTILINE)
    dialect = Dialect(separator, dialect.quote, dialect.escape)
    grid, breaks = _grid(text, dialect, first_line)
    notes = []

    def is_closed() -> bool:
        return bool(len(breaks) + breaks.sum() <= text.count(b"\n"))

    if breaks.any() and (tabbed or is_closed()):
        starts = grid.lines - first_line
        repaired, changed = with_stray_quotes_escaped(text, dialect, grid, starts, breaks)
        if changed:
            text = repaired
            grid, breaks = _grid(text, dialect, first_line)
            message = "A quotation mark that is not closed on its line was read as text"
            notes.append(note_on_lines(message, np.add(changed, first_line)))
    if not is_closed():
        raise TableError(f"A quotation mark on line {grid.lines[-1]} is never closed.")
    if breaks.any():
        message = "A quoted cell runs over several lines, which were read as one row"
        notes.append(note_on_lines(message, grid.lines[breaks > 0]))
    elif tabbed:
        text, changed = with_single_tabs(text, grid, grid.lines - first_line)
        if changed:
            grid, _ = _grid(text, dialect, first_line)
            message = "Several tabs in a row were read as one"
            notes.append(note_on_lines(message, np.add(changed, first_line)))
    return grid, notes


def _grid(text: bytes, dialect: Dialect, first_line: int) -> tuple[Grid, Indices]:
    """The grid, and the number of line ends inside each row's cells."""
    line_count = text.count(b"\n")
    try:
        columns, widths = _fields(text, dialect)
    except (pa.ArrowInvalid, csv.Error) as error:
        raise TableError(
            "The text cannot be split into cells: a line is very long, or a quotation mark is "
            "never closed."
        ) from error

    breaks = np.zeros(len(widths), dtype=np.intp)
    if dialect.quote.encode() in text:
        for column in columns:
            ends = column if line_count != len(widths) else column[-1:]
            breaks[-len(ends) :] += pc.count_substring(ends, "\n").to_numpy()
    lines = first_line + np.arange(len(widths)) + np.cumsum(breaks) - breaks
    return Grid(columns, lines, widths), breaks


def _fields(text: bytes, dialect: Dialect) -> tuple[list[pa.Array], np.ndarray]:
    """Arrow splits the rows of the usual width; the others are split here and put back in place."""

    def fields_of(line: str) -> list[str]:
        if line.count(dialect.separator) > 16 * limits.MAX_FIELDS:
            raise TableError(limits.TOO_MANY_COLUMNS)
        if dialect.quote not in line and not dialect.escape:
            return line.split(dialect.separator)
        rows = csv.reader(
            [line],
            delimiter=dialect.separator,
            quotechar=dialect.quote,
            escapechar=dialect.escape or None,
        )
        return next(rows, [""])

    def check_extent(width: int) -> None:
        if width > limits.MAX_FIELDS:
            raise TableError(limits.TOO_MANY_COLUMNS)
        if width * line_count > limits.MAX_TEXT_CELLS:
            raise TableError(limits.TOO_MANY_CELLS)

    def set_aside(row: pa.csv.InvalidRow) -> str:
        irregular[row.number - 1] = row.text
        return "skip" if len(irregular) <= limits.MAX_FILLED_LINES else "error"

    line_count = text.count(b"\n")
    examples = [fields_of(line) for line in first_lines(text).split("\n")]
    if min(sum(map(bool, fields)) for fields in examples) > limits.MAX_COLUMNS:
        raise TableError(limits.TOO_MANY_COLUMNS)
    usual = Counter(map(len, examples)).most_common()[0][0]
    check_extent(usual)
    names = [str(index) for index in range(usual)]
    irregular: dict[int, str] = {}
    try:
        table = pa.csv.read_csv(
            pa.BufferReader(text),
            pa.csv.ReadOptions(column_names=names, use_threads=False),
            pa.csv.ParseOptions(
                delimiter=dialect.separator,
                quote_char=dialect.quote,
                escape_char=dialect.escape or False,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pa.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        if len(irregular) > limits.MAX_FILLED_LINES:
            raise TableError(limits.TOO_MANY_ROWS) from None
        raise
    widths = np.full(len(table) + len(irregular), usual)
    if not irregular:
        return table.columns, widths

    # Arrow drops the last line end from a row's text, even inside a quote that is still open.
    rows = [
        fields_of(line + "\n" if dialect.quote in line else line) for line in irregular.values()
    ]
    is_irregular = np.zeros(len(widths), dtype=bool)
    is_irregular[list(irregular)] = True
    widths[is_irregular] = [len(row) for row in rows]
    check_extent(widths.max())
    order = np.argsort(np.argsort(is_irregular, kind="stable"))
    columns = []
    for index in range(widths.max()):
        regular = table[index].chunks if index < usual else [pa.repeat("", len(table))]
        rest = pa.array([row[index] if index < len(row) else "" for row in rows], pa.string())
        columns.append(pa.chunked_array([*regular, rest]).take(order))
    return columns, widths

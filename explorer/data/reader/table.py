"""The steps of a reading, in order."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.data.reader import limits
from explorer.data.reader.columns import Parsed, finish, parse, settle
from explorer.data.reader.decoding import as_utf8, find_encoding
from explorer.data.reader.delimited import split
from explorer.data.reader.dialect import find_dialect
from explorer.data.reader.grid import Grid, matches
from explorer.data.reader.layout import Layout, find_layout
from explorer.data.reader.model import Note, Options, Reading, TableError
from explorer.data.reader.naming import named_columns
from explorer.data.reader.workbook import is_workbook, open_sheet
from explorer.wording import listed, quoted

AUTOMATIC = Options()
SENTENCE = r"(?s)\s*(?:\S+\s+){3,}\S*"


def read_table(content: bytes, name: str) -> pd.DataFrame:
    """Read a CSV, TSV, text, xlsx, xls or ods file. Gaps are NaN, and incomplete rows are kept.

    The content decides the format; the name is for messages. Raises `TableError` if the file is
    no table, is too large, or can be read in two ways.
    """
    return read(content, name).frame


def read(content: bytes, name: str, options: Options = AUTOMATIC) -> Reading:
    """As `read_table`, with a say in how the table is read and an account of what was done."""
    given = options
    sheets: tuple[str, ...] = ()
    try:
        _check_request(content, options)
        if is_workbook(content):
            grid, sheet, sheets = open_sheet(content, options.sheet)
            options = replace(options, sheet=sheet, separator=None, encoding=None)
            notes = _sheet_notes(sheet, sheets)
        else:
            encoding = options.encoding or find_encoding(content)
            options = replace(options, sheet=None, encoding=encoding)
            utf8 = as_utf8(content, encoding)
            dialect = find_dialect(utf8, options.separator)
            options = replace(options, separator=dialect.separator)
            grid, notes = split(utf8, dialect)
            del utf8

        layout = find_layout(grid, options.header_row)
        header_row = 0 if layout.header is None else int(grid.lines[layout.header])
        options = replace(options, header_row=header_row)
        if not len(layout.body):
            raise TableError("There are no rows of data below the header.")
        if len(layout.body) > limits.MOST_ROWS:
            raise TableError(limits.TOO_MANY_ROWS)
        columns, column_notes = named_columns(grid, layout)
        notes += layout.notes + column_notes

        parsed = [parse(column, options) for column in columns]
        options = settle(parsed, options)
        if (
            not sheets
            and given.separator is None
            and _is_prose(grid, layout, parsed, options.separator)
        ):
            raise TableError(
                "This looks like running text, not a table. If it is a table, name its separator."
            )
        values = {}
        for entry in parsed:
            values[entry.column.name], value_notes = finish(entry, options)
            notes += value_notes
    except TableError as error:
        error.args = (f"Cannot read {quoted(name)}. {error}",)
        error.options, error.sheets = options, sheets or error.sheets
        raise
    return Reading(pd.DataFrame(values, copy=False), options, sheets, tuple(notes))


def _check_request(content: bytes, options: Options) -> None:
    if len(content) > limits.MOST_BYTES:
        limit = limits.MOST_BYTES // limits.MB
        raise TableError(f"The file is larger than {limit} MB, which is the limit.")
    if not content or content.isspace():
        raise TableError("The file is empty.")
    if options.decimal not in (None, ".", ","):
        raise TableError("The decimal mark is a point or a comma.")


def _sheet_notes(sheet: str, sheets: tuple[str, ...]) -> list[Note]:
    others = [quoted(other) for other in sheets if other != sheet]
    message = f"Read the sheet {quoted(sheet)}, and not {listed(others, len(others))}."
    return [Note("sheets", message)] if others else []


def _is_prose(grid: Grid, layout: Layout, parsed: list[Parsed], separator: str | None) -> bool:
    """Only words, in lines that are not divided, or unevenly, or at the commas of sentences."""
    body = layout.body
    kinds = [entry.kind for entry in parsed if not entry.gaps.all()]
    of_values = sum(kind in ("number", "date") for kind in kinds)
    even = np.bincount(grid.widths[body]).max() / len(body)
    if not kinds or (of_values and (even >= 0.5 or 2 * of_values > len(kinds))):
        return False
    if len(parsed) == 1:
        return "text" in kinds or bool(matches(grid.columns[0], SENTENCE).any())
    if even < 0.8 or len(body) < layout.filled.any(axis=0).sum() / 2:
        return True
    if np.median(grid.widths[body]) == 1:
        return True
    if separator == " ":
        return len(body) < 3 or "text" in kinds or even < 1
    names = grid.row(layout.header or 0)
    sentences = names[-1].endswith(".") and len(names[-1].split()) > 2
    return separator == "," and sentences

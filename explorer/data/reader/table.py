"""The steps of a reading, in order."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.reader import limits
from explorer.data.reader.arff import is_arff, read_arff
from explorer.data.reader.columns import Parsed, convert, infer_options, parse
from explorer.data.reader.decoding import as_utf8, find_encoding
from explorer.data.reader.delimited import split
from explorer.data.reader.dialect import find_dialect
from explorer.data.reader.grid import Grid, RawTable, matches
from explorer.data.reader.labels import Words
from explorer.data.reader.layout import Layout
from explorer.data.reader.libsvm import is_libsvm, read_libsvm
from explorer.data.reader.merges import merged_layout
from explorer.data.reader.model import Note, Options, Question, Reading, TableError, note_on_lines
from explorer.data.reader.naming import named_columns
from explorer.data.reader.orange import has_tabbed_header, read_orange
from explorer.data.reader.repairs import with_header_uncommented
from explorer.data.reader.workbook import is_workbook, open_sheet
from explorer.wording import listed, quoted

SENTENCE = r"(?s)\s*(?:\S+\s+){3,}\S*"


@dataclass
class ReadState:
    """What the reader has detected so far. A TableError carries it to the preview."""

    options: Options
    sheets: tuple[str, ...] = ()
    notes: list[Note] = field(default_factory=list)
    question: Question | None = None

    def set_options(self, **options: Any) -> None:
        self.options = replace(self.options, **options)


def read(content: bytes, name: str, options: Options) -> Reading:
    state = ReadState(options)
    try:
        _check_request(content, options)
        source = _sheet(content, state) if is_workbook(content) else _text(content, state)
        if isinstance(source, Grid):
            may_be_prose = not state.sheets and options.separator is None
            table, parsed = _table_in(source, state, may_be_prose)
        else:
            table, parsed = source, [parse(column, state.options) for column in source.columns]
        state.options = infer_options(parsed, state.options)
        notes, values = state.notes + table.notes, {}
        for entry in parsed:
            values[entry.column.name], value_notes = convert(entry, state.options)
            notes += value_notes
    except TableError as error:
        error.args = (f"Cannot read {quoted(name)}. {error}",)
        error.options, error.sheets = state.options, state.sheets or error.sheets
        raise
    return Reading(
        pd.DataFrame(values, copy=False),
        state.options,
        state.sheets,
        tuple(notes),
        table.target,
        table.ignored,
        state.question,
        tuple(p.column.name for p in parsed if isinstance(p.found, Words) and p.found.has_na),
    )


def _sheet(content: bytes, state: ReadState) -> Grid:
    grid, sheet, state.sheets = open_sheet(content, state.options.sheet)
    state.set_options(sheet=sheet, separator=None, encoding=None)
    state.notes += _sheet_notes(sheet, state.sheets)
    return grid


def _text(content: bytes, state: ReadState) -> Grid | RawTable:
    encoding, separator = state.options.encoding, state.options.separator
    if not encoding:
        encoding, state.question = find_encoding(content)
    if state.question:
        state.notes.append(_encoding_note(state.question))
    state.set_options(sheet=None, encoding=encoding)
    text = as_utf8(content, encoding)
    if separator is None:
        for is_format, read_format in ((is_arff, read_arff), (is_libsvm, read_libsvm)):
            if is_format(text):
                state.set_options(header_row=None)
                return read_format(text)
        separator = "\t" if has_tabbed_header(text) else None
    dialect = find_dialect(text, separator)
    state.set_options(separator=dialect.separator)
    uncommented, line = with_header_uncommented(text, dialect.separator)
    if line and state.options.header_row in (None, line):
        text = uncommented
        state.set_options(header_row=line)
        state.notes.append(note_on_lines("The names were taken from a comment", [line]))
    grid, notes = split(text, dialect)
    state.notes += notes
    return grid


def _table_in(grid: Grid, state: ReadState, may_be_prose: bool) -> tuple[RawTable, list[Parsed]]:
    if orange := read_orange(grid, state.options.header_row):
        table, line = orange
        state.set_options(header_row=line)
        return table, [parse(column, state.options) for column in table.columns]
    grid, layout = merged_layout(grid, state.options.header_row)
    state.set_options(header_row=0 if layout.header is None else int(grid.lines[layout.header]))
    columns, notes = named_columns(grid, layout)
    parsed = [parse(column, state.options) for column in columns.values()]
    if may_be_prose and _is_prose(grid, layout, parsed, state.options.separator):
        raise TableError(
            "This looks like running text, not a table. If it is a table, name its separator."
        )
    return RawTable(list(columns.values()), layout.notes + notes), parsed


def _encoding_note(question: Question) -> Note:
    (taken, word), (other, otherwise) = question.choices
    message = (
        f"The file does not show its encoding. On line {question.line}, {quoted(word)} ({taken}) "
        f"could be {quoted(otherwise)} ({other})."
    )
    return Note("encoding", message, lines=(question.line,))


def _check_request(content: bytes, options: Options) -> None:
    if len(content) > limits.MAX_BYTES:
        limit = limits.MAX_BYTES // limits.MB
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
    value_columns = sum(kind in ("number", "date") for kind in kinds)
    even = np.bincount(grid.widths[body]).max() / len(body)
    if not kinds or (value_columns and (even >= 0.5 or 2 * value_columns > len(kinds))):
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

"""Each column's kind and values. Other columns can resolve an ambiguous one."""

from dataclasses import dataclass, replace
from typing import Any, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reader.dates import Dates, look_like_dates, look_like_months, parse_dates
from explorer.data.reader.gaps import gaps_among_labels, gaps_among_values
from explorer.data.reader.grid import (
    Column,
    Mask,
    Strings,
    among,
    matches,
    null_unless,
    sample_cells,
    trimmed,
)
from explorer.data.reader.labels import Words, parse_words
from explorer.data.reader.lookalikes import MAX_UNREADABLE_SHARE, detect_labels
from explorer.data.reader.model import Kind, Note, Options, Question, TableError, ambiguity_error
from explorer.data.reader.numerals import PLAIN, Numbers, look_like_numbers, parse_numbers
from explorer.wording import counted, listed, quoted

EXACT_INTEGERS = 2**53


@dataclass(frozen=True, eq=False)
class Parsed:
    column: Column
    kind: Kind
    gaps: Mask
    found: Numbers | Dates | Words
    notes: tuple[Note, ...] = ()


def parse(column: Column, options: Options) -> Parsed:
    chosen = options.kinds.get(column.name)
    if chosen not in (None, *get_args(Kind)):
        raise TableError(f"A column's kind is number, category, date or text, not {chosen}.")
    kind = chosen or column.kind
    if not chosen and kind == "date" and _likely_kind(column.cells) != "date":
        kind = None  # a declared time may be a count of seconds, or a time of day
    wanted = kind or _likely_kind(column.cells)
    notes: tuple[Note, ...] = ()
    if wanted in ("number", "date"):
        cells = trimmed(column.cells).combine_chunks()
        gaps = gaps_among_values(cells)
        if column.gap_marks:
            gaps = gaps | among(cells, list(column.gap_marks))
        values = null_unless(cells, ~gaps)
        found = (
            parse_numbers(values, column.stored & ~gaps, options.decimal)
            if wanted == "number"
            else parse_dates(values)
        )
        labels = None if kind else detect_labels(values, found.readable)
        if kind or (not labels and _few_unreadable(values, found.readable)):
            return Parsed(column, wanted, gaps, found)
        if labels:
            reason, row = f"it holds {labels[0]}", labels[1]
        else:
            reason, row = f"too many cells are no {wanted}", int(np.argmax(~found.readable & ~gaps))
        message = (
            f"{quoted(column.name)} was read as words, since {reason}, "
            f"such as {quoted(cells[row].as_py())} on line {column.lines[row]}."
        )
        notes = (Note("columns", message, column.name),)
    keep_na = bool(chosen) if options.keep_na is None else column.name in options.keep_na
    words = parse_words(column.cells, column.gap_marks, keep_na)
    return Parsed(column, kind or words.kind, words.gaps, words, notes)


def _likely_kind(cells: Strings) -> Kind:
    """What most of a sample looks like. A column of gaps counts as numbers."""
    sample = trimmed(sample_cells(cells))
    if gaps_among_values(sample).any():
        cells = trimmed(cells)
        if gaps_among_labels(cells).all():
            return "number"
        sample = sample_cells(cells.filter(~gaps_among_values(cells)))
    if _majority(matches(sample, PLAIN)) or _majority(look_like_numbers(sample)):
        return "number"
    return "date" if _majority(look_like_dates(sample) | look_like_months(sample)) else "text"


def _majority(flags: Mask) -> bool:
    return bool(2 * flags.sum() > len(flags))


def _few_unreadable(values: Strings, readable: Mask) -> bool:
    """Whether the unreadable cells are typos, and not labels such as "5more" among 2, 3 and 4."""
    unreadable = len(values) - values.null_count - readable.sum()
    if unreadable <= MAX_UNREADABLE_SHARE * readable.sum():
        return True
    return bool(2 * unreadable <= len(values.filter(readable).unique()))


def infer_options(parsed: list[Parsed], options: Options) -> Options:
    """The decimal mark and the order of dates, where all the columns that show them agree."""
    marks = {p.found.decimal for p in parsed if isinstance(p.found, Numbers)} - {None}
    orders = {p.found.day_first for p in parsed if isinstance(p.found, Dates)} - {None}
    if options.decimal is None and len(marks) == 1:
        options = replace(options, decimal=marks.pop())
    if options.day_first is None and len(orders) == 1:
        options = replace(options, day_first=orders.pop())
    keep_na = tuple(
        p.column.name for p in parsed if isinstance(p.found, Words) and p.found.keeps_na
    )
    return replace(options, kinds={p.column.name: p.kind for p in parsed}, keep_na=keep_na)


def convert(parsed: Parsed, options: Options) -> tuple[Any, list[Note]]:
    """The column's values, and what the user should know about them."""
    column, found, name = parsed.column, parsed.found, parsed.column.name
    notes = [*parsed.notes, *_gap_notes(parsed)]
    if isinstance(found, Words):
        merge = parsed.kind == "category" and options.merge_labels and column.gap_marks is None
        labels, merges = found.labels(name, merge)
        return pd.array(labels, dtype="str"), notes + merges

    def remark(what: str) -> None:
        notes.append(Note("values", f"In {quoted(name)}, {what}.", name))

    values: Any
    if isinstance(found, Numbers):
        mark = options.decimal or found.decimal or _mark_by_default(column, found, options)
        values = found.values[mark]
        if found.decimal and not options.decimal:
            remark(f"the decimal mark is {quoted(mark)}, unlike in other columns")
        if "%" in found.signs:
            remark("percentages were read as fractions: 50% is 0.5")
        if found.trailing_minus:
            remark("a minus after a number was read as its sign: 5- is −5")
        if currencies := [sign for sign in found.signs if sign != "%"]:
            remark(f"{listed(map(quoted, currencies), len(currencies))} was taken off the amounts")
        unread = np.isnan(values) & ~parsed.gaps
        values = _integers_if_possible(values, column)
    else:
        order = found.day_first if options.day_first is None else options.day_first
        if order is None and found.ambiguous is not None:
            raise _date_question(column, found, found.ambiguous)
        values = found.values[bool(order)]
        if found.zoned:
            remark("times with a zone were converted to UTC")
        unread = np.isnat(values) & ~parsed.gaps
    if unread.any():
        lines = tuple(column.lines[unread].tolist())
        texts = tuple(trimmed(column.cells.filter(unread)).to_pylist())
        cases = (f"{quoted(text)} on line {line}" for line, text in zip(lines, texts, strict=True))
        message = (
            f"In {quoted(name)}, {counted(len(lines), 'cell')} could not be read as a "
            f"{parsed.kind} and became a gap: {listed(cases, len(lines))}."
        )
        notes.append(Note("cells", message, name, lines, texts))
    return values, notes


def _gap_notes(parsed: Parsed) -> list[Note]:
    if not parsed.gaps.any():
        return []
    name, lines = parsed.column.name, tuple(parsed.column.lines[parsed.gaps].tolist())
    marks = trimmed(parsed.column.cells.filter(parsed.gaps)).unique().to_pylist()
    written = listed((quoted(mark) if mark else "an empty cell" for mark in marks), len(marks))
    message = f"{quoted(name)} has {counted(len(lines), 'gap')}, written as {written}."
    return [Note("gaps", message, name, lines)]


def _integers_if_possible(values: Any, column: Column) -> Any:
    if not (values == np.rint(values)).all():
        return values
    if np.abs(values).max() < EXACT_INTEGERS:
        return values.astype(np.int64)
    try:
        return np.array(pc.cast(trimmed(column.cells), pa.int64()).to_numpy())
    except pa.ArrowInvalid:
        return values


def _mark_by_default(column: Column, found: Numbers, options: Options) -> str:
    """As programs write tables, 1.234 has a decimal point. Other ambiguities raise an error."""
    if found.ambiguous is None:
        return "."
    ambiguous = found.values["."] != found.values[","]
    with_comma = np.flatnonzero(ambiguous & matches(column.cells, ".*,.*") & found.readable)
    if (options.separator in (",", " ") or column.gap_marks is not None) and not len(with_comma):
        return "."
    row = int(with_comma[0]) if len(with_comma) else found.ambiguous
    choices = tuple((mark, f"{values[row]:.15g}") for mark, values in found.values.items())
    question = _question(column, row, "decimal", choices)
    raise ambiguity_error(question, "which is meant", "decimal mark")


def _date_question(column: Column, found: Dates, row: int) -> TableError:
    choices = tuple(
        (order, f"{pd.Timestamp(values[row]).day} {pd.Timestamp(values[row]):%B %Y}")
        for order, values in found.values.items()
    )
    question = _question(column, row, "day_first", choices)
    return ambiguity_error(question, "whether the day or the month comes first", "order of dates")


def _question(column: Column, row: int, option: Any, choices: Any) -> Question:
    value = column.cells[row].as_py().strip()
    return Question(option, choices, column.name, int(column.lines[row]), value)

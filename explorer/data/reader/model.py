"""What goes into a reading and what comes out. Names, labels and messages are plain text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from explorer.wording import listed, quoted

if TYPE_CHECKING:
    import pandas as pd

Kind = Literal["number", "category", "date", "text"]
Topic = Literal["rows", "cells", "gaps", "labels", "columns", "values", "sheets", "encoding"]


@dataclass(frozen=True)
class Options:
    """How to read a table. None leaves the choice to the reader."""

    sheet: str | None = None
    header_row: int | None = None  # a line of the file or a row of the sheet; 0 for no header
    separator: str | None = None  # " " for columns set apart by spaces, "" for one column
    decimal: str | None = None  # "." or ","
    encoding: str | None = None
    day_first: bool | None = None
    merge_labels: bool = True
    kinds: Mapping[str, Kind] = field(default_factory=dict, hash=False)
    # The columns in which NA is a label. None: those that `kinds` makes a category or text.
    keep_na: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Note:
    """Something that the reader did or could not do, with every line that it concerns."""

    topic: Topic
    message: str
    column: str | None = None
    lines: tuple[int, ...] = ()
    values: tuple[str, ...] = ()  # of unreadable cells, one a line


@dataclass(frozen=True, eq=False)
class Reading:
    """A table, and how it was read."""

    frame: pd.DataFrame
    options: Options  # as given or detected; None where one does not apply
    sheets: tuple[str, ...]
    notes: tuple[Note, ...]
    target: str | None = None  # the column that the file declares as its target
    ignored: tuple[str, ...] = ()  # the columns that the file marks as meta, ignored or weights
    question: Question | None = None  # a word with two readings, of which the first was taken
    with_na: tuple[str, ...] = ()  # the columns of words in which NA may be a label or a gap


@dataclass(frozen=True)
class Question:
    """An ambiguous cell. Setting the named field of `Options` resolves it."""

    option: Literal["decimal", "day_first", "separator", "encoding"]
    choices: tuple[tuple[str | bool, str], ...]  # each: a value of the option, and what it gives
    column: str  # empty for an encoding
    line: int
    value: str


class TableError(ValueError):
    """A file cannot be read. The message is for the user; the rest is for the preview."""

    def __init__(self, message: str, question: Question | None = None) -> None:
        super().__init__(message)
        self.question = question
        self.options = Options()  # what was detected before the reader stopped
        self.sheets: tuple[str, ...] = ()


def ambiguity_error(question: Question, unknown: str, option: str) -> TableError:
    readings = " or ".join(reading for _, reading in question.choices)
    return TableError(
        f"On line {question.line}, {quoted(question.value)} in {quoted(question.column)} could be "
        f"{readings}, and the table does not show {unknown}. Choose the {option}.",
        question,
    )


def note_on_lines(message: str, lines: Iterable[int]) -> Note:
    numbers = tuple(map(int, lines))
    where = f"line{'s' if len(numbers) > 1 else ''} {listed(numbers, len(numbers))}"
    return Note("rows", f"{message} ({where}).", lines=numbers)

"""Tables as people save them: bytes → grid of cells → header and body → typed columns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer.data.reader.model import Kind, Note, Options, Question, Reading, TableError

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Kind", "Note", "Options", "Question", "Reading", "TableError", "read", "read_table"]


def read_table(content: bytes, name: str) -> pd.DataFrame:
    """Read a table in any of the forms of docs/tables.md. Gaps are NaN, and their rows are kept.

    The content decides the format; the name is for messages. Raises `TableError` if the file is
    no table, is too large, or can be read in two ways.
    """
    return read(content, name).frame


def read(content: bytes, name: str, options: Options | None = None) -> Reading:
    """As `read_table`, with options for how the table is read and notes on what was done."""
    from explorer.data.reader import table  # pandas and Arrow load only once a file arrives

    return table.read(content, name, options or Options())

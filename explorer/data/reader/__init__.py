"""Tables as people save them: bytes → grid of cells → header and body → typed columns."""

from explorer.data.reader.model import Kind, Note, Options, Question, Reading, TableError
from explorer.data.reader.table import read, read_table

__all__ = ["Kind", "Note", "Options", "Question", "Reading", "TableError", "read", "read_table"]

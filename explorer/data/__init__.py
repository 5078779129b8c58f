"""Where the points come from: generated sets, real sets, tables and drawings."""

from explorer.data.reader import TableError, read_table

__all__ = ["TableError", "read_table"]

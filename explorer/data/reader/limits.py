"""How large a table may be."""

from explorer.data.reader.model import TableError

MB = 2**20
MAX_BYTES = 50 * MB
MAX_ROWS = 200_000
MAX_COLUMNS = 500

# Before the table is found, the cells around it and the empty ones count too.
MAX_LINES = 2 * MAX_ROWS + 1_000
MAX_FILLED_LINES = MAX_ROWS + 1_000
MAX_FIELDS = 1_024
MAX_TEXT_CELLS = 30_000_000

MAX_UNPACKED_BYTES = 150 * MB
MAX_SHEET_ROWS = MAX_ROWS + 1  # titles count, so that a sheet is refused before it is opened
MAX_SHEET_CELLS = 6_000_000
WORKBOOK_MEMORY = 1_024 * MB
WORKBOOK_SECONDS = 60

TOO_MANY_ROWS = f"The table has more than {MAX_ROWS:,} rows, which is the limit."
TOO_MANY_COLUMNS = f"The table has more than {MAX_COLUMNS} columns, which is the limit."
TOO_MANY_CELLS = f"The table has more than {MAX_TEXT_CELLS:,} cells."


def check_table_size(rows: int, columns: int) -> None:
    if not rows:
        raise TableError("There are no rows of data below the header.")
    if rows > MAX_ROWS:
        raise TableError(TOO_MANY_ROWS)
    if rows * columns > MAX_TEXT_CELLS:
        raise TableError(TOO_MANY_CELLS)


def check_sheet_extent(rows: int, columns: int) -> None:
    if rows > MAX_SHEET_ROWS or columns > MAX_FIELDS or rows * columns > MAX_SHEET_CELLS:
        raise TableError(
            f"A sheet reaches to row {rows:,} and column {columns:,}. The limits are "
            f"{MAX_ROWS:,} rows, {MAX_COLUMNS} columns and {MAX_SHEET_CELLS:,} cells. "
            "Delete any stray cells, or copy the table to a new workbook."
        )

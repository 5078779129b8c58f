"""How large a table may be."""

from explorer.data.reader.model import TableError

MB = 2**20
MOST_BYTES = 50 * MB
MOST_ROWS = 200_000
MOST_COLUMNS = 500

# Before the table is found, the cells around it and the empty ones count too.
MOST_LINES = 2 * MOST_ROWS + 1_000
MOST_FILLED_LINES = MOST_ROWS + 1_000
MOST_FIELDS = 1_024
MOST_TEXT_CELLS = 30_000_000

MOST_UNPACKED_BYTES = 150 * MB
MOST_SHEET_ROWS = MOST_ROWS + 1  # titles count, so that a sheet is refused before it is opened
MOST_SHEET_CELLS = 6_000_000
WORKBOOK_MEMORY = 1_024 * MB
WORKBOOK_SECONDS = 60

TOO_MANY_ROWS = f"The table has more than {MOST_ROWS:,} rows, which is the limit."
TOO_MANY_COLUMNS = f"The table has more than {MOST_COLUMNS} columns, which is the limit."
TOO_MANY_CELLS = f"The table has more than {MOST_TEXT_CELLS:,} cells."


def check_table_size(rows: int, columns: int) -> None:
    if not rows:
        raise TableError("There are no rows of data below the header.")
    if rows > MOST_ROWS:
        raise TableError(TOO_MANY_ROWS)
    if rows * columns > MOST_TEXT_CELLS:
        raise TableError(TOO_MANY_CELLS)


def check_sheet_extent(rows: int, columns: int) -> None:
    if rows > MOST_SHEET_ROWS or columns > MOST_FIELDS or rows * columns > MOST_SHEET_CELLS:
        raise TableError(
            f"A sheet reaches to row {rows:,} and column {columns:,}. The limits are "
            f"{MOST_ROWS:,} rows, {MOST_COLUMNS} columns and {MOST_SHEET_CELLS:,} cells. "
            "Delete any stray cells, or copy the table to a new workbook."
        )

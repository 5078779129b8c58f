"""The script that opens a workbook in a process of its own. It imports nothing of the app.

In: a line of JSON, then the workbook. Out: a line of JSON about the sheet, then one a column.
"""

import contextlib
import io
import json
import re
import sys
from typing import Any

import python_calamine as calamine

MAX_DESCRIPTION_ROWS = 600
DESCRIPTION = re.compile(
    r"(?i)read ?me|about|info(rmation)?|notes?|cover|contents|legende?|meta ?data|code ?book"
    r"|instructions|variables|.*(descrip|dictionary|beschreibung).*"
)


def cap_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not leave the data on disk
        with contextlib.suppress(ValueError):  # the cap is lower already, or the system has none
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def as_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def open_sheet(book: calamine.CalamineWorkbook, name: str) -> calamine.CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except calamine.MergedCellsNotSupported:  # an ods file, whose merges workbook.py finds
        return book.get_sheet_by_name(name, load_merged_cells=False)


def first_table(book: calamine.CalamineWorkbook) -> calamine.CalamineSheet | None:
    """Visible sheets come first. A cover sheet, with one row or column, is the last resort."""
    cover = None
    candidate = None  # the first table, if it may only describe a later one
    for entry in sorted(book.sheets_metadata, key=is_hidden):
        if candidate and is_hidden(entry):
            break
        if entry.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = open_sheet(book, entry.name)
            if sheet.height < 2 or sheet.width < 2:
                if sheet.height > (cover.height if cover else 0):
                    cover = sheet
            elif candidate is None:
                if not may_describe(sheet):
                    return sheet
                candidate = sheet
            elif not DESCRIPTION.fullmatch(sheet.name) and describes(candidate, sheet):
                return sheet
    return candidate or cover


def is_hidden(entry: calamine.SheetMetadata) -> bool:
    return entry.visible != calamine.SheetVisibleEnum.Visible


def may_describe(sheet: calamine.CalamineSheet) -> bool:
    if sheet.height > MAX_DESCRIPTION_ROWS:
        return False
    cells = [cell for row in sheet.to_python() for cell in row if cell != ""]
    words = sum(isinstance(cell, str) for cell in cells)
    return bool(DESCRIPTION.fullmatch(sheet.name)) or 3 * words >= 2 * len(cells)


def describes(sheet: calamine.CalamineSheet, other: calamine.CalamineSheet) -> bool:
    """It lists the other's columns; or it is shorter, and named as notes or written as such."""
    rows = [[as_text(cell).strip().casefold() for cell in row] for row in sheet.to_python()]
    columns = [set(column) for column in zip(*rows, strict=True)]
    for header in other.to_python(nrows=3):
        names = {cell.strip().casefold() for cell in header if isinstance(cell, str)} - {""}
        if any(len(names & column) > max(1, len(names) / 2) for column in columns):
            return True
    sentences = sum(any(len(cell.split()) > 3 for cell in row) for row in rows)
    no_numbers = not any(type(cell) in (int, float) for row in sheet.to_python() for cell in row)
    notes = bool(DESCRIPTION.fullmatch(sheet.name)) or (no_numbers and 2 * sentences >= len(rows))
    return notes and other.height * other.width > sheet.height * sheet.width


def unpack(request: dict[str, Any], content: bytes, found: dict[str, Any]) -> list[list[Any]]:
    book = calamine.load_workbook(io.BytesIO(content))
    found["sheets"] = book.sheet_names
    name = request["sheet"]
    sheet = first_table(book) if name is None else open_sheet(book, name)
    if sheet is None:
        found["failure"] = "empty"
        return []
    rows, columns = (sheet.end[0] + 1, sheet.end[1] + 1) if sheet.end else (0, 0)
    found.update(sheet=sheet.name, rows=rows, columns=columns)
    if rows > request["rows"] or columns > request["columns"] or rows * columns > request["cells"]:
        return []
    cells = sheet.to_python(skip_empty_area=False)
    # A workbook stores a repeated string once, so its size says little about the text in it.
    if sum(len(cell) for row in cells for cell in row if type(cell) is str) > request["characters"]:
        found["failure"] = "text"
        return []
    with contextlib.suppress(calamine.MergedCellsNotSupported, calamine.MergedCellsNotLoaded):
        found["merges"] = [(*start, *end) for start, end in sheet.merged_cell_ranges]
    return cells


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    cap_memory(request["memory"])
    found: dict[str, Any] = {"failure": None, "sheets": [], "merges": []}
    rows = []
    try:
        rows = unpack(request, sys.stdin.buffer.read(), found)
    except calamine.PasswordError:
        found["failure"] = "password"
    except calamine.WorksheetNotFound:
        found["failure"] = "damaged" if request["sheet"] is None else "sheet"
    except (calamine.CalamineError, OSError):
        found["failure"] = "damaged"
    print(json.dumps(found))
    for column in zip(*rows, strict=True):
        stored = "".join("1" if type(cell) in (int, float) else "0" for cell in column)
        print(json.dumps([list(map(as_text, column)), stored]))


if __name__ == "__main__":
    main()

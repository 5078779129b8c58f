"""Workbooks: bytes to a grid.

Calamine allocates a sheet's whole extent, and ends its process if that fails. So the extent is
read from the XML first, and calamine runs in a process of its own, with a cap on memory.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pyarrow as pa

from explorer.data.reader import limits
from explorer.data.reader.grid import Grid, Merge
from explorer.data.reader.model import TableError
from explorer.wording import quoted

ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
DAMAGED = "The file is damaged, too large to unpack, locked, or no xlsx, xls or ods workbook."
PASSWORD = "The workbook is protected by a password. Save a copy without one."
ENCRYPTED_XLSX, ENCRYPTED_ODS = "EncryptedPackage".encode("utf-16-le"), b"encryption-data"
FAILURES = {
    "damaged": DAMAGED,
    "password": PASSWORD,
    "empty": "The workbook is empty.",
    "text": f"The sheet is past the limit of {limits.MAX_BYTES // limits.MB} MB of text.",
}

# Cells with content beyond Z199999. All the others together are within the limits.
FAR_CELL = re.compile(rb' r="([A-Z]{2,9}|[A-Z](?=[2-9]\d{5}|\d{7}))(\d{1,12})"[^>/]*>')
ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell([^>]*)>")
ODS_ROW = re.compile(rb"<table:table-row(?=[ >/])")
ODS_SPAN = re.compile(rb'(rows|columns)-spanned="(\d{1,9})')
ODS_REPEATS = re.compile(rb'-repeated="(\d{1,18})')


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, COMPOUND_FILE))


def open_sheet(content: bytes, sheet: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """The named sheet, or else the first with a table; its name; and the names of all."""
    spans = []
    if content.startswith(ZIP):
        spans = _check_archive(content)
    elif ENCRYPTED_XLSX in content:
        raise TableError(PASSWORD)
    request = {
        "sheet": sheet,
        "memory": limits.WORKBOOK_MEMORY,
        "rows": limits.MAX_SHEET_ROWS,
        "columns": limits.MAX_FIELDS,
        "characters": limits.MAX_BYTES,
        "cells": limits.MAX_SHEET_CELLS,
    }
    try:
        child = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("unpack.py")],
            input=json.dumps(request).encode() + b"\n" + content,
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise TableError("The workbook takes too long to open. Save the table as CSV.") from None
    if child.returncode:
        raise TableError(DAMAGED)

    replies = map(json.loads, io.BytesIO(child.stdout))
    found = next(replies)
    try:
        if found["failure"] == "sheet":
            raise TableError(f"The workbook has no sheet named {quoted(sheet or '')}.")
        if found["failure"]:
            raise TableError(FAILURES[found["failure"]])
        limits.check_sheet_extent(found["rows"], found["columns"])
        if not found["rows"]:
            raise TableError(f"The sheet {quoted(found['sheet'])} is empty.")
    except TableError as error:
        error.sheets = tuple(found["sheets"])
        raise
    columns, stored = [], []
    for cells, flags in replies:
        columns.append(pa.chunked_array([cells], pa.string()))
        stored.append(np.frombuffer(flags.encode(), dtype="S1") == b"1")
    lines = np.arange(1, found["rows"] + 1)
    position = found["sheets"].index(found["sheet"])
    merges = tuple(
        Merge(top, left, min(bottom, len(lines) - 1), min(right, len(columns) - 1))
        for top, left, bottom, right in (
            spans[position] if position < len(spans) else found["merges"]
        )
        if top < len(lines) and left < len(columns)
    )
    grid = Grid(columns, lines, np.full(len(lines), len(columns)), np.array(stored), merges)
    return grid, found["sheet"], tuple(found["sheets"])


def _check_archive(content: bytes) -> list[list[Merge]]:
    """Gives the merged cells of each sheet of an ods file, which calamine does not."""
    merges = []
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
                raise TableError(
                    f"The workbook unpacks to more than {limits.MAX_UNPACKED_BYTES // limits.MB} "
                    "MB, which is the limit. Save the table as CSV."
                )
            for part in parts:
                if part.filename == "META-INF/manifest.xml":
                    if ENCRYPTED_ODS in _unzip(archive, part):
                        raise TableError(PASSWORD)
                elif part.filename == "content.xml":
                    _check_ods(xml := _unzip(archive, part))
                    merges = list(map(_ods_merges, xml.split(b"</table:table>")))
                elif "worksheets/" in part.filename:
                    _check_xlsx(_unzip(archive, part))
    except TableError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise TableError(DAMAGED) from error
    return merges


def _unzip(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """No more than the size that the part declares."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise TableError(DAMAGED)
    with archive.open(part) as stream:
        return stream.read(part.file_size)


def _check_xlsx(xml: bytes) -> None:
    rows, letters = 0, set()
    for cell in FAR_CELL.finditer(xml):
        if cell[1] not in letters or int(cell[2]) > rows:
            letters.add(cell[1])
            rows = max(rows, int(cell[2]))
            last = max(letters, key=lambda name: (len(name), name))
            columns = sum(
                (code - 64) * 26**position for position, code in enumerate(reversed(last))
            )
            limits.check_sheet_extent(rows, columns)


def _repeats(attributes: bytes) -> int:
    return int(found[1]) if (found := ODS_REPEATS.search(attributes)) else 1


def _ods_merges(table: bytes) -> list[Merge]:
    merges, top = [], 0
    for row in ODS_ROW.split(table)[1:] if b"-spanned" in table else ():
        attributes, _, cells = row.partition(b">")
        left = 0
        for cell in ODS_CELL.findall(cells) if b"-spanned" in cells else ():
            span = dict(ODS_SPAN.findall(cell))
            height, width = (max(1, int(span.get(way, 1))) for way in (b"rows", b"columns"))
            if height * width > 1:
                merges.append(Merge(top, left, top + height - 1, left + width - 1))
            left += _repeats(cell)
        top += _repeats(attributes)
    return merges


def _check_ods(xml: bytes) -> None:
    """Empty cells are repeated to the sheet's edge, so only those before a value count."""

    for table in xml.split(b"</table:table>"):
        rows = columns = 0
        for row in ODS_ROW.split(table)[1:]:
            attributes, _, cells = row.partition(b">")
            rows += _repeats(attributes)
            if (last := cells.rfind(b"office:value-type")) >= 0:
                used = cells[: cells.find(b">", last) + 1]
                if b"-repeated" in used:
                    columns = max(columns, sum(map(_repeats, ODS_CELL.findall(used))))
                else:
                    columns = max(columns, used.count(b"<table:table-cell"))
                limits.check_sheet_extent(rows, columns)

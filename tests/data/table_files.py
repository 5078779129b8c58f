"""Writers of small table files, in the forms that the reader takes."""

import csv
import datetime
import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import xlwt

from explorer.data.reader import Options, read

INPUTS = Path(__file__).with_name("inputs")
ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"


def sample_file(name, **options):
    return read((INPUTS / name).read_bytes(), name, Options(**options))


def cells_of(reading):
    """Each column as a list, with None in the gaps."""
    frame = reading.frame
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


def delimited(rows, separator=",", end="\n", encoding="utf-8", **style):
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator, lineterminator=end, **style).writerows(rows)
    return text.getvalue().encode(encoding)


def aligned(rows, justify=str.ljust):
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(justify, map(str, row), widths)) for row in rows)
    return "\n".join(lines).encode()


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(rows, **other_sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, content in {**other_sheets, "Data": rows}.items():
        sheet = book.create_sheet(title)
        for row in content:
            for_sheet = [openpyxl.cell.Cell(sheet, value=value) for value in row]
            for cell in for_sheet:
                if cell.data_type == "f":
                    cell.data_type = "s"
            sheet.append(for_sheet)
    return saved(book)


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    day, plain = xlwt.easyxf(num_format_str="yyyy-mm-dd"), xlwt.easyxf()
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell, day if isinstance(cell, datetime.date) else plain)
    return saved(book)


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods_cell(value, repeats=1):
    start = f'<table:table-cell table:number-columns-repeated="{repeats}"'
    if value == "":
        return f"{start}/>"
    if isinstance(value, datetime.date):
        return f'{start} office:value-type="date" office:date-value="{value}"/>'
    if isinstance(value, str):
        text = f"<text:p>{escape(value)}</text:p>"
        return f'{start} office:value-type="string">{text}</table:table-cell>'
    return f'{start} office:value-type="float" office:value="{value}"/>'


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods_of(body):
    sheet = f'<office:spreadsheet><table:table table:name="Data">{body}</table:table>'
    content = (
        f"<office:document-content><office:body>{sheet}"
        "</office:spreadsheet></office:body></office:document-content>"
    )
    manifest = "<manifest:manifest></manifest:manifest>"
    return zipped({"mimetype": ODS_TYPE, "META-INF/manifest.xml": manifest, "content.xml": content})


def ods(rows):
    """As LibreOffice writes it, with empty cells repeated to the sheet's edges."""
    body = "".join(ods_row("".join(map(ods_cell, row)) + ods_cell("", 16_000)) for row in rows)
    return ods_of(body + ods_row(ods_cell("", 16_384), 1_048_000))


def with_sheet_xml(workbook, change):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    return zipped(parts | {sheet: change(parts[sheet])})


def reading(text, **options):
    return read(text.encode(), "t.csv", Options(**options))


def columns(text, **options):
    return cells_of(reading(text, **options))

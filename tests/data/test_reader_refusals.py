"""What is no table, or too large, is refused with its cause."""

import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.data import TableError, read_table
from explorer.data.reader import Options, read
from tests.data import table_files as files

ROWS = [["x", "y"], [1, 2], [3, 4]]
PROSE = (
    "It was late in the year, and the lectures had ended.\n"
    "Nobody came to the hall any more.\n\n"
    "The porter, who had seen 30 such winters, locked the doors, one by one.\n"
    "Then he went home.\n"
)


def far_cell(place):
    return files.with_sheet_xml(files.xlsx(ROWS), lambda xml: xml.replace(b'"B3"', place))


REFUSALS = {
    "nothing": (lambda: b"", "empty"),
    "only separators": (lambda: b",,\n,,\n", "empty"),
    "only a header": (lambda: b"x,y\n", "no rows"),
    "image": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "neither text nor"),
    "PDF": (lambda: b"%PDF-1.4\n1 0 obj\n2 0 obj\n", "PDF|neither text nor"),
    "JSON": (lambda: b'[\n{"x": 1, "y": 2},\n{"x": 3, "y": 4}\n]', "JSON"),
    "web page": (lambda: b"<!DOCTYPE html>\n<p>1,2</p>\n<p>3,4</p>", "web page"),
    "prose": (PROSE.encode, "running text|not look like a table"),
    "prose without commas": (PROSE.replace(",", "").encode, "running text|not look like a table"),
    "two sentences": (lambda: b"Hello, this is a note.\nIt is short, and ends.\n", "running text"),
    "open quote": (lambda: b'x,y\n1,a\n2,"b\n3,c\n4,d\n', "line 3 is never closed"),
    "open quote in a short row": (lambda: b'x,y\n1,a\n"2,b\n3,c\n', "line 3 is never closed"),
    "other archive": (lambda: files.zipped({"a.txt": "x"}), "no xlsx"),
    "cut xlsx": (lambda: files.xlsx(ROWS)[:900], "damaged"),
    "cut xls": (lambda: files.xls(ROWS)[:900], "damaged"),
    "empty workbook": (lambda: files.xlsx([]), "empty"),
    "encrypted ods": (
        lambda: files.zipped(
            {
                "mimetype": files.ODS_TYPE,
                "META-INF/manifest.xml": "<manifest:file-entry><manifest:encryption-data>"
                "</manifest:encryption-data></manifest:file-entry>",
                "content.xml": bytes(range(256)),
            }
        ),
        "password",
    ),
    "encrypted xlsx": (
        lambda: files.xls(ROWS).replace(
            "Workbook".encode("utf-16-le") + bytes(16), "EncryptedPackage".encode("utf-16-le")
        ),
        "password",
    ),
    "bytes": (lambda: b"1" * (50 * 2**20 + 1), "50 MB"),
    "rows": (lambda: b"x,y\n" + b"1,2\n" * 200_001, "200,000 rows"),
    "columns": (lambda: files.delimited([range(1, 502)] * 3), "500 columns"),
    "one very wide row": (lambda: b"x,y\n" + b"1,2\n" * 99 + b"," * 99_999, "500 columns"),
    "far xlsx cell": (lambda: far_cell(b'"XFD1048576"'), "row 1,048,576 and column 16,384"),
    "large xlsx area": (lambda: far_cell(b'"SF199999"'), "row 199,999 and column 500"),
    "far xlsx cell in other quotes": (lambda: far_cell(b"'XFD1048576'"), "too large"),
    "far xls cell": (
        lambda: files.xls([[1], *[[]] * 65_000, [""] * 255 + [1]]),
        "too large|row 65,002",
    ),
    "ods repeats": (
        lambda: files.ods_of(files.ods_row(files.ods_cell(1, 500), 200_000)),
        "row 200,000 and column 500",
    ),
    "one row too many in a sheet": (lambda: far_cell(b'"B200002"'), "row 200,002"),
    "repeated text": (
        lambda: files.ods_of(files.ods_row(files.ods_cell("x" * 1000, 60), 1000)),
        "50 MB of text",
    ),
    "unpacked size": (lambda: files.zipped({"content.xml": bytes(151 * 2**20)}), "150 MB"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(case):
    make, cause = REFUSALS[case]
    with pytest.raises(TableError, match=f"upload.*({cause})"):
        read_table(make(), "upload")


def test_a_table_at_the_limits_is_read():
    assert read_table(b"x,y\n" + b"1,2\n" * 200_000, "t").shape == (200_000, 2)
    assert read_table(files.delimited([range(1, 501)] * 3), "t").shape == (3, 500)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (Options(encoding="klingon"), "klingon"),
        (Options(encoding="ascii"), "ascii"),
        (Options(separator="::"), "::"),
        (Options(decimal=";"), "decimal mark"),
        (Options(header_row=9), "Line 9"),
        (Options(kinds={"é": "colour"}), "colour"),
    ],
)
def test_an_option_that_cannot_be_used_is_named(options, cause):
    with pytest.raises(TableError, match=re.escape(cause)):
        read("é,y\n1,2\n".encode(), "t", options)


@pytest.mark.parametrize("sheet", ["Blank", "Absent"])
def test_a_sheet_that_cannot_be_read_leaves_the_others_on_offer(sheet):
    with pytest.raises(TableError, match=sheet) as caught:
        read(files.xlsx(ROWS, Blank=[]), "t", Options(sheet=sheet))
    assert caught.value.sheets == ("Blank", "Data")


def assert_table_or_refusal(content, **options):
    with contextlib.suppress(TableError):
        frame = read(content, "t", Options(**options)).frame
        assert frame.size
        assert frame.columns.is_unique


PIECES = [*",,;\t| \n\n\n\r\"'\\#.-%$()é\xa0\0", "a", "1", "234", "NA", "e9", "1/2/2024", "sep="]


@given(st.binary())
def test_any_bytes_give_a_table_or_a_refusal(content):
    assert_table_or_refusal(content)


@given(
    st.lists(st.sampled_from(PIECES), min_size=5, max_size=80),
    st.sampled_from([None, None, ",", " ", "", "'", "\\"]),
    st.sampled_from([None, None, 0, 2]),
    st.sampled_from(["number", "category", "date", "text"]),
)
def test_any_text_and_options_give_a_table_or_a_refusal(pieces, separator, header_row, kind):
    content = "".join(pieces).encode()
    assert_table_or_refusal(content, separator=separator, header_row=header_row, kinds={"a": kind})


@given(st.sampled_from([files.xlsx, files.xls, files.ods]), st.floats(0, 1), st.binary(min_size=1))
def test_a_damaged_workbook_gives_a_table_or_a_refusal(write, place, damage):
    content = write(ROWS)
    start = int(place * len(content))
    assert_table_or_refusal(content[:start] + damage + content[start + len(damage) :])

"""Bytes to UTF-8 text with one kind of line end."""

import codecs
import re

import chardet

from explorer.data.reader import limits
from explorer.data.reader.model import TableError
from explorer.wording import quoted

ENCODINGS = [
    *("ascii", "cp1252", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32"),
]
SAMPLE_BYTES = 8_000
OTHER_FORMATS = {
    "a PDF document": rb"%PDF-",
    "JSON": rb'\s*(\{\s*["}]|\[\s*[\[\]{"]|\[\s*-?[\d.]+\s*,)',
    "a web page or XML": rb"(?i)\s*<(\?xml|!doctype|html|table|svg)",
    "a formatted document": rb"\{\\rtf",
}
NOT_TEXT = "The file is neither text nor a workbook. Use CSV, TSV, text, xlsx, xls or ods."


def find_encoding(content: bytes) -> str:
    encoding = chardet.detect(
        content, include_encodings=ENCODINGS, prefer_superset=False, max_bytes=len(content)
    )["encoding"]
    if encoding is None:
        raise TableError(NOT_TEXT)
    return codecs.lookup(encoding).name


def as_utf8(content: bytes, encoding: str) -> bytes:
    """The text, with one kind of line end."""
    try:
        text = content.decode(encoding).removeprefix("\ufeff").encode()
    except (LookupError, ValueError) as error:
        raise TableError(
            f"The file cannot be read in the encoding {quoted(encoding)}. Choose another encoding."
        ) from error
    if text == content:
        text = content  # one copy is enough
    if b"\0" in text:
        line = text.count(b"\n", 0, text.index(b"\0")) + 1
        raise TableError(f"Line {line} has a zero byte. {NOT_TEXT}")
    for description, start in OTHER_FORMATS.items():
        if re.match(start, text[:SAMPLE_BYTES]):
            raise TableError(f"The file is {description}, not a table. Save the table as CSV.")
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if text.count(b"\n") > limits.MOST_LINES:
        raise TableError(limits.TOO_MANY_ROWS)
    return text if text.endswith(b"\n") else text + b"\n"

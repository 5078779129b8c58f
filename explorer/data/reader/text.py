"""Delimited text: bytes to a grid."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from explorer.data.reader import limits
from explorer.data.reader.gaps import gaps_among_values
from explorer.data.reader.grid import Grid, trimmed
from explorer.data.reader.model import Note, Question, TableError, doubt, note_on_lines, quoted
from explorer.data.reader.numerals import look_like_numbers
from explorer.data.reader.spaced import with_tabs

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
SEPARATORS = [",", ";", "\t", "|", " "]
NO_SEPARATOR = "\x1f"
SAMPLE_BYTES = 8_000
SAMPLE_LINES = 50
SEP_LINE = re.compile(rb'"?sep=([^\n])"?[,;\t ]*\n', re.IGNORECASE)
OTHER_FORMATS = {
    "a PDF document": rb"%PDF-",
    "JSON": rb'\s*(\{\s*["}]|\[\s*[\[\]{"]|\[\s*-?[\d.]+\s*,)',
    "a web page or XML": rb"(?i)\s*<(\?xml|!doctype|html|table|svg)",
    "a formatted document": rb"\{\\rtf",
}
NOT_TEXT = "The file is neither text nor a workbook. Use CSV, TSV, text, xlsx, xls or ods."


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str
    escape: str


def find_encoding(content: bytes) -> str:
    encoding = chardet.detect(
        content, include_encodings=ENCODINGS, prefer_superset=True, max_bytes=len(content)
    )["encoding"]
    if encoding is None:
        raise TableError(NOT_TEXT)
    return encoding.lower()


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
    if text.count(b"\n") > limits.MAX_LINES:
        raise TableError(limits.TOO_MANY_ROWS)
    return text if text.endswith(b"\n") else text + b"\n"


def sample_of(text: bytes) -> str:
    """The first lines that are neither empty nor comments."""
    head = text[: 8 * SAMPLE_BYTES].decode(errors="ignore")
    lines = [line for line in head.split("\n")[:-1] if line.strip()] or [head]
    lines = [line for line in lines if not line.startswith("#")] or lines
    ends = np.cumsum([len(line) for line in lines[:SAMPLE_LINES]])
    return "\n".join(lines[: max(3, int(np.searchsorted(ends, SAMPLE_BYTES)))])


def find_dialect(text: bytes, separator: str | None) -> Dialect:
    import clevercsv  # slow to import, and most visitors never upload

    if separator is None and (declared := SEP_LINE.match(text)):
        separator = declared[1].decode(errors="replace")
    if separator and (len(separator.encode()) > 1 or separator in '"\r\n\0'):
        raise TableError(f"{quoted(separator)} cannot be a separator. Use one plain character.")
    if separator is None and _is_one_column(text):
        separator = ""
    # A run of spaces is one gap, and the spaces around any other separator are padding.
    sample = re.sub(r"(?m)^ | $", "", re.sub(" +", " ", sample_of(text)))
    sample = re.sub(r" ?([,;\t|]) ?", r"\1", sample)[: 2 * SAMPLE_BYTES]
    found = clevercsv.Detector().detect(sample, [separator] if separator else SEPARATORS)
    if found is None:
        if separator is None:
            raise TableError("No columns can be made out. If this is a table, name its separator.")
        return Dialect(separator, '"', "")
    return Dialect(
        (found.delimiter or "") if separator is None else separator,
        "'" if found.quotechar == "'" else '"',  # the first quoted cell may come after the sample
        "\\" if found.escapechar == "\\" else "",
    )


def _is_one_column(text: bytes) -> bool:
    """Under a name, each line is one number. A comma in all of them may part two columns."""
    name, *lines = sample_of(text).split("\n")
    if not lines or re.search(r"[,;\t|]", name) or " " in "".join(map(str.strip, lines)):
        return False
    cells = pa.array([name, *lines])
    numbers = look_like_numbers(trimmed(cells))
    if numbers[0] or not (numbers | gaps_among_values(cells))[1:].all() or not numbers.any():
        return False
    if not all("," in line for line in lines):
        return True
    line = text.count(b"\n", 0, text.find(b"\n" + lines[0].encode()) + 1) + 1
    choices = (("", "one number"), (",", "two cells"))
    question = Question("separator", choices, name, line, lines[0])
    raise doubt(question, "whether commas part the cells", "separator")


def split(text: bytes, dialect: Dialect) -> tuple[Grid, list[Note]]:
    first_line = 1
    if declared := SEP_LINE.match(text):
        text, first_line = text[declared.end() :] or b"\n", 2
    if dialect.separator == " ":
        text = with_tabs(text, sample_of(text), dialect.quote)
        dialect = Dialect("\t", dialect.quote, dialect.escape)
    separator = dialect.separator or NO_SEPARATOR
    if dialect.quote.encode() in text and (padded := f"{separator} ".encode()) in text:
        # A quote after `, ` opens a cell. Whole cells are matched, to leave their insides alone.
        quote, mark = dialect.quote.encode(), re.escape(padded[:1])
        cell = b"%b(?:[^%b]|%b%b)*+%b" % ((quote,) * 5)
        if padded + quote in text[:SAMPLE_BYTES]:
            text = re.sub(b"(^|%b) *(%b)" % (mark, cell), rb"\1\2", text, flags=re.MULTILINE)
    line_count = text.count(b"\n")
    try:
        columns, widths = _fields(text, Dialect(separator, dialect.quote, dialect.escape))
    except (pa.ArrowInvalid, csv.Error) as error:
        raise TableError(
            "The text cannot be split into cells: a line is very long, or a quotation mark is "
            "never closed."
        ) from error

    breaks = np.zeros(len(widths), dtype=np.intp)
    if dialect.quote.encode() in text:
        for column in columns:
            ends = column if line_count != len(widths) else column[-1:]
            breaks[-len(ends) :] += pc.count_substring(ends, "\n").to_numpy()
    lines = first_line + np.arange(len(widths)) + np.cumsum(breaks) - breaks
    if len(widths) + breaks.sum() > line_count:
        raise TableError(f"A quotation mark on line {lines[-1]} is never closed.")
    message = "A quoted cell runs over several lines, which were read as one row"
    notes = [note_on_lines(message, lines[breaks > 0])] if breaks.any() else []
    return Grid(columns, lines, widths), notes


def _fields(text: bytes, dialect: Dialect) -> tuple[list[pa.Array], np.ndarray]:
    """Arrow splits the rows of the usual width; the others are split here and put back in place."""

    def fields_of(line: str) -> list[str]:
        if line.count(dialect.separator) > 16 * limits.MAX_FIELDS:
            raise TableError(limits.TOO_MANY_COLUMNS)
        if dialect.quote not in line and not dialect.escape:
            return line.split(dialect.separator)
        rows = csv.reader(
            [line],
            delimiter=dialect.separator,
            quotechar=dialect.quote,
            escapechar=dialect.escape or None,
        )
        return next(rows, [""])

    def check_extent(width: int) -> None:
        if width > limits.MAX_FIELDS:
            raise TableError(limits.TOO_MANY_COLUMNS)
        if width * line_count > limits.MAX_TEXT_CELLS:
            raise TableError(f"The table has more than {limits.MAX_TEXT_CELLS:,} cells.")

    def set_aside(row: pa.csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip" if len(odd) <= limits.MAX_FILLED_LINES else "error"

    line_count = text.count(b"\n")
    examples = [fields_of(line) for line in sample_of(text).split("\n")]
    if min(sum(map(bool, fields)) for fields in examples) > limits.MAX_COLUMNS:
        raise TableError(limits.TOO_MANY_COLUMNS)
    usual = Counter(map(len, examples)).most_common()[0][0]
    check_extent(usual)
    names = [str(index) for index in range(usual)]
    odd: dict[int, str] = {}
    try:
        table = pa.csv.read_csv(
            pa.BufferReader(text),
            pa.csv.ReadOptions(column_names=names, use_threads=False),
            pa.csv.ParseOptions(
                delimiter=dialect.separator,
                quote_char=dialect.quote,
                escape_char=dialect.escape or False,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pa.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        if len(odd) > limits.MAX_FILLED_LINES:
            raise TableError(limits.TOO_MANY_ROWS) from None
        raise
    widths = np.full(len(table) + len(odd), usual)
    if not odd:
        return table.columns, widths

    # Arrow drops the last line end from a row's text, even inside a quote that is still open.
    rows = [fields_of(line + "\n" if dialect.quote in line else line) for line in odd.values()]
    is_odd = np.zeros(len(widths), dtype=bool)
    is_odd[list(odd)] = True
    widths[is_odd] = [len(row) for row in rows]
    check_extent(widths.max())
    order = np.argsort(np.argsort(is_odd, kind="stable"))
    columns = []
    for index in range(widths.max()):
        even = table[index].chunks if index < usual else [pa.repeat("", len(table))]
        rest = pa.array([row[index] if index < len(row) else "" for row in rows], pa.string())
        columns.append(pa.chunked_array([*even, rest]).take(order))
    return columns, widths

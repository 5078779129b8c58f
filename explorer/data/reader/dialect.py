"""How a text separates and quotes its cells."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.csv

from explorer.data.reader.decoding import SAMPLE_BYTES
from explorer.data.reader.gaps import gaps_among_values
from explorer.data.reader.grid import trimmed
from explorer.data.reader.model import Question, TableError, ambiguity_error
from explorer.data.reader.numerals import look_like_numbers
from explorer.wording import quoted

SEPARATORS = [",", ";", "\t", "|", " "]
SAMPLE_LINES = 50
SEP_LINE = re.compile(rb'"?sep=([^\n])"?[,;\t ]*\n', re.IGNORECASE)
# A number, which may hold commas, or text with no other separator and no stray quotation mark.
ONE_VALUE = re.compile(
    r"""[-+−$€£]?\d+(?:[., ]\d{3})*,\d+(?:\.\d+)?(?:[eE][-+]?\d+)?\ ?[%€]?
    | (?!'|[-+]?[\d.]+\ [-+]?[\d.]+$) [^,;\t|"\n]*""",
    re.VERBOSE,
)
STRAY_MARK = re.compile(r"""\\["']|^'.*'$""")
SPACED_CELLS = re.compile(r"""\d [-+.]?\d|["'] ["'\d]|\d ["']""")


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str
    escape: str


def first_lines(text: bytes) -> str:
    """Those that are neither empty nor comments."""
    head = text[: 8 * SAMPLE_BYTES].decode(errors="ignore")
    lines = [line for line in head.split("\n")[:-1] if line.strip()] or [head]
    lines = [line for line in lines if not line.startswith("#")] or lines
    ends = np.cumsum([len(line) for line in lines[:SAMPLE_LINES]])
    return "\n".join(lines[: max(3, int(np.searchsorted(ends, SAMPLE_BYTES)))])


def find_dialect(text: bytes, separator: str | None) -> Dialect:
    if separator is None and (declared := SEP_LINE.match(text)):
        separator = declared[1].decode(errors="replace")
    if separator and (len(separator.encode()) > 1 or separator in '"\r\n\0'):
        raise TableError(f"{quoted(separator)} cannot be a separator. Use one plain character.")
    if separator is None and _is_one_column(text):
        separator = ""
    # A run of spaces is one gap, and the spaces around any other separator are padding.
    sample = re.sub(r"(?m)^ | $", "", re.sub(" +", " ", first_lines(text)))
    sample = re.sub(r" ?([,;\t|]) ?", r"\1", sample)[: 2 * SAMPLE_BYTES]
    return _best_dialect(sample, separator)


def _best_dialect(sample: str, separator: str | None) -> Dialect:
    """Ties go to the first. A double quote is the default: it may first come after the sample."""
    present = [each for each in SEPARATORS if each in sample]
    has_single_quotes = re.search(r"(?<!\w)'", sample) and re.search(r"'(?!\w)", sample)
    candidates = [
        Dialect(each, quote, escape)
        for each in ([*present, ""] if separator is None else [separator])
        for quote in ('"', "'")
        if quote == '"' or (quote != each and has_single_quotes)
        for escape in ("", "\\")
        if not escape or (escape != each and (escape + quote in sample or escape + each in sample))
    ]
    return max(candidates, key=lambda dialect: _consistency(sample, dialect))


def _consistency(sample: str, dialect: Dialect) -> tuple[float, int]:
    """High where rows are of one length, and cells look like single values. Stray marks break ties.

    The score follows CleverCSV's data consistency measure: row shape times share of plain values.
    """
    quote = dialect.quote
    reader = csv.reader(
        io.StringIO(sample, newline=""),
        delimiter=dialect.separator or "\0",
        quotechar=quote,
        escapechar=dialect.escape or None,
    )
    rows = [row for row in reader if row] or [[""]]
    lengths = Counter(map(len, rows))
    even_under_title = len(rows[0]) > 1 and len(set(map(len, rows[1:]))) == 1
    is_ragged = len(lengths) > 1 and not even_under_title
    if dialect.separator == " " and is_ragged and not SPACED_CELLS.search(sample):
        return 0, 0  # the spaces between words
    shape = sum(count * max(n - 1, 0.001) / n for n, count in lengths.items()) / len(lengths)
    cells = [cell for row in rows for cell in row]
    escaped = (dialect.escape or quote) + quote
    values = sum(
        bool(ONE_VALUE.fullmatch(cell.replace(dialect.separator or "\0", "")))
        or quote + cell.replace(quote, escaped) + quote in sample
        for cell in cells
    )
    stray_marks = sum(bool(STRAY_MARK.search(cell)) for cell in cells)
    return shape * max(values / len(cells), 1e-10), -stray_marks


def _is_one_column(text: bytes) -> bool:
    """Under a name, each line is one number. A comma in all of them may separate two columns."""
    name, *lines = first_lines(text).split("\n")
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
    raise ambiguity_error(question, "whether commas separate the cells", "separator")

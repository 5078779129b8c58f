"""How a text parts and quotes its cells."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.csv

from explorer.data.reader.decoding import SAMPLE_BYTES
from explorer.data.reader.gaps import gaps_among_values
from explorer.data.reader.grid import trimmed
from explorer.data.reader.model import Question, TableError, doubt
from explorer.data.reader.numerals import look_like_numbers
from explorer.wording import quoted

SEPARATORS = [",", ";", "\t", "|", " "]
SAMPLE_LINES = 50
SEP_LINE = re.compile(rb'"?sep=([^\n])"?[,;\t ]*\n', re.IGNORECASE)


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
    import clevercsv  # slow to import, and most visitors never upload

    if separator is None and (declared := SEP_LINE.match(text)):
        separator = declared[1].decode(errors="replace")
    if separator and (len(separator.encode()) > 1 or separator in '"\r\n\0'):
        raise TableError(f"{quoted(separator)} cannot be a separator. Use one plain character.")
    if separator is None and _is_one_column(text):
        separator = ""
    # A run of spaces is one gap, and the spaces around any other separator are padding.
    sample = re.sub(r"(?m)^ | $", "", re.sub(" +", " ", first_lines(text)))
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
    raise doubt(question, "whether commas part the cells", "separator")

"""LIBSVM's and SVMlight's format: on each line a label, then index:value for what is not 0."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reader import limits
from explorer.data.reader.dialect import first_lines
from explorer.data.reader.grid import (
    Column,
    Indices,
    RawTable,
    Strings,
    is_filled,
    matches,
    trimmed,
)
from explorer.data.reader.model import Note, TableError
from explorer.data.reader.numerals import PLAIN
from explorer.wording import quoted

LABEL, QUERY = "label", "qid"
PAIR = rf"(?:\d{{1,12}}|{QUERY}):(?:{PLAIN}|(?i:nan)|\?)"
ROW = rf"{PLAIN}(?:\s+{PAIR})*"
ROW_START = re.compile(rf"\s*[-+.,\deE]+\s+{PAIR}(?:\s|$)")
TIME_OF_DAY = re.compile(r"[0-2]?\d:[0-5]\d")


def is_libsvm(text: bytes) -> bool:
    lines = [line.partition("#")[0] for line in first_lines(text).split("\n")]
    lines = [line for line in lines if len(line.split()) > 1]
    rows = [line for line in lines if ROW_START.match(line)]
    pairs = [word for line in rows for word in line.split() if ":" in word]
    return 2 * len(rows) > len(lines) and not all(map(TIME_OF_DAY.fullmatch, pairs))


def read_libsvm(text: bytes) -> RawTable:
    lines = pc.split_pattern(pa.array([text.decode()]), "\n").flatten()
    lines = trimmed(pc.replace_substring_regex(lines, "#.*", ""))
    numbers = np.flatnonzero(is_filled(lines)) + 1
    limits.check_table_size(len(numbers), 1)
    lines = lines.take(numbers - 1)
    if (wrong := ~matches(lines, ROW)).any():
        row = int(wrong.argmax())
        raise _wrong_line(lines[row].as_py(), numbers[row])

    words = pc.utf8_split_whitespace(lines)
    pairs = pc.list_slice(words, 1)
    rows = pc.list_parent_indices(pairs).to_numpy()
    halves = pc.split_pattern(pairs.flatten(), ":")
    # The query's number is taken as the feature with index −1.
    written = pc.replace_substring(pc.list_element(halves, 0), QUERY, "-1")
    indices = pc.cast(written, pa.int64()).to_numpy()
    first, last = 0 if (indices == 0).any() else 1, int(indices.max(initial=0))
    queries = (QUERY,) if (indices < 0).any() else ()
    if (width := len(queries) + last - first + 2) > limits.MAX_COLUMNS:
        raise TableError(
            f"Line {numbers[rows[indices.argmax()]]} has feature {last:,}. "
            f"{limits.TOO_MANY_COLUMNS}"
        )
    limits.check_table_size(len(numbers), width)

    values = pa.concat_arrays([pa.array(["0"]), pc.list_element(halves, 1)])
    positions = np.zeros((last + 2, len(numbers)), np.int32)  # of each cell in `values`
    own = np.arange(1, len(values), dtype=np.int32)
    positions[indices + 1, rows] = own
    if (lost := positions[indices + 1, rows] != own).any():
        row, index = rows[lost.argmax()], indices[lost.argmax()]
        raise TableError(f"Line {numbers[row]} gives {QUERY if index < 0 else index}: twice.")

    cells = {name: values.take(positions[0]) for name in queries}
    cells |= {f"x{index}": values.take(positions[index + 1]) for index in range(first, last + 1)}
    cells[LABEL] = pc.list_element(words, 0)
    message = (
        f"Read as LIBSVM's format, with {quoted(LABEL)} as the target. "
        "A feature that a line leaves out is 0."
    )
    columns = [_column(name, column, numbers) for name, column in cells.items()]
    return RawTable(columns, [Note("columns", message)], LABEL, queries)


def _column(name: str, cells: Strings, lines: Indices) -> Column:
    stored = np.zeros(len(lines), bool)
    return Column(name, pa.chunked_array([cells]), lines, stored, "number", gap_marks=("?",))


def _wrong_line(line: str, number: int) -> TableError:
    label, *pairs = line.split()
    if re.fullmatch(r"\d+(?:,\d+)+", label):
        return TableError(f"Line {number} has several labels, {quoted(label)}. A row may have one.")
    wrong = next((pair for pair in pairs if not re.fullmatch(PAIR, pair)), label)
    return TableError(
        f"Line {number} has {quoted(wrong)}. In LIBSVM's format a line is a number, "
        "then pairs such as 3:0.5."
    )

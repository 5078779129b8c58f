"""Weka's ARFF: attributes declared in a header, then dense or sparse rows."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reader import limits
from explorer.data.reader.grid import Column, Indices, RawTable, Strings, among, trimmed
from explorer.data.reader.model import Kind, Note, TableError, note_on_lines
from explorer.wording import counted, quoted

START = re.compile(rb"(?i)(?:\s|%[^\n]*)*+@(?:relation|attribute)\s")
QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({QUOTED}|[^\s{{]++)\s*(.+)")
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|[^%])*+")
VALUE = re.compile(rf"""\s*+({QUOTED}|(?!['"])[^,]*+)\s*+(?:,|$)""")
WORD = re.compile(rf"{QUOTED}|[^\s,]+")
SPARSE_VALUE = re.compile(rf"\s*+(\d{{1,9}})\s++({QUOTED}|[^\s,]++)\s*+,?")
WEIGHT = re.compile(r"(?<=[,}\s])\{\s*[\d.eE+-]+\s*\}$")
SPECIAL = re.compile(r"""['"{%]""")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
KINDS: dict[str, Kind] = {
    **dict.fromkeys(("numeric", "real", "integer"), "number"),
    "string": "text",
    "date": "date",
}
# The fields of Java's date patterns, as strptime writes them.
DATE_FIELDS = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m"},
    **{"dd": "%d", "d": "%d", "EEEE": "%A", "EEE": "%a", "HH": "%H", "H": "%H", "hh": "%I"},
    **{"h": "%I", "mm": "%M", "ss": "%S", "SSS": "%f", "a": "%p", "Z": "%z", "XXX": "%z"},
}
CELL_SEPARATOR = "\0"  # text with a zero byte is refused before it comes here


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Kind
    labels: tuple[str, ...] = ()
    date_pattern: str = ""

    @property
    def omitted(self) -> str:
        """The value that a sparse row means by leaving it out."""
        return self.labels[0] if self.labels else "0" if self.kind == "number" else "?"


def is_arff(text: bytes) -> bool:
    return START.match(text) is not None


def read_arff(text: bytes) -> RawTable:
    numbered = enumerate(map(str.strip, text.decode().split("\n")), 1)
    lines = [(number, line) for number, line in numbered if line and line[0] != "%"]
    attributes, start = _header(lines)
    body = lines[start:]
    limits.check_table_size(len(body), len(attributes))

    rows, weighted = [], []
    omitted = [attribute.omitted for attribute in attributes]
    for number, line in body:
        if not SPECIAL.search(line) and line.count(",") == len(attributes) - 1:
            rows.append(line.replace(",", CELL_SEPARATOR))
            continue
        line = _without_comment(line)
        if weight := WEIGHT.search(line):
            line = line[: weight.start()].rstrip().removesuffix(",")
            weighted.append(number)
        sparse = line.startswith("{")
        cells = _sparse(line, number, omitted) if sparse else _dense(line, number, len(attributes))
        rows.append(CELL_SEPARATOR.join(cells))
    flat = pc.split_pattern(pa.array(rows, pa.string()), CELL_SEPARATOR).flatten()
    numbers = np.array([number for number, _ in body])
    columns = [
        _column(attribute, flat.take(np.arange(index, len(flat), len(attributes))), numbers)
        for index, attribute in enumerate(attributes)
    ]

    names = [attribute.name for attribute in attributes]
    target = next((name for name in names if name.lower() == "class"), names[-1])
    notes = [Note("columns", f"Read as Weka's ARFF, with {quoted(target)} as the target.")]
    if weighted:
        notes.append(note_on_lines("The weights of rows are not used", weighted))
    for attribute, column in zip(attributes, columns, strict=True):
        if attribute.labels and (new := ~among(column.cells, [*attribute.labels, "?", ""])).any():
            message = f"{quoted(column.name)} has labels that its @attribute line does not list"
            notes.append(note_on_lines(message, numbers[new]))
    return RawTable(columns, notes, target)


def _header(lines: list[tuple[int, str]]) -> tuple[list[Attribute], int]:
    """The attributes, and the index in `lines` of the first row."""
    attributes: dict[str, Attribute] = {}
    index = 0
    while index < len(lines):
        number, line = lines[index][0], _without_comment(lines[index][1])
        index += 1
        if line.lower() == "@data":
            if not attributes:
                raise TableError("The ARFF file has no @attribute line.")
            return list(attributes.values()), index
        if line.lower().startswith("@relation"):
            continue
        parts = [line]
        if "{" in line:  # a list of labels may run over several lines
            while "}" not in parts[-1] and index < len(lines) and lines[index][1][0] != "@":
                parts.append(_without_comment(lines[index][1]))
                index += 1
        attribute = _attribute(" ".join(parts), number)
        if attribute.name in attributes:
            raise TableError(f"Line {number} declares {quoted(attribute.name)} a second time.")
        attributes[attribute.name] = attribute
        if len(attributes) > limits.MAX_COLUMNS:
            raise TableError(limits.TOO_MANY_COLUMNS)
    raise TableError("The ARFF file has no @data line.")


def _attribute(line: str, number: int) -> Attribute:
    if not (found := ATTRIBUTE.fullmatch(line)):
        raise TableError(
            f"Line {number} should be “@attribute NAME TYPE” or “@data”, and is {quoted(line)}."
        )
    name, declared = _unquoted(found[1]), found[2]
    if declared.startswith("{"):
        if not declared.endswith("}"):
            raise TableError(f"The list of labels on line {number} is never closed.")
        listing = declared[1:-1]
        labels = _values(listing, number) if "," in listing else _words(listing)
        return Attribute(name, "category", tuple(label.strip() for label in labels))
    word, *rest = _words(declared) or [declared]
    if not (kind := KINDS.get(re.split(r"[\[(]", word)[0].lower())):
        raise TableError(
            f"On line {number}, {quoted(name)} has the type {quoted(word)}. The types that can "
            "be read are numeric, string, date and a list of labels."
        )
    return Attribute(name, kind, date_pattern=" ".join(rest) if kind == "date" else "")


def _without_comment(line: str) -> str:
    found = BEFORE_COMMENT.match(line) if "%" in line else None
    return found[0].rstrip() if found else line


def _unquoted(value: str) -> str:
    if len(value) < 2 or value[0] not in "'\"" or value[-1] != value[0]:
        return value.strip()
    return re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), value[1:-1])


def _words(line: str) -> list[str]:
    return [_unquoted(word) for word in WORD.findall(line)]


def _values(line: str, number: int) -> list[str]:
    """The values between commas."""
    values, position = [], 0
    while position < len(line):
        if not (found := VALUE.match(line, position)):
            raise TableError(f"A quotation mark on line {number} is never closed, or misplaced.")
        values.append(_unquoted(found[1]))
        position = found.end()
    return values


def _dense(line: str, number: int, width: int) -> list[str]:
    spaced = "," not in re.sub(QUOTED, "", line)
    if len(cells := _words(line) if spaced else _values(line, number)) != width:
        raise TableError(
            f"Line {number} has {counted(len(cells), 'value')}, and the header declares "
            f"{counted(width, 'attribute')}."
        )
    return cells


def _sparse(line: str, number: int, omitted: list[str]) -> list[str]:
    cells, inside, position = omitted.copy(), line[1:].removesuffix("}").strip(), 0
    while found := SPARSE_VALUE.match(inside, position):
        if (index := int(found[1])) >= len(cells):
            raise TableError(
                f"Line {number} names attribute {index}, and they run from 0 to {len(cells) - 1}."
            )
        cells[index], position = _unquoted(found[2]), found.end()
    if position < len(inside) or not line.endswith("}"):
        raise TableError(f"Line {number} is not a sparse row such as {{0 1.5, 3 yes}}.")
    return cells


def _column(attribute: Attribute, cells: Strings, lines: Indices) -> Column:
    cells = trimmed(cells)
    if attribute.date_pattern:
        cells = _iso_dates(cells, attribute)
    return Column(
        attribute.name,
        pa.chunked_array([cells]),
        lines,
        np.zeros(len(lines), bool),
        attribute.kind,
        gap_marks=("",) if "?" in attribute.labels else ("", "?"),
    )


def _iso_dates(cells: Strings, attribute: Attribute) -> Strings:
    """A cell that does not follow the pattern stays as it is."""

    def field(found: re.Match[str]) -> str:
        return found[1] if found[1] is not None else DATE_FIELDS[found[0]]

    try:
        pattern = re.sub(r"'([^']*)'|([A-Za-z])\2*", field, attribute.date_pattern)
        timestamps = pd.to_datetime(cells.to_pandas(), format=pattern, errors="coerce", utc=True)
    except (KeyError, ValueError, re.error):
        raise TableError(
            f"The date pattern {quoted(attribute.date_pattern)} of {quoted(attribute.name)} "
            "cannot be read. Declare the attribute as a string."
        ) from None
    written = pa.array(timestamps.dt.tz_localize(None)).cast(pa.string())
    return pc.coalesce(written, cells)

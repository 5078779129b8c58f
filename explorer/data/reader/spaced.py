"""Columns that are set apart by spaces, as programs print them."""

import re
from collections import Counter

import numpy as np

from explorer.data.reader import limits
from explorer.data.reader.model import TableError

NO_TABLE = "The lines have no columns in common, so this does not look like a table."


def with_tabs(text: bytes, sample: str, quote: str) -> bytes:
    """Put one tab between cells: at each run of spaces, or by position if cells hold spaces too."""
    word = re.compile(rf"{quote}[^{quote}]*{quote}(?!\S)|[^ \t]+")
    examples = sample.split("\n")
    counts = [len(word.findall(line)) for line in examples]
    usual, agreeing = Counter(counts).most_common(1)[0]
    if usual > limits.MAX_FIELDS:
        raise TableError(limits.TOO_MANY_COLUMNS)
    cuts = _aligned_cuts(examples) if agreeing < len(examples) else []
    if not cuts and agreeing < len(examples) / 2:
        raise TableError(NO_TABLE)
    lines = text.decode().split("\n")
    if sum(map(bool, lines)) > limits.MAX_FILLED_LINES:
        raise TableError(limits.TOO_MANY_ROWS)

    def cells(line: str) -> list[str]:
        if not line or line.startswith("#"):
            return [line]
        if cuts and all(line[cut : cut + 1] in ("", " ") for cut in cuts):
            return [line[a:b].strip() for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
        if cuts:
            return re.split(" {2,}", line.strip())
        return word.findall(line) if quote in line else line.split()

    return "\n".join("\t".join(cells(line)) for line in lines).encode()


def _aligned_cuts(lines: list[str]) -> list[int]:
    """The places where padded lines are all blank."""
    padded = [line for line in lines if "  " in line]
    if len(padded) < max(2, len(lines) / 2):
        return []
    width = max(map(len, padded))
    blank = np.array([list(line.ljust(width)) for line in padded]) == " "
    profile = "".join(np.where(blank.all(axis=0), " ", "x"))
    # A single space with no name after it lies inside cells, as in "green tea".
    return [
        gap.start()
        for gap in re.finditer("(?<=x)( +)x+", profile)
        if len(gap[1]) > 1 or padded[0][gap.start() : gap.end()].strip()
    ]

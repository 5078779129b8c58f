"""Labels that look like numbers or dates: codes, school grades and seasons."""

import re

import pyarrow.compute as pc

from explorer.data.reader.grid import Mask, Strings, as_floats, matches

MAX_UNREADABLE_SHARE = 0.05  # of the cells in a column of numbers or dates
GRADE = r"(?:\d|10)(?:[.,]\d)?"
SIGNED_GRADE = r"(?:\d|10) ?[-−–+]"
CAPITAL_CODE = r"[^\p{Ll}]*(?:\p{Lu}[^\p{Ll}]*\d{3}|\d{4}[-/]?\p{Lu}{1,2}$)[^\p{Ll}]*"
PREFIXED_CODE = r"\pL.*\d"


def detect_labels(cells: Strings, readable: Mask) -> tuple[str, int] | None:
    """What the cells are if they are not values, and the row of an example. Gaps are null."""
    if not readable.any():
        return None
    first = cells[int(readable.argmax())].as_py()
    if re.fullmatch(f"{GRADE}|{SIGNED_GRADE}", first):
        signed = matches(cells, SIGNED_GRADE)
        if signed.any() and (signed | matches(cells, GRADE))[readable].all():
            return "marks with a sign", int(signed.argmax())
    if readable.sum() < len(cells) - cells.null_count and matches(cells, r"\d+")[readable].all():
        capitals, prefixed = (matches(cells, p) & ~readable for p in (CAPITAL_CODE, PREFIXED_CODE))
        if capitals.sum() > 1:
            return "codes", int(capitals.argmax())
        if prefixed.sum() > max(1, MAX_UNREADABLE_SHARE * readable.sum()):
            return "codes", int(prefixed.argmax())
    if len(first) == 7 and matches(spans := cells.drop_null(), r"\d{4}[-/]\d\d").all():
        start, end = (as_floats(pc.utf8_slice_codeunits(spans, *at)) for at in ((0, 4), (5, 7)))
        if ((start + 1) % 100 == end).all():
            return "spans of two years", int(readable.argmax())
    return None

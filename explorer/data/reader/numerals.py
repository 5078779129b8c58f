"""Numbers as they are written: decimal and thousands marks, signs, percentages, currencies."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.data.reader.grid import (
    Mask,
    Strings,
    as_floats,
    as_mask,
    matches,
    null_unless,
    sample_cells,
)

CURRENCY = r"(?:US|[ACR])?\p{Sc}|EUR|USD|GBP|CHF|JPY|kr\.?|zł"
FULL_WIDTH = r"[ -~！-～]*[０-９][ -~！-～]*"
GROUP_MARK = r"[\p{Zs}'’]"
PLAIN = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# Each step takes off what surrounds the digits, and leaves a sign in front.
AFFIX_RULES = [
    (r"[−–—‒‐‑﹣－]", "-"),
    (rf"^([-+(]?)\p{{Zs}}*(?:{CURRENCY})\p{{Zs}}*([-+(]?[\d.,])", r"\1\2"),
    (rf"(\d\)?)\p{{Zs}}*(?:{CURRENCY}|%)(\)?)$", r"\1\2"),
    (r"^\((.*)\)$", r"-\1"),
    (r"^(.*\d)-$", r"-\1"),
    (r"^([-+])\p{Zs}+", r"\1"),
]


def _written_with(decimal: str, thousands: str) -> str:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:(?:[{thousands}]\d{{3}})+|(?:{GROUP_MARK}\d{{3}})+)"
        rf"|[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"  # lakhs and crores
    )
    plain = rf"(?:\d+[{decimal}]?\d*|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    return rf"[-+]?(?:{plain}|(?:{grouped})(?:[{decimal}]\d*)?)"


WRITTEN_WITH = {".": _written_with(".", ","), ",": _written_with(",", ".")}
AMBIGUOUS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column's numbers under each decimal mark that some cell allows; NaN where there is none."""

    values: dict[str, NDArray[np.float64]]
    decimal: str | None  # the mark that the column's own cells prove
    ambiguous: int | None  # if they prove none: the first cell with two readings
    signs: tuple[str, ...] = ()  # the percent and currency signs that were taken off
    trailing_minus: bool = False  # some number is written as 5-

    @property
    def readable(self) -> Mask:
        return np.asarray(np.isfinite(self.values["."]) | np.isfinite(self.values[","]))


def strip_affixes(cells: Strings) -> Strings:
    if matches(cells, FULL_WIDTH).any():
        cells = pc.if_else(matches(cells, FULL_WIDTH), pc.utf8_normalize(cells, "NFKC"), cells)
    for pattern, replacement in AFFIX_RULES:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def look_like_numbers(cells: Strings) -> Mask:
    return matches(strip_affixes(cells), "|".join(WRITTEN_WITH.values()))


def parse_numbers(cells: Strings, stored: Mask, decimal: str | None) -> Numbers:
    if (plain := _parse_plain(cells, stored, decimal)) is not None:
        return plain
    affixed = as_mask(pc.match_substring_regex(cells, r"^[^-\d]|\D$|^-\D"))
    bare, percent, signs = cells, np.zeros(len(cells), dtype=bool), []
    if affixed.any():
        subset = cells.filter(affixed)
        bare = pc.replace_with_mask(cells, affixed, strip_affixes(subset))
        percent[affixed] = as_mask(pc.match_substring(subset, "%"))
    values = {}
    for mark, pattern in WRITTEN_WITH.items():
        digits = null_unless(bare, matches(bare, pattern) & ~stored)
        digits = pc.replace_substring_regex(digits, rf"[^-+\deE{mark}]", "")
        digits = pc.replace_substring(digits, ",", ".")
        values[mark] = as_floats(digits)
        if percent.any():  # moving the point is exact, and dividing by 100 is not
            shifted = pc.binary_join_element_wise(digits, "e-2", "")
            fractions = as_floats(null_unless(shifted, matches(shifted, PLAIN)))
            values[mark][percent] = fractions[percent]
        if stored.any():
            values[mark][stored] = as_floats(cells.filter(stored))
        values[mark][np.isinf(values[mark])] = np.nan

    point, comma = np.isfinite(values["."]), np.isfinite(values[","])
    if affixed.any():
        found = pc.extract_regex(cells.filter(affixed & (point | comma)), f"(?P<sign>{CURRENCY}|%)")
        signs = pc.struct_field(found, "sign").drop_null().unique().to_pylist()
    minus = bool(matches(cells.filter(affixed & (point | comma)), r".*\d[-−–]").any())
    for_point, for_comma = np.sum(point & ~comma), np.sum(comma & ~point)
    if for_point or for_comma:
        return Numbers(values, "." if for_point >= for_comma else ",", None, tuple(signs), minus)
    ambiguous = np.flatnonzero(point & (values["."] != values[","]))
    return Numbers(values, None, int(ambiguous[0]) if len(ambiguous) else None, tuple(signs), minus)


def _parse_plain(cells: Strings, stored: Mask, decimal: str | None) -> Numbers | None:
    """One cast reads a column as programs write it, if its sample is unambiguous."""
    sample = sample_cells(cells)
    if decimal == "," or not matches(sample, PLAIN).all():
        return None
    try:
        values = as_floats(cells)
    except pa.ArrowInvalid:
        return None
    values[np.isinf(values)] = np.nan
    if stored.any():
        cells = cells.filter(~stored)
        sample = sample_cells(cells)
    if (as_mask(pc.match_substring(sample, ".")) & ~matches(sample, AMBIGUOUS)).any():
        return Numbers({".": values, ",": values}, ".", None)
    if as_mask(pc.match_substring(cells, ".")).any():
        return None
    return Numbers({".": values, ",": values}, None, None)

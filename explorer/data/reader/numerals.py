"""Numbers as they are written: decimal and thousands marks, signs, percentages, currencies."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from explorer.data.reader.grid import Mask, Strings, as_floats, as_mask, matches, only, spread

CURRENCY = r"(?:US|[ACR])?\p{Sc}|EUR|USD|GBP|CHF|JPY|kr\.?|zł"
FULL_WIDTH = r"[ -~！-～]*[０-９][ -~！-～]*"
GROUP_MARK = r"[\p{Zs}'’]"
PLAIN = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# Each step takes off what surrounds the digits, and leaves a sign in front.
UNDRESSING = [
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
TWO_READINGS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"


@dataclass(frozen=True, eq=False)
class Numerals:
    """A column's numbers under each decimal mark that some cell allows; NaN where there is none."""

    values: dict[str, NDArray[np.float64]]
    decimal: str | None  # the mark that the column's own cells prove
    doubtful: int | None  # if they prove none: the first cell with two readings
    signs: tuple[str, ...] = ()  # the percent and currency signs that were taken off
    minus_behind: bool = False  # some number is written as 5-

    @property
    def readable(self) -> Mask:
        return np.asarray(np.isfinite(self.values["."]) | np.isfinite(self.values[","]))


def undressed(cells: Strings) -> Strings:
    if matches(cells, FULL_WIDTH).any():
        cells = pc.if_else(matches(cells, FULL_WIDTH), pc.utf8_normalize(cells, "NFKC"), cells)
    for pattern, replacement in UNDRESSING:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells


def look_like_numbers(cells: Strings) -> Mask:
    return matches(undressed(cells), "|".join(WRITTEN_WITH.values()))


def parse_numbers(cells: Strings, stored: Mask, decimal: str | None) -> Numerals:
    if (plain := _parse_plain(cells, stored, decimal)) is not None:
        return plain
    dressed = as_mask(pc.match_substring_regex(cells, r"^[^-\d]|\D$|^-\D"))
    bare, percent, signs = cells, np.zeros(len(cells), dtype=bool), []
    if dressed.any():
        odd = cells.filter(dressed)
        bare = pc.replace_with_mask(cells, dressed, undressed(odd))
        percent[dressed] = as_mask(pc.match_substring(odd, "%"))
    values = {}
    for mark, pattern in WRITTEN_WITH.items():
        digits = only(bare, matches(bare, pattern) & ~stored)
        digits = pc.replace_substring_regex(digits, rf"[^-+\deE{mark}]", "")
        digits = pc.replace_substring(digits, ",", ".")
        values[mark] = as_floats(digits)
        if percent.any():  # moving the point is exact, and dividing by 100 is not
            shifted = pc.binary_join_element_wise(digits, "e-2", "")
            values[mark][percent] = as_floats(only(shifted, matches(shifted, PLAIN)))[percent]
        if stored.any():
            values[mark][stored] = as_floats(cells.filter(stored))
        values[mark][np.isinf(values[mark])] = np.nan

    point, comma = np.isfinite(values["."]), np.isfinite(values[","])
    if dressed.any():
        found = pc.extract_regex(cells.filter(dressed & (point | comma)), f"(?P<sign>{CURRENCY}|%)")
        signs = pc.struct_field(found, "sign").drop_null().unique().to_pylist()
    behind = bool(matches(cells.filter(dressed & (point | comma)), r".*\d[-−–]").any())
    for_point, for_comma = np.sum(point & ~comma), np.sum(comma & ~point)
    if for_point or for_comma:
        return Numerals(values, "." if for_point >= for_comma else ",", None, tuple(signs), behind)
    doubtful = np.flatnonzero(point & (values["."] != values[","]))
    return Numerals(values, None, int(doubtful[0]) if len(doubtful) else None, tuple(signs), behind)


def _parse_plain(cells: Strings, stored: Mask, decimal: str | None) -> Numerals | None:
    """One cast reads a column as programs write it, if its sample leaves no doubt."""
    sample = spread(cells)
    if decimal == "," or not matches(sample, PLAIN).all():
        return None
    try:
        values = as_floats(cells)
    except pa.ArrowInvalid:
        return None
    values[np.isinf(values)] = np.nan
    if stored.any():
        cells = cells.filter(~stored)
        sample = spread(cells)
    if (as_mask(pc.match_substring(sample, ".")) & ~matches(sample, TWO_READINGS)).any():
        return Numerals({".": values, ",": values}, ".", None)
    if as_mask(pc.match_substring(cells, ".")).any():
        return None
    return Numerals({".": values, ",": values}, None, None)

"""Dates as they are written, with or without a time of day."""

import re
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

MONTHS = [
    "jan january januar janv janvier enero",
    "feb february februar févr février febrero",
    "mar march mär märz mrz mars marzo",
    "apr april avr avril abril",
    "may mai mayo",
    "jun june juni juin junio",
    "jul july juli juil juillet julio",
    "aug august août agosto",
    "sep sept september septembre septiembre",
    "oct october okt oktober octobre octubre",
    "nov november novembre noviembre",
    "dec december dez dezember déc décembre diciembre",
]
MONTH_NUMBERS = {name: n for n, names in enumerate(MONTHS, 1) for name in names.split()} | {
    f"{n:0{width}}": n for n in range(1, 13) for width in (1, 2)
}
DAY, YEAR = r"(?P<day>\d\d?)", r"(?P<year>\d{4}|\d\d)"
MONTH, MONTH_NAME = r"(?P<month>\d\d?)", rf"(?P<month>{'|'.join(' '.join(MONTHS).split())})\.?"
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
TIME = (
    r"(?:(?:t|,? +)(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt|(?P<east>[-+]\d\d):?(?P<east_minutes>\d\d)?)?)?"
)
ONE_ORDER = [
    rf"(?P<year>\d{{4}})[-/.]{MONTH}[-/.]{DAY}",
    rf"{DAY}\. ?{MONTH}\. ?(?P<year>\d{{4}})",
    r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)",
    rf"{WEEKDAY}{DAY}(?:st|nd|rd|th|\.)?[- /]?{MONTH_NAME},?[- /]?{YEAR}",
    rf"{WEEKDAY}{MONTH_NAME}[- ]{DAY}(?:st|nd|rd|th)?,?[- ]{YEAR}",
]
FULL_YEAR, FULL_MONTH = r"(?P<year>(?:1[6-9]|2[01])\d\d)", r"(?P<month>0[1-9]|1[0-2])"
NO_DAY = [
    rf"{FULL_YEAR}[-/m]{FULL_MONTH}",
    rf"(?P<month>0?[1-9]|1[0-2])[-/.]{FULL_YEAR}",
    rf"{MONTH_NAME},?[- /]?{FULL_YEAR}",
    rf"{FULL_YEAR}[- /]{MONTH_NAME}",
    rf"{MONTH_NAME}-(?P<year>\d\d)",
]
# These are numbers, unless the column is made a date.
ONLY_DIGITS = [FULL_YEAR, rf"{FULL_YEAR}\.?{FULL_MONTH}", rf"{FULL_YEAR}{FULL_MONTH}(?P<day>\d\d)"]
DAY_FIRST = {True: rf"{DAY}[-/]{MONTH}[-/]{YEAR}", False: rf"{MONTH}[-/]{DAY}[-/]{YEAR}"}
ISO = r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d:\d\d)?"
Timestamps = NDArray[np.datetime64]


@dataclass(frozen=True, eq=False)
class Dates:
    """A column's dates, with the day first and with the month first; NaT where there is none."""

    values: dict[bool, Timestamps]
    day_first: bool | None  # the order that the column's own cells prove
    ambiguous: int | None  # if they prove none: the first cell with two readings
    zoned: bool = False

    @property
    def readable(self) -> Mask:
        return ~(np.isnat(self.values[True]) & np.isnat(self.values[False]))


def look_like_dates(cells: Strings) -> Mask:
    forms = "|".join([*ONE_ORDER, DAY_FIRST[True]])
    return matches(pc.utf8_lower(cells), re.sub(r"\?P<\w+>", "?:", f"(?:{forms}){TIME}"))


def look_like_months(cells: Strings) -> Mask:
    return matches(pc.utf8_lower(cells), re.sub(r"\?P<\w+>", "?:", "|".join(NO_DAY)))


def parse_dates(cells: Strings) -> Dates:
    if matches(sample_cells(cells), ISO).all():
        try:
            iso = pc.cast(cells, pa.timestamp("us")).to_numpy(zero_copy_only=False)
            return Dates({True: iso, False: iso}, None, None)
        except pa.ArrowInvalid:
            pass  # some cell is written otherwise
    cells = pc.utf8_lower(cells)
    known: Timestamps = np.full(len(cells), np.datetime64("NaT", "us"))
    sample = sample_cells(cells)
    digits = [form for form in ONLY_DIGITS if 2 * matches(sample, form).sum() > len(sample)]
    months = NO_DAY if look_like_months(cells).any() else []
    for form in [*ONE_ORDER, *months, *digits]:
        known = _fill(known, cells, form)
    values = {order: _fill(known, cells, form) for order, form in DAY_FIRST.items()}
    zoned = bool(matches(cells, r".*:\d\d.*[-+]\d\d:?(?:\d\d)?").any())
    by_day, by_month = ~np.isnat(values[True]), ~np.isnat(values[False])
    for_day, for_month = np.sum(by_day & ~by_month), np.sum(by_month & ~by_day)
    if for_day or for_month:
        return Dates(values, bool(for_day >= for_month), None, zoned)
    ambiguous = np.flatnonzero(by_day & (values[True] != values[False]))
    return Dates(values, None, int(ambiguous[0]) if len(ambiguous) else None, zoned)


def _fill(known: Timestamps, cells: Strings, form: str) -> Timestamps:
    """Add the dates that are written in one form."""
    pattern = f"{form}{TIME}"
    rows = matches(cells, pattern)
    if not rows.any():
        return known
    parts = pc.extract_regex(cells.filter(rows), f"^{pattern}$")

    def part(name: str) -> NDArray[np.float64]:
        if f"<{name}>" not in pattern:
            return np.ones(len(parts))  # the first day, or the first month
        digits = parts.field(name)
        return np.nan_to_num(as_floats(null_unless(digits, as_mask(pc.not_equal(digits, "")))))

    month = np.ones(len(parts), int)
    if "<month>" in pattern:
        names = pc.index_in(parts.field("month"), pa.array(list(MONTH_NUMBERS))).fill_null(-1)
        month = np.array([*MONTH_NUMBERS.values(), 0])[names.to_numpy()]
    year = part("year").astype(int)
    year += np.select([year < 69, year < 100], [2000, 1900], 0)
    start = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
    day = start.astype("datetime64[D]") + (part("day") - 1).astype("timedelta64[D]")
    half = parts.field("half")
    hour = np.where(matches(half, "[ap]m"), part("hour") % 12, part("hour"))
    hour += 12 * matches(half, "pm")
    sign = np.where(matches(parts.field("east"), "-.*"), -1, 1)
    utc_offset = 60 * part("east") + sign * part("east_minutes")
    seconds = 60 * (60 * hour + part("minute") - utc_offset) + part("second")
    timestamps = day + np.round(1e6 * seconds).astype("timedelta64[us]")
    exists = (month > 0) & (day.astype("datetime64[M]") == start)
    filled = known.copy()
    filled[rows] = np.where(exists, timestamps, np.datetime64("NaT", "us"))
    return filled

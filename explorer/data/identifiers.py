"""Columns that name or count the rows, and rows that are copies of each other.

Either lets a model score well on held-out rows without having learned anything.
"""

import math
import re
from collections.abc import Iterable

import numpy as np

from algorithms.types import Floats, Ints
from explorer.cache import cached
from explorer.data.tables import MAX_CLASSES, Column, Table

_NAMED = re.compile(
    r"(?i:(^|[\W_])(id|ids|uid|uuid|key|idx|row|rownames|nr|№|код|номер)\W*$"
    r"|^(#|no\.?|n[°º]\.?|index|unnamed: 0)$|identif|nummer$)"
    r"|[^\WA-Z](Id|ID)$|^ID[^A-Z]|编号|編號|序号|学号|番号|번호"
)
# A whole name such as "Dose (mg)" or "YearsExperience". Sorted, their values look like a serial's.
_QUANTITY = re.compile(
    r"(?i)((years?|months?|hours?)[ _]?(of[ _])?)?"
    r"(age|experience|dose|dosage|concentration|temperature|pressure|speed|distance"
    r"|height|weight|mass|length|width|depth|price|cost|salary|income)"
    r"( ?[(\[][^)\]]*[)\]]|[ _](years|[mk]?g|[cmk]?m|ml))?"
)


def is_named_as_identifier(name: str) -> bool:
    return bool(_NAMED.search(name))


def _first_duplicate(columns: Iterable[Column], rows: int) -> Ints:
    """For each row, the first row that has the same values in all of these columns."""
    first, tied, group = np.arange(rows), np.arange(rows), np.zeros(rows, np.intp)
    for column in sorted(columns, key=lambda column: -column.distinct):
        codes = np.unique(column.values[tied], return_inverse=True)[1]
        pairs = group.astype(np.int64) * rows + codes
        _, group, sizes = np.unique(pairs, return_inverse=True, return_counts=True)
        tied, group = tied[sizes[group] > 1], group[sizes[group] > 1]
    _, firsts, group = np.unique(group, return_index=True, return_inverse=True)
    first[tied] = tied[firsts][group]
    return first


def _are_serial(values: Floats, *, leading: bool, unnamed: bool) -> bool:
    """Whether these integers, one for each distinct row, are serial numbers, not measurements."""
    N, steps, ordered = len(values), np.diff(values), np.unique(values)
    if len(ordered) < 0.98 * N:
        restarts = np.mean(steps == 1) >= 0.8
        numbers_groups = ordered[0] in (0, 1) and np.isin(steps, (0, 1)).all()
        return len(ordered) > MAX_CLASSES and bool(restarts or numbers_groups)
    gaps = np.diff(ordered)
    counts = (gaps == gaps[0]).all() and (leading or gaps[0] == 1)
    rises = N >= 20 and (steps > 0).all()
    # Measurements that lay this close together would have several ties.
    too_dense = 12 * np.median(gaps) <= N
    digits = np.log10(ordered[[0, -1]].clip(1)).astype(int) + 1
    one_width = digits[0] == digits[1] and (values % 10).any()
    codes = (one_width and digits[0] >= (5 if leading else 8)) or (
        leading and unnamed and digits[0] >= 4
    )
    return bool(counts or rises or too_dense or codes)


def _is_identifier(name: str, column: Column, distinct_rows: Ints, *, leading: bool) -> bool:
    values = column.values[distinct_rows]
    values = values[~np.isnan(values)]
    N = len(values)
    if is_named_as_identifier(name) and column.distinct > min(MAX_CLASSES, N / 2):
        return True
    if N < 5 or column.distinct < 5:
        return False
    if column.feature.levels:
        return column.distinct > 2 * N / 3
    if column.is_date:
        return column.distinct == N and abs(np.sign(np.diff(values)).sum()) == N - 1
    if _QUANTITY.fullmatch(name):
        return False
    whole = (values == np.round(values)).all()
    return bool(whole) and _are_serial(values, leading=leading, unnamed=name == "Column 1")


@cached
def identifiers(table: Table) -> tuple[str, ...]:
    """Row numbers, serial numbers, names, and dates that only put the rows in order."""
    if not table.is_upload:
        return ()
    first = _first_duplicate(table.columns.values(), table.rows)
    distinct_rows = np.flatnonzero(first == np.arange(table.rows))
    return tuple(
        name
        for position, (name, column) in enumerate(table.columns.items())
        if _is_identifier(name, column, distinct_rows, leading=position == 0)
    )


@cached
def originals(table: Table) -> Ints:
    """For each row, the first row of which it is a copy, whatever its identifiers; or itself.

    A few categories have so few combinations that separate cases share them. Such rows count as
    copies only as far as every one of them is repeated equally often.
    """
    left_out = (*identifiers(table), *table.ignored)
    columns = [column for name, column in table.columns.items() if name not in left_out]
    first = _first_duplicate(columns, table.rows)
    sizes = np.unique(first, return_counts=True)[1]
    combinations = math.prod(column.distinct for column in columns)
    if combinations > max(4 * len(sizes), table.rows):
        return first
    repeats = int(np.gcd.reduce(sizes)) if len(sizes) > MAX_CLASSES else 1
    order = np.argsort(first, kind="stable")
    first[order] = np.repeat(order[::repeats], repeats)
    return first

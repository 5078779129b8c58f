"""A pandas DataFrame as a table."""

import re
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.feature import Feature
from explorer.data.tables import MAX_LEVELS, Column, Table


def _column(name: str, cells: "pd.Series[Any]") -> Column | None:
    if pd.api.types.is_datetime64_any_dtype(cells):
        days = (pd.to_datetime(cells, utc=True) - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
        years = 1970 + days.to_numpy(dtype=np.float64, na_value=np.nan) / 365.2425
        return Column.of_numbers(f"{name} (year)", years)._replace(is_date=True)
    if pd.api.types.is_numeric_dtype(cells) and not pd.api.types.is_bool_dtype(cells):
        return Column.of_numbers(name, cells.to_numpy(dtype=np.float64, na_value=np.nan))
    if cells.nunique() > MAX_LEVELS:
        return None
    words = cells.astype("string")
    levels = sorted(words.dropna().unique())
    if all(re.fullmatch(r"-?\d+(\.\d+)?", level) for level in levels):
        levels.sort(key=float)
    codes = pd.Categorical(words, categories=levels).codes
    return Column(Feature(name, tuple(levels)), np.where(codes < 0, np.nan, codes), len(levels))


def table_from_frame(
    name: str, frame: pd.DataFrame, target: str | None = None, ignored: tuple[str, ...] = ()
) -> Table:
    every = {str(title): _column(str(title), cells) for title, cells in frame.items()}
    usable = {title: column for title, column in every.items() if column and column.distinct}
    unusable = tuple(title for title in every if title not in usable)
    return Table(name, usable, len(frame), unusable=unusable, target=target, ignored=ignored)

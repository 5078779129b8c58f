"""Users' text stays text: in Streamlit's Markdown, and in the tables that it lets them save."""

import re
from typing import Any

import streamlit as st


def literal(text: str) -> str:
    # Links, emoji and arrows are found after unescaping, so a zero-width space breaks those up.
    text = re.sub(
        r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", "\u200b", text, flags=re.I
    )
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))


def inert(cell: Any) -> Any:
    """A word joiner, which has no width, keeps a spreadsheet from running a cell as a formula.

    It also follows a semicolon or a tab, where a spreadsheet may start a new cell.
    """
    if not isinstance(cell, str):
        return cell
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])", "\\1\u2060", cell)


def show_table(columns: Any, **options: Any) -> None:
    """A DataFrame, or a mapping from names to columns."""
    import pandas as pd  # slow to load, and most visits open no table

    table = pd.DataFrame(columns).map(inert).rename(columns=inert)
    digits = st.column_config.NumberColumn(format="%.9g")
    formats = {str(name): digits for name in table.select_dtypes(float)}
    st.dataframe(table, hide_index=True, column_config=formats, **options)

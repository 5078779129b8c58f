"""The plotted points as a table that can be edited from the keyboard."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import numpy as np
import pandas as pd
import streamlit as st

from explorer.data.drawing import Point
from explorer.data.sample import Sample
from explorer.scenes.picture import sample_of
from explorer.widgets.session import conversation, visit


@dataclass
class Editor:
    """Streamlit's editor keeps its edits apart from the table that it began with. It stays, and
    so keeps the keyboard's focus, for as long as the points change by its own cells alone."""

    began_with: Sample
    shows: Sample | None
    key: str = field(default_factory=lambda: f"points-{uuid4().hex}")
    typed: dict[str, Any] = field(default_factory=dict)  # the edits, as last reported

    def is_current(self, sample: Sample) -> bool:
        return (
            self.key in st.session_state
            and self.shows is not None
            and (self.shows.features, self.shows.classes) == (sample.features, sample.classes)
            and np.array_equal(self.shows.points, sample.points)
            and np.array_equal(self.shows.y, sample.y)
        )


def _point(sample: Sample, cells: dict[str, Any]) -> Point | None:
    x, y = cells.get("x"), cells.get("y")
    if x is None or y is None or (sample.classes and cells.get("class") is None):
        return None
    return Point(float(x), float(y), sample.classes.index(cells["class"]) if sample.classes else 0)


def _apply(editor: Editor, table: pd.DataFrame) -> None:
    sample, typed = editor.began_with, st.session_state[editor.key]
    if typed == editor.typed:
        return  # a browser that lags repeats the edits of an editor that has been replaced
    editor.typed = deepcopy(typed)
    added = [_point(sample, cells) for cells in typed["added_rows"]]
    if None in added:
        return  # a new row counts once all its cells are filled
    rows: dict[int, Point | None] = dict.fromkeys(typed["deleted_rows"])
    for row, cells in typed["edited_rows"].items():
        before = {str(name): value for name, value in table.iloc[int(row)].items()}
        rows.setdefault(int(row), _point(sample, before | cells) or _point(sample, before))
    with conversation().lock:
        now = sample_of(visit().topic, visit().settings)
        if now and np.array_equal(now.ids, sample.ids):  # or the rows are no longer these
            conversation().act({"kind": "type", "rows": rows, "added": added})
            now = sample_of(visit().topic, visit().settings)
            editor.shows = now if now and np.array_equal(now.ids, sample.ids) else None


def points_table(sample: Sample) -> None:
    editor = st.session_state.get("points editor")
    if editor is None or not editor.is_current(sample):
        editor = st.session_state["points editor"] = Editor(sample, sample)
    sample = editor.began_with
    table = pd.DataFrame(sample.points, columns=["x", "y"])
    names = [axis.name for axis in sample.axes]
    columns: dict[str, Any] = {
        axis: st.column_config.NumberColumn(name, format="%.8g")
        for axis, name in zip("xy", names, strict=True)
    }
    if sample.classes:
        table["class"] = pd.Series([sample.classes[k] for k in sample.y], dtype="string")
        offered = [sample.classes[k] for k in sample.offered]
        columns["class"] = st.column_config.SelectboxColumn(sample.target, options=offered)
    st.caption("Edit a cell, fill the last row to add a point, or select rows and press Delete.")
    st.data_editor(
        table,
        key=editor.key,
        num_rows="dynamic",
        hide_index=True,
        column_config=columns,
        on_change=_apply,
        args=(editor, table),
        alt="The training points",
    )

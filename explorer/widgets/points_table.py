"""The plotted points as a table that can be edited from the keyboard."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from explorer.data.drawing import Point
from explorer.data.sample import Sample
from explorer.scenes.picture import sample_of
from explorer.widgets.session import conversation, visit


def _point(sample: Sample, cells: dict[str, Any]) -> Point | None:
    x, y = cells.get("x"), cells.get("y")
    if x is None or y is None or (sample.classes and cells.get("class") is None):
        return None
    return Point(float(x), float(y), sample.classes.index(cells["class"]) if sample.classes else 0)


def _apply(sample: Sample, table: pd.DataFrame, key: str) -> None:
    typed = st.session_state[key]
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


def points_table(sample: Sample) -> None:
    table = pd.DataFrame(sample.points, columns=["x", "y"])
    names = [sample.features[0].name, sample.features[1].name if sample.classes else sample.target]
    columns: dict[str, Any] = {
        axis: st.column_config.NumberColumn(name, format="%.8g")
        for axis, name in zip("xy", names, strict=True)
    }
    if sample.classes:
        table["class"] = pd.Series([sample.classes[k] for k in sample.y], dtype="string")
        offered = [sample.classes[k] for k in sample.offered]
        columns["class"] = st.column_config.SelectboxColumn(sample.target, options=offered)
    st.caption("Edit a cell, fill the last row to add a point, or select rows and press Delete.")
    # The editor keeps its edits apart from its table, so each new set of points needs a new one.
    key = f"points-{hash((sample.points.tobytes(), sample.y.tobytes())):x}"
    st.data_editor(
        table,
        key=key,
        num_rows="dynamic",
        hide_index=True,
        column_config=columns,
        on_change=_apply,
        args=(sample, table, key),
        alt="The training points",
    )

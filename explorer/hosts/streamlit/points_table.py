"""The plotted points as a table that can be edited from the keyboard."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from algorithms.checks import CannotFit
from explorer.core.data_settings import POINTS
from explorer.data.drawing import Drawing, Point, encode
from explorer.data.sample import Sample
from explorer.hosts.streamlit.session import is_sending, send
from explorer.hosts.streamlit.user_text import inert, literal


@dataclass
class Editor:
    """Streamlit's editor keeps its edits apart from the table that it began with. It stays, and
    so keeps the keyboard's focus, for as long as the points change by its own cells alone."""

    rows: list[dict[str, Any]]
    ids: list[int]
    classes: list[str]
    first: Drawing
    drawing: Drawing  # with the edits so far
    source: object  # the rest of what the points depend on
    key: str = field(default_factory=lambda: f"points-{uuid4().hex}")
    edits: dict[str, Any] = field(default_factory=dict)
    error: str = ""

    def point(self, cells: dict[str, Any]) -> Point | None:
        x, y, name = (cells.get(column) for column in ("x", "y", "class"))
        if x is None or y is None or (self.classes and name is None):
            return None
        return Point(float(x), float(y), self.classes.index(str(name)) if self.classes else 0)

    def apply(self) -> None:
        edits = st.session_state[self.key]
        if edits == self.edits:
            return  # a browser that lags repeats the edits of an editor that has been replaced
        self.edits, self.error = deepcopy(edits), ""
        changed: dict[int, Point | None] = dict.fromkeys(edits["deleted_rows"])
        for row, cells in edits["edited_rows"].items():
            before = self.rows[int(row)]
            changed.setdefault(int(row), self.point(before | cells) or self.point(before))
        drawing = self.first
        try:
            # From the last row up, so that erasing an added point leaves the ids still to come.
            for row in sorted(changed, reverse=True):
                drawing = drawing.setting(self.ids[row], changed[row])
            for point in filter(None, map(self.point, edits["added_rows"])):  # once it is whole
                drawing = drawing.adding(point)
        except CannotFit as reason:
            self.error = str(reason)
            return
        self.drawing = drawing
        send({"kind": "set", "changes": {POINTS.name: encode(drawing)}})


def points_table(sample: Sample, drawing: Drawing, source: object) -> None:
    import pandas as pd  # slow to load, and most visits open no table

    editor: Editor | None = st.session_state.get("points editor")
    current = editor and editor.key in st.session_state and editor.source == source
    if not (editor and current and (editor.drawing == drawing or is_sending())):
        classes = list(map(inert, sample.classes))
        rows = [
            {"x": x, "y": y, "class": classes[k] if classes else None}
            for (x, y), k in zip(sample.points.tolist(), sample.y.tolist(), strict=True)
        ]
        editor = Editor(rows, sample.ids.tolist(), classes, drawing, drawing, source)
        st.session_state["points editor"] = editor
    table = pd.DataFrame(editor.rows, columns=["x", "y"], dtype=float)
    columns: dict[str, Any] = {
        name: st.column_config.NumberColumn(inert(axis.name), format="%.9g")
        for name, axis in zip("xy", sample.axes, strict=True)
    }
    if editor.classes:
        table["class"] = pd.Series([row["class"] for row in editor.rows], dtype="string")
        offered = [editor.classes[k] for k in sample.offered]
        columns["class"] = st.column_config.SelectboxColumn(inert(sample.target), options=offered)
    st.caption("Edit a cell, fill the last row to add a point, or select rows and press Delete.")
    st.data_editor(
        table,
        key=editor.key,
        num_rows="dynamic",
        hide_index=True,
        column_config=columns,
        on_change=editor.apply,
        alt="The training points",
    )
    if editor.error:
        st.warning(literal(editor.error))

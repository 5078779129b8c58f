"""The tabs below the fold. Only the open one is built."""

import inspect
from pathlib import Path

import pandas as pd
import streamlit as st

from explorer import scenes
from explorer.scenes.catalog import module_name
from explorer.scenes.picture import sample_of, scene_of
from explorer.scenes.study import patience
from explorer.visit.exports import snippet
from explorer.widgets.controls import literal
from explorer.widgets.points_table import points_table
from explorer.widgets.session import visit


def _idea() -> None:
    file = Path(scenes.__file__).parent / "ideas" / f"{module_name(visit().page)}.md"
    st.markdown(file.read_text(encoding="utf-8"), anchors=False)


def _details() -> None:
    with patience(1):
        sheets = scene_of(visit().topic, visit().settings).details()
    for sheet in sheets:
        st.subheader(literal(sheet.title), anchor=False)
        table = pd.DataFrame(sheet.columns)
        digits = st.column_config.NumberColumn(format="%.6g")
        formats = dict.fromkeys(table.select_dtypes("floating"), digits)
        st.dataframe(table, hide_index=True, column_config=formats, alt=sheet.title)
    if not sheets:
        st.caption("This picture has no further numbers.")


def _code() -> None:
    topic, settings = visit().topic, visit().settings
    with patience(0):
        scene = scene_of(topic, settings)
    if scene.script:
        st.markdown("These lines give the page's numbers. **Share** saves them with the data.")
        st.code(snippet(scene))
    for source in topic.view(settings).code:
        st.caption(f"From `{source.__module__}`")
        st.code(inspect.getsource(source))


@st.fragment(key="below")
def below() -> None:
    topic, settings = visit().topic, visit().settings
    panes = {"The idea": _idea, "Details": _details}
    if sample_of(topic, settings):
        panes["The data"] = points_table
    if topic.view(settings).code:
        panes["The code"] = _code
    for tab, show in zip(
        st.tabs(list(panes), key="tabs", on_change="rerun"), panes.values(), strict=True
    ):
        if tab.open:
            with tab:
                show()

"""The tabs below the fold. Only the open one is built."""

import inspect
from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from explorer import scenes
from explorer.scenes.catalog import module_name
from explorer.scenes.many_features import plane_sheet
from explorer.scenes.picture import sample_of, scene_of
from explorer.scenes.study import patience
from explorer.scenes.topic import Topic
from explorer.settings import Settings
from explorer.visit.exports import snippet
from explorer.widgets.markdown import literal
from explorer.widgets.points_table import points_table


def _idea(page: str) -> None:
    file = Path(scenes.__file__).parent / "ideas" / f"{module_name(page)}.md"
    st.markdown(file.read_text(encoding="utf-8"), anchors=False)


def _details(topic: Topic, settings: Settings) -> None:
    with patience(1):
        sheets = list(scene_of(topic, settings).details())
    if (sample := sample_of(topic, settings)) and sample.plane:
        sheets.append(plane_sheet(sample))
    for sheet in sheets:
        st.subheader(literal(sheet.title), anchor=False)
        table = pd.DataFrame(sheet.columns)
        digits = st.column_config.NumberColumn(format="%.6g")
        formats = {str(name): digits for name in table.select_dtypes(float)}
        st.dataframe(table, hide_index=True, column_config=formats, alt=sheet.title)
    if not sheets:
        st.caption("This picture has no further numbers.")


def _code(topic: Topic, settings: Settings) -> None:
    with patience(0):
        scene = scene_of(topic, settings)
    if scene.script:
        st.markdown("These lines give the page's numbers. **Share** saves them with the data.")
        st.code(snippet(scene))
    for source in topic.view(settings).code:
        st.caption(f"From `{source.__module__}`")
        st.code(inspect.getsource(source))


def below(page: str, topic: Topic, settings: Settings) -> None:
    panes = {"The idea": partial(_idea, page), "Details": partial(_details, topic, settings)}
    if sample := sample_of(topic, settings):
        panes["The data"] = partial(points_table, sample)
    if topic.view(settings).code:
        panes["The code"] = partial(_code, topic, settings)
    for tab, show in zip(
        st.tabs(list(panes), key="tabs", on_change="rerun"), panes.values(), strict=True
    ):
        if tab.open:
            with tab:
                show()

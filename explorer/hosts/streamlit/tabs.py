"""The tabs below the fold. Only the open one is built."""

import inspect
from functools import partial

import streamlit as st

from explorer.core.data_settings import POINTS
from explorer.core.incremental import time_budget
from explorer.core.many_features import plane_table
from explorer.core.page import Page
from explorer.core.picture import sample_of, scene_of
from explorer.core.settings import Settings
from explorer.core.topic import Topic
from explorer.hosts.streamlit.points_table import points_table
from explorer.hosts.streamlit.user_text import literal, show_table
from explorer.session.exports import snippet
from explorer.session.session import Session

IDEA = "The idea"


def _idea(page: Page) -> None:
    if page.folder:
        st.markdown((page.folder / "idea.md").read_text(encoding="utf-8"), anchors=False)


def _details(topic: Topic, settings: Settings) -> None:
    with time_budget(0.5):
        sheets = list(scene_of(topic, settings).details())
    if (sample := sample_of(topic, settings)) and sample.plane:
        sheets.append(plane_table(sample))
    for sheet in sheets:
        st.subheader(literal(sheet.title), anchor=False)
        show_table(sheet.columns, alt=sheet.title)
    if not sheets:
        st.caption("This picture has no further numbers.")


def _code(topic: Topic, settings: Settings) -> None:
    with time_budget(0):
        scene = scene_of(topic, settings)
    if scene.script:
        st.markdown("These lines give the page's numbers. **Share** saves them with the data.")
        st.code(snippet(scene, sample_of(topic, settings)))
    for source in topic.view(settings).code:
        st.caption(f"From `{source.__module__}`")
        st.code(inspect.getsource(source))


def follow_link() -> bool:
    """Whether the open tab shows the present picture, and so must be redrawn when that changes."""
    return bool(st.session_state.get("tabs", IDEA) != IDEA)


def show(session: Session) -> None:
    with session.lock:
        page, settings = session.state.pages[session.state.page], session.state.settings
    topic = page.topic
    panes = {IDEA: partial(_idea, page), "Details": partial(_details, topic, settings)}
    if topic.source and (sample := sample_of(topic, settings)):
        origin = page.title, [settings[s] for s in topic.source.settings if s is not POINTS]
        panes["The data"] = partial(points_table, sample, settings[POINTS], origin)
    if topic.view(settings).code:
        panes["The code"] = partial(_code, topic, settings)
    for tab, pane in zip(
        st.tabs(list(panes), key="tabs", on_change="rerun"), panes.values(), strict=True
    ):
        if tab.open:
            with tab:
                pane()

"""A page with a stage: the component, its sidebar and the tabs below it."""

import streamlit as st

from explorer.figures.figure import Json
from explorer.widgets.assets import module_component
from explorer.widgets.below import below
from explorer.widgets.controls import controls
from explorer.widgets.session import conversation, follow_link, write_link


def _component(sliders: Json) -> None:
    component = module_component("stage", "streamlit.js")
    # "rest" is the stage asking for a rerun, once a gesture has ended and its picture is painted.
    data = {"token": st.session_state["token"], "sliders": sliders}
    component(key="stage", data=data, on_rest_change=lambda: None)


@st.fragment
def _mirror() -> None:
    """Brings the link, the sidebar and the tabs into line with the visit.

    A fragment's run, unlike a full one, never reads the link, which may be a moment behind.
    """
    talk = conversation()
    with talk.lock:
        full_run = st.session_state.pop("full run", False)
        # Just after the menu, the address may still be the last page's.
        if not (full_run and talk.visit.carried):
            write_link()
        # A full run does not count, so the stage always asks once more: on reaching a restarted
        # server, Streamlit's page reruns by itself only if its last run was a fragment's.
        talk.mirrored = None if full_run else talk.state
        page, topic, settings = talk.visit.page, talk.visit.topic, talk.visit.settings
    talk.tell()
    sliders = {}
    if topic.panel or any(view.controls for view in topic.views):
        with st.sidebar:
            sliders = controls(page, topic, settings)
    _component(sliders)
    below(page, topic, settings)


def show_stage(page: str) -> None:
    follow_link(page)
    st.session_state["full run"] = True
    _mirror()

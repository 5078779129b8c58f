"""A page with a stage: the component, its sidebar and the tabs below it."""

import json

import streamlit as st

from explorer.widgets.assets import asset_path
from explorer.widgets.below import below
from explorer.widgets.controls import controls
from explorer.widgets.session import conversation, follow_link, whereabouts, write_link


def _catch_up() -> None:
    """The stage asks for this once a gesture has ended and its picture is painted."""
    st.session_state["catching up"] = True
    st.rerun(st.session_state["fragments"])


@st.fragment(key="stage")
def _stage() -> None:
    talk = conversation()
    # After a full run the stage always asks once more: Streamlit's page reruns by itself on
    # reaching a restarted server only if its last run was a fragment's.
    with talk.lock:
        state = talk.state if st.session_state.pop("catching up", False) else None
        write_link()
    # Registered on each run, which is cheap, because the registry belongs to the runtime.
    component = st.components.v2.component(
        "stage",
        js=f"const url = location.origin + {json.dumps(asset_path('streamlit.js'))};\n"
        "export default (await import(url)).default;\n",
        isolate_styles=False,
    )
    component(
        key="stage-component", data={"token": st.session_state["token"]}, on_rest_change=_catch_up
    )
    talk.mirrored = state
    talk.tell()


def show_stage(page: str) -> None:
    follow_link(page)
    _stage()
    _, topic, _ = whereabouts()
    has_controls = topic.panel or any(view.controls for view in topic.views)
    st.session_state["fragments"] = ["stage", *(["controls"] if has_controls else []), "below"]
    if has_controls:
        with st.sidebar:
            controls()
    below()

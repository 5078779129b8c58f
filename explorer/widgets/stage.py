"""A page with a stage: the component, its sidebar and the tabs below it."""

import json

import streamlit as st

from explorer.widgets.assets import asset_path
from explorer.widgets.below import below
from explorer.widgets.controls import STAGE, controls
from explorer.widgets.session import conversation, follow_link, switch_to_visit, visit, write_link

_COMPONENT = "stage-component"


def _on_request() -> None:
    request = st.session_state[_COMPONENT]["request"]
    talk = conversation()
    page = talk.visit.page
    talk.receive(request)
    around = (page, repr(talk.visit.settings.values))
    if request.get("idle") and talk.visit.page == page and st.session_state["around"] != around:
        st.session_state["around"] = around
        st.rerun([STAGE, "controls", "below"])


@st.fragment(key=STAGE)
def _stage(page: str) -> None:
    if visit().page != page:
        switch_to_visit()
    write_link()
    # Registered on each run, which is cheap, because the registry belongs to the runtime.
    component = st.components.v2.component(
        "stage",
        js=f"const url = location.origin + {json.dumps(asset_path('streamlit.js'))};\n"
        "export default (await import(url)).default;\n",
        isolate_styles=False,
    )
    # As one string: Streamlit would otherwise walk, dump and hash the whole scene three times.
    reply = json.dumps(conversation().reply(), allow_nan=False, separators=(",", ":"))
    component(key=_COMPONENT, data={"reply": reply}, on_request_change=_on_request)


def show_stage(page: str) -> None:
    follow_link(page)
    st.session_state["around"] = (page, repr(visit().settings.values))
    _stage(page)
    if any(view.controls for view in visit().topic.views) or visit().topic.panel:
        with st.sidebar:
            controls()
    below()

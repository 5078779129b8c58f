"""The component of the Lessons page."""

import json

import streamlit as st

from explorer.widgets.assets import asset_path
from explorer.widgets.lesson_desk import Desk, shelf_json
from explorer.widgets.session import go_to, visit

_COMPONENT = "lessons-component"


def _desk() -> Desk:
    desk: Desk = st.session_state.setdefault("desk", Desk(visit()))
    return desk


def _on_request() -> None:
    st.session_state["desk reply"] = _desk().answer(st.session_state[_COMPONENT]["request"])


@st.fragment
def lesson_editor() -> None:
    desk, reply = _desk(), st.session_state.pop("desk reply", None)
    if bound_for := desk.bound_for:
        desk.bound_for = None
        go_to(*bound_for)
    component = st.components.v2.component(
        "lessons",
        js=f"const url = location.origin + {json.dumps(asset_path('shelf.js'))};\n"
        "export default (await import(url)).default;\n",
        isolate_styles=False,
    )
    state = json.dumps(shelf_json() | {"reply": reply})
    component(key=_COMPONENT, data={"state": state}, on_request_change=_on_request)

"""The component of the Lessons page."""

import json

import streamlit as st

from explorer.visit.lesson_requests import LessonRequests, lessons_json
from explorer.widgets.assets import module_component
from explorer.widgets.session import go_to, visit

_COMPONENT = "lessons-component"


def _requests() -> LessonRequests:
    requests: LessonRequests = st.session_state.setdefault(
        "lesson requests", LessonRequests(visit())
    )
    return requests


def _on_request() -> None:
    st.session_state["lesson reply"] = _requests().answer(st.session_state[_COMPONENT]["request"])


@st.fragment
def lessons_page() -> None:
    requests, reply = _requests(), st.session_state.pop("lesson reply", None)
    if bound_for := requests.bound_for:
        requests.bound_for = None
        go_to(*bound_for)
    component = module_component("lessons", "lessons.js")
    state = json.dumps(lessons_json() | {"reply": reply})
    component(key=_COMPONENT, data={"state": state}, on_request_change=_on_request)

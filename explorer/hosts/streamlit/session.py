"""Streamlit's side of the stage. The browser says which tab it is, and is given actions."""

import json
from typing import Any
from uuid import uuid4

import streamlit as st

from explorer.hosts.streamlit.assets import asset_path
from explorer.hosts.streamlit.sessions import SESSIONS
from explorer.session.edits import Action
from explorer.session.session import Session
from explorer.session.state import State

_KEY = "explorer"


def _report() -> dict[str, Any]:
    """What the browser last said: its `tab`, and the last action that is `done`."""
    return (st.session_state.get(_KEY) or {}).get("report") or {}


def find_session() -> Session | None:
    """None until the stage has connected."""
    return SESSIONS.get(_report().get("tab", ""))


def session() -> Session:
    """A control may report just after its session was dropped. Its change is then lost with it."""
    return find_session() or Session()


def state() -> State:
    return session().state


def send(action: Action) -> None:
    """From a callback. The stage takes it as it takes a gesture."""
    st.session_state["outbox"] = {"id": uuid4().hex, "action": action}


def is_sending() -> bool:
    outbox = st.session_state.get("outbox")
    return bool(outbox and outbox["id"] != _report().get("done"))


def show_stage(page: str, *, follows_link: bool) -> None:
    """One component for every page, so that a change of page does not remount it."""
    component = st.components.v2.component(
        _KEY,
        js=f"const url = location.origin + {json.dumps(asset_path('hosts/streamlit.js'))};\n"
        "export default (await import(url)).default;\n",
        isolate_styles=False,
    )
    data = {
        "page": page,
        "run": uuid4().hex,
        "report": _report() if find_session() else None,
        "followsLink": follows_link,
        "outbox": st.session_state["outbox"] if is_sending() else None,
    }
    component(key=_KEY, data=json.dumps(data), on_report_change=lambda: None)

"""The visitor's session, and the link in the address bar."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer.links import Texts
from explorer.scenes.catalog import module_name
from explorer.visit.conversation import Conversation
from explorer.visit.state import Visit
from explorer.widgets.stage_socket import register


def conversation() -> Conversation:
    if "conversation" not in st.session_state:
        st.session_state["conversation"] = Conversation()
        st.session_state["token"] = register(st.session_state["conversation"])
    kept: Conversation = st.session_state["conversation"]
    return kept


def visit() -> Visit:
    return conversation().visit


def script_of(page: str) -> str:
    return f"app_pages/{module_name(page)}.py"


def _browser_is_at(page: str) -> bool:
    """After Back and Forward the browser has the address already. The menu asks before it moves."""
    run = get_script_run_ctx()  # st.context.url would name the new page either way
    return bool(run and run.context_info and run.context_info.url.endswith(f"/{page}"))


def follow_link(page: str) -> None:
    """On a full run: an address that we did not write is a new arrival."""
    link = st.query_params.to_dict()
    with conversation().lock:
        if visit().away or (page, link) != st.session_state.get("address"):
            visit().open(page, link, returning=_browser_is_at(page))
            st.session_state["address"] = page, link
            # A link stays as it was typed until something changes.
            st.session_state["meant link"] = visit().link() if link else {}


def write_link() -> None:
    """Each write is an entry in the browser's history, so write only what has changed."""
    with conversation().lock:
        page, link, exit_to = visit().page, visit().link(), visit().bound_for
        visit().bound_for = ""
    if exit_to:
        st.switch_page(script_of(exit_to))
    moved = page != st.session_state["address"][0]
    if moved or link != st.session_state["meant link"]:
        st.session_state["address"], st.session_state["meant link"] = (page, link), link
        if moved:
            st.switch_page(script_of(page), query_params=link)
        st.query_params.from_dict(link)


def go_to(page: str, link: Texts) -> None:
    """From a page with no stage."""
    with conversation().lock:
        visit().open(page, link)
    st.session_state["address"] = "", {}
    write_link()

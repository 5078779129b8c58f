"""The visitor's session, and the link in the address bar."""

import streamlit as st

from explorer.links import Texts
from explorer.scenes.catalog import module_name
from explorer.visit.reply import Conversation
from explorer.visit.state import Visit


def conversation() -> Conversation:
    if "conversation" not in st.session_state:
        st.session_state["conversation"] = Conversation()
    kept: Conversation = st.session_state["conversation"]
    return kept


def visit() -> Visit:
    return conversation().visit


def script_of(page: str) -> str:
    return f"app_pages/{module_name(page)}.py"


def follow_link(page: str) -> None:
    """On a full run: a link that we did not write is a new arrival."""
    here, link = visit(), st.query_params.to_dict()
    if here.away or here.page != page or link != st.session_state.get("link"):
        here.open(page, link)
        # A link stays as it was typed until something changes.
        st.session_state["link"] = link
        st.session_state["settled link"] = here.link() if link else {}


def write_link() -> None:
    """Each write is an entry in the browser's history, so write only what has changed."""
    link = visit().link()
    if link != st.session_state["settled link"]:
        st.session_state["link"] = st.session_state["settled link"] = link
        st.query_params.from_dict(link)


def switch_to_visit() -> None:
    """Go to the page that the visit has moved to."""
    link = visit().link()
    st.session_state["link"] = st.session_state["settled link"] = link
    st.switch_page(script_of(visit().page), query_params=link)


def go_to(page: str, link: Texts) -> None:
    visit().open(page, link)
    switch_to_visit()

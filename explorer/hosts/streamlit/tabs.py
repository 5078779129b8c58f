"""The panes below the stage, as Streamlit's tabs. Only the open one is built."""

import streamlit as st

from explorer.core.scene import DetailTable
from explorer.hosts.streamlit.points_table import points_table
from explorer.hosts.streamlit.user_text import literal, show_table
from explorer.session.panes import IDEA, Block, Code, Points, Prose, panes_of
from explorer.session.session import Session


def _show_block(block: Block) -> None:
    match block:
        case Prose(markdown):
            st.markdown(markdown, anchors=False)
        case Code(source):
            st.code(source)
        case DetailTable(title, columns):
            st.subheader(literal(title), anchor=False)
            show_table(columns, alt=title)
        case Points(sample, drawing, origin):
            points_table(sample, drawing, origin)


def follow_link() -> bool:
    """Whether the open tab shows the present picture, and so must be redrawn when that changes."""
    return bool(st.session_state.get("tabs", IDEA) != IDEA)


def show(session: Session) -> None:
    with session.lock:
        page, settings = session.state.pages[session.state.page], session.state.settings
        panes = panes_of(page, settings, session.state.slide)
    tabs = st.tabs(list(panes), key="tabs", on_change="rerun")
    for tab, pane in zip(tabs, panes.values(), strict=True):
        if tab.open:
            with tab:
                for block in pane(page, settings):
                    _show_block(block)

"""The page for one's own table."""

import streamlit as st

from explorer.hosts.streamlit.table_intake import intake
from explorer.hosts.streamlit.table_preview import preview
from explorer.hosts.streamlit.table_use import use


def your_data() -> None:
    st.space("small")
    left, right = st.columns([2, 3], gap="medium")
    with left:
        files = intake()
    with right:
        preview(files)
    with left:
        if files.current:
            use(files.current)

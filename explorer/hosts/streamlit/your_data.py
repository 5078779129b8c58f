"""The page for one's own table."""

import streamlit as st

from explorer.hosts.streamlit.table_columns import choose_columns
from explorer.hosts.streamlit.table_intake import intake
from explorer.hosts.streamlit.table_preview import preview, reading_notes
from explorer.hosts.streamlit.table_use import offer_pages


def your_data() -> None:
    st.space("small")
    left, right = st.columns([2, 3], gap="medium")
    with left:
        files = intake()
    with right:
        # The buttons come first, where no list of features or notes pushes them out of sight.
        first, second = st.container(), st.container()
    with first if files.failed else second:
        preview(files)
    if file := files.current:
        with left:
            chosen = choose_columns(file)
            if not files.failed:
                reading_notes(file)
        with second if files.failed else first:
            offer_pages(file, chosen)

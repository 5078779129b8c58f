import streamlit as st

from explorer.widgets.table_intake import intake
from explorer.widgets.table_preview import preview
from explorer.widgets.table_use import use

st.subheader("What does your own table look like to a model?", anchor=False)
left, right = st.columns([2, 3], gap="medium")
with left:
    files = intake()
with right:
    preview(files)
with left:
    if files.current:
        use(files.current)

import streamlit as st

from explorer.widgets.lessons_page import lessons_page

st.header("What will you teach today?", anchor=False)
lessons_page()

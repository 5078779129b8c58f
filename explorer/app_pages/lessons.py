import streamlit as st

from explorer.widgets.lesson_editor import lesson_editor

st.header("What will you teach today?", anchor=False)
lesson_editor()

"""The ways in for a table: a file, or cells pasted from a spreadsheet."""

import streamlit as st

from explorer.data.files import TableFile
from explorer.visit.files import MOST_FILES, Files
from explorer.widgets.markdown import literal
from explorer.widgets.session import visit


def _on_upload() -> None:
    if upload := st.session_state["upload"]:
        visit().files.waiting = TableFile(upload.name, upload.getvalue())


def _on_paste() -> None:
    visit().files.waiting = TableFile("pasted", st.session_state["pasted"].encode(errors="replace"))


def _on_choice(key: str) -> None:
    files = visit().files
    files.shown, files.failed, files.waiting = st.session_state[key], None, None


def intake() -> Files:
    files = visit().files
    files.read_waiting()  # not in the callback: a run that cuts in must wait for the reading too
    by_file, by_paste = st.tabs(["Upload a file", "Paste cells"])
    by_file.file_uploader(
        "CSV, TSV, text with columns, xlsx, xls or ods",
        key="upload",
        on_change=_on_upload,
        help="The table stays in this tab's memory: nobody else sees it, and a reload forgets it.",
    )
    with by_paste.form("paste", border=False):
        st.text_area(
            "Cells copied from a spreadsheet", key="pasted", help="Include the header row."
        )
        st.form_submit_button("Read the cells", on_click=_on_paste)
    if files.dropped:
        st.info(f"{MOST_FILES} tables are kept at once, so {literal(files.dropped)} was put away.")
    if len(files.loaded) > 1:
        names, key = {key: file.name for key, file in files.loaded.items()}, f"table {files.shown}"
        index = list(names).index(files.shown)
        st.selectbox(
            "Table",
            list(names),
            index,
            names.__getitem__,
            key,
            "Each is a choice on every page.",
            _on_choice,
            (key,),
        )
    return files

"""The ways in for a table, a file or cells pasted from a spreadsheet, and the way out."""

from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from uuid import uuid4

import streamlit as st

from explorer.core.data_settings import DATA
from explorer.data.file_keys import name_in
from explorer.data.tables import FILE_PREFIX
from explorer.hosts.streamlit.session import session, state
from explorer.hosts.streamlit.user_text import literal
from explorer.session.files import Files, is_hosted
from explorer.wording import quoted


@dataclass
class InputBox:
    """The uploader or the paste box, and the name of the table that each of its items became."""

    # A new key empties the control, which after a restart would list files that are gone.
    key: str = field(default_factory=lambda: uuid4().hex)
    tables: dict[str, str] = field(default_factory=dict)


def _box(way: str) -> InputBox:
    box: InputBox = st.session_state.setdefault(f"box {way}", InputBox())
    return box


def _read_waiting() -> None:
    gone = state().files.read_waiting()
    with session().lock:
        state().forget_tables(gone)


def _give(box: InputBox, item: str, name: str, content: bytes) -> None:
    given = state().files.give(name, content, state().pending_link)
    earlier = {other: "" for other, table in box.tables.items() if table == given}
    box.tables |= earlier | {item: given}


def _remove(name: str) -> None:
    with session().lock:
        state().forget_tables(state().files.remove(name))
    for way in ("upload", "pasted"):
        if name in (box := _box(way)).tables.values():
            box.key, box.tables = uuid4().hex, {}


def _drop_streamlits_copy(file_id: str) -> None:
    """No documented call does this. If these names go, the copy lasts until the tab closes."""
    with suppress(ImportError, AttributeError, TypeError):
        run = import_module("streamlit.runtime.scriptrunner").get_script_run_ctx()
        run.uploaded_file_mgr.remove_file(run.session_id, file_id)


def _on_upload(key: str) -> None:
    box, files = _box("upload"), state().files
    if key != box.key:
        return
    uploads = {upload.file_id: upload for upload in st.session_state[key] or ()}
    new = [upload for upload in uploads.values() if upload.file_id not in box.tables]
    for item in box.tables.keys() - uploads.keys():
        # Beside a new file, a missing one was not removed: leaving the page empties the list.
        if (name := box.tables.pop(item, "")) and not new:
            _remove(name)
    passed = []
    for upload in new:
        _give(box, upload.file_id, upload.name, upload.getvalue())
        _drop_streamlits_copy(upload.file_id)
        if upload is not new[-1]:
            _read_waiting()
            passed += [f"{files.failed[1]} Load it alone to correct it."] if files.failed else []
            passed += files.remarks
    if new:
        files.passed = passed


def _on_paste(key: str) -> None:
    _give(_box("pasted"), "", "pasted", st.session_state[key].encode(errors="replace"))


def _on_choice(key: str) -> None:
    state().files.show(st.session_state[key])


def _choose_table(files: Files) -> None:
    names, key = {key: file.name for key, file in files.loaded.items()}, f"table {files.shown}"
    st.selectbox(
        "Table",
        list(names),
        list(names).index(files.shown),
        names.__getitem__,
        key,
        "Each is a choice on every page.",
        _on_choice,
        (key,),
    )


def intake() -> Files:
    files = state().files
    _read_waiting()  # not in the callback: a run that cuts in must wait for the reading too
    name = name_in((state().pending_link or {}).get(DATA.name, ""))
    if name and FILE_PREFIX + name not in files.loaded:
        st.info(literal(f"The picture that you were looking at needs the file {quoted(name)}."))
    upload, pasted = _box("upload").key, _box("pasted").key
    by_file, by_paste = st.tabs(["Upload a file", "Paste cells"])
    by_file.file_uploader(
        "CSV, TSV, text, xlsx, xls, ods, ARFF, Orange or LIBSVM",
        accept_multiple_files=True,  # otherwise a second file is reported as the first's removal
        key=upload,
        on_change=_on_upload,
        args=(upload,),
        help="The table stays with this tab, through a reload too. Nobody else sees it.",
    )
    with by_paste.form("paste", border=False):
        help = "Include the header row."
        st.text_area("Cells copied from a spreadsheet", key=pasted, help=help)
        st.form_submit_button("Read the cells", on_click=_on_paste, args=(pasted,))
    for remark in (*files.passed, *files.remarks):
        st.info(literal(remark))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(files.loaded) > 1:
            _choose_table(files)
        on_show = files.failed[0] if files.failed else files.current
        if on_show and not is_hosted(on_show.name):
            label = "Remove this file" if files.failed else "Remove this table"
            # The key names the table, so that a second click cannot remove the next one.
            st.button(label, f"remove {on_show.name}", on_click=_remove, args=(on_show.name,))
    return files

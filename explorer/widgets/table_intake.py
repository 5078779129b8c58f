"""The ways in for a table, a file or cells pasted from a spreadsheet, and the way out."""

from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer.visit.files import Files, is_hosted
from explorer.widgets.markdown import literal
from explorer.widgets.session import conversation, visit


@dataclass
class Inlet:
    """The uploader or the paste box, and the name of the table that each of its items became."""

    key: str
    tables: dict[str, str] = field(default_factory=dict)


def _inlet(way: str) -> Inlet:
    inlet: Inlet = st.session_state.setdefault(f"inlet {way}", Inlet(way))
    return inlet


def _read_waiting() -> None:
    gone = visit().files.read_waiting()
    with conversation().lock:
        visit().forget_tables(gone)


def _give(inlet: Inlet, item: str, name: str, content: bytes) -> None:
    wanted = visit().wanted
    given = visit().files.give(name, content, wanted[1] if wanted else None)
    earlier = {other: "" for other, table in inlet.tables.items() if table == given}
    inlet.tables |= earlier | {item: given}


def _remove(name: str) -> None:
    with conversation().lock:
        visit().forget_tables(visit().files.remove(name))
    for way in ("upload", "pasted"):
        if name in (inlet := _inlet(way)).tables.values():
            inlet.key, inlet.tables = inlet.key + "+", {}  # a new key empties the control


def _on_upload(key: str) -> None:
    inlet, files = _inlet("upload"), visit().files
    if key != inlet.key:
        return
    uploads = {upload.file_id: upload for upload in st.session_state[key] or ()}
    new = [u for u in uploads.values() if isinstance(u, UploadedFile)]
    new = [upload for upload in new if upload.file_id not in inlet.tables]
    for item in inlet.tables.keys() - uploads.keys():
        # Beside a new file, a missing one was not removed: leaving the page empties the list.
        if (name := inlet.tables.pop(item, "")) and not new:
            _remove(name)
    passed = []
    for upload in new:
        _give(inlet, upload.file_id, upload.name, upload.getvalue())
        # Streamlit would keep the bytes until the session ends. It now reports a DeletedFile.
        run = get_script_run_ctx()
        if run and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
            run.uploaded_file_mgr.remove_file(run.session_id, upload.file_id)
        if upload is not new[-1]:
            _read_waiting()
            passed += [f"{files.failed[1]} Load it alone to correct it."] if files.failed else []
            passed += files.remarks
    if new:
        files.passed = passed


def _on_paste(key: str) -> None:
    _give(_inlet("pasted"), "", "pasted", st.session_state[key].encode(errors="replace"))


def _on_choice(key: str) -> None:
    visit().files.show(st.session_state[key])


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
    files = visit().files
    _read_waiting()  # not in the callback: a run that cuts in must wait for the reading too
    upload, pasted = _inlet("upload").key, _inlet("pasted").key
    by_file, by_paste = st.tabs(["Upload a file", "Paste cells"])
    by_file.file_uploader(
        "CSV, TSV, text, xlsx, xls, ods, ARFF, Orange or LIBSVM",
        accept_multiple_files=True,  # otherwise a second file is reported as the first's removal
        key=upload,
        on_change=_on_upload,
        args=(upload,),
        help="The table stays in this tab's memory: nobody else sees it, and a reload forgets it.",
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

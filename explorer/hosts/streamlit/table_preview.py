"""How a table was read, with a control to correct each decision."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import pandas as pd
import streamlit as st

from explorer.data.files import TableFile
from explorer.data.reader import Kind, Options, Question, TableError
from explorer.data.reader.decoding import CODE_PAGES
from explorer.hosts.streamlit.session import state
from explorer.hosts.streamlit.user_text import inert, literal, show_table
from explorer.hosts.streamlit.widget_state import shown_as
from explorer.session.files import Files
from explorer.wording import counted, shorten

PREVIEW_ROWS = 100
SEPARATORS = {
    ",": "Comma",
    ";": "Semicolon",
    "\t": "Tab",
    "|": "Bar",
    " ": "Spaces",
    "": "One column",
}
DECIMALS = {".": "Point: 1.5", ",": "Comma: 1,5"}
DAY_ORDERS = {True: "Day first", False: "Month first"}
ENCODINGS = {
    **{name: name for name in ("utf-8", "utf-16")},
    **{name: f"{name}: {languages}" for name, languages in CODE_PAGES.items()},
    "mac-roman": "mac-roman",
}


def _correct(file: TableFile, **changes: Any) -> None:
    files = state().files
    file = files.newest(file)
    files.waiting = replace(file, options=replace(file.options, **changes))


def _corrector(file: TableFile, used: Options, option: str) -> tuple[Any, dict[str, Any]]:
    """The first value of an option's control, and the arguments that make it correct the file."""
    shown = shown_as(f"reading {option}", getattr(used, option), file.name)

    def apply(value: Any) -> None:
        # Another sheet has other columns, under another header.
        fresh: dict[str, Any] = {"kinds": {}, "header_row": None, "keep_na": None}
        _correct(file, **(fresh if option == "sheet" else {}) | {option: value})

    return shown.first, shown.reporting_to(apply)


def _chooser(
    file: TableFile, used: Options, option: str, label: str, names: Mapping[Any, str], help: str
) -> None:
    value, correcting = _corrector(file, used, option)
    options = list(dict.fromkeys([*names, *([] if value is None else [value])]))
    st.selectbox(
        label,
        options,
        None if value is None else options.index(value),
        lambda choice: names.get(choice, str(choice)),
        help=help,
        placeholder="Not needed",
        accept_new_options=option in ("encoding", "separator"),
        width=230 if option == "encoding" else 150,
        **correcting,
    )


def _decisions(
    file: TableFile, used: Options, sheets: tuple[str, ...], *, declared: bool = False
) -> None:
    """A `declared` format has no separator, decimal mark or header row to choose."""
    choose = partial(_chooser, file, used)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if sheets:
            choose("sheet", "Sheet", {s: s for s in sheets}, "The sheet that holds the table.")
        else:
            if not declared:
                choose("separator", "Separator", SEPARATORS, "What stands between two cells.")
            help = "Choose or type another if accents look wrong."
            choose("encoding", "Encoding", ENCODINGS, help)
        if declared:
            return
        choose("decimal", "Decimal mark", DECIMALS, "The other mark then groups thousands.")
        if used.day_first is not None:
            choose("day_first", "Dates", DAY_ORDERS, "How 01/02/2024 is read.")
        help = "The line with the columns' names, or 0 if there is none."
        row, correcting = _corrector(file, used, "header_row")
        st.number_input("Header row", 0, 10_000, row, help=help, width=130, **correcting)


def _ask(file: TableFile, question: Question) -> None:
    with st.container(horizontal=True):
        for value, reading in question.choices:
            st.button(
                f"It is {literal(shorten(reading))}",
                key=f"it is {value}",
                on_click=_correct,
                args=(file,),
                kwargs={question.option: value},
                type="primary",
            )


def _failure(file: TableFile, error: TableError, files: Files) -> None:
    kept = f" {literal(files.current.name)} is still loaded." if files.current else ""
    st.error(literal(str(error)) + kept)
    if error.question:
        _ask(file, error.question)
    if error.options != Options() or file.options != Options():
        _decisions(
            file, file.options if error.options == Options() else error.options, error.sheets
        )


def _kinds(file: TableFile) -> None:
    frame = file.reading.frame
    names, gaps = list(frame.columns), frame.isna().sum().tolist()
    kinds = [file.reading.options.kinds[name] for name in names]
    shown = shown_as("reading kinds", kinds, (file.name, names, gaps))

    def apply() -> None:
        last, typed = shown.value, list(shown.first)
        for row, cells in st.session_state[shown.key]["edited_rows"].items():
            typed[int(row)] = cells["Kind"]
        if shown.changes_to(typed):
            edits = {names[row]: kind for row, kind in enumerate(typed) if kind != last[row]}
            _correct(file, kinds={**state().files.newest(file).options.kinds, **edits})

    st.data_editor(
        pd.DataFrame({"Column": list(map(inert, names)), "Kind": shown.first, "Gaps": gaps}),
        key=shown.key,
        on_change=apply,
        hide_index=True,
        disabled=["Column", "Gaps"],
        column_config={
            "Kind": st.column_config.SelectboxColumn(options=get_args(Kind), required=True)
        },
        height=280,
        alt="Each column's kind",
    )


def _na_labels(file: TableFile) -> None:
    names = file.reading.with_na
    shown = shown_as("reading NA", list(file.reading.options.keep_na or ()), (file.name, names))
    st.multiselect(
        "Columns in which NA is a label",
        names,
        shown.first,
        help="Elsewhere NA, N/A, NaN and null are gaps.",
        placeholder="None",
        **shown.reporting_to(lambda chosen: _correct(file, keep_na=tuple(chosen))),
    )


def preview(files: Files) -> None:
    if files.failed:
        _failure(*files.failed, files)
        return
    if not (file := files.current):
        st.markdown(
            "Load a table, and every page that takes data will offer it.\n\n"
            "Save it as you always do: decimal commas, a title above the header and gaps are all "
            "read, and this page then says how. The limits are 50 MB, 200,000 rows and 500 columns."
        )
        return
    reading = file.reading
    rows, columns = reading.frame.shape
    st.markdown(f"**{literal(file.name)}**: {counted(rows, 'row')}, {counted(columns, 'column')}")
    if reading.question:
        st.warning(literal(next(n.message for n in reading.notes if n.topic == "encoding")))
        _ask(file, reading.question)
    _decisions(file, reading.options, reading.sheets, declared=reading.options.header_row is None)
    st.space("small")  # for the toolbar that Streamlit raises over a table
    cells, kinds = st.columns([3, 2])
    with cells:
        show_table(reading.frame.head(PREVIEW_ROWS), height=280, alt="The first rows")
    with kinds:
        _kinds(file)


def reading_notes(file: TableFile) -> None:
    """What was done to the cells, and the controls that undo it."""
    reading = file.reading
    if not reading.options.merge_labels or any(note.topic == "labels" for note in reading.notes):
        help = "Labels that differ only in letter case or spaces count as one."
        merged, correcting = _corrector(file, reading.options, "merge_labels")
        st.toggle("Merge labels", merged, help=help, **correcting)
    if reading.with_na:
        _na_labels(file)
    notes = [note for note in reading.notes if note.topic != "encoding"]
    st.markdown("\n".join(f"- {literal(note.message)}" for note in notes))

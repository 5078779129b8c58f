"""Taking a table, with its chosen columns, to a page."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from algorithms.checks import CannotFit
from explorer.core import links
from explorer.core.data_settings import CUT
from explorer.core.links import QueryParams
from explorer.core.settings import Settings, write_number
from explorer.core.source import DataSource
from explorer.core.unlabelled_source import unlabelled_columns
from explorer.data.defaults import can_hold_out, default_target
from explorer.data.files import TableFile
from explorer.data.splits import RowOptions
from explorer.data.tables import MAX_FEATURES
from explorer.data.unlabelled import default_labels, default_measurements
from explorer.hosts.streamlit.session import send, state
from explorer.hosts.streamlit.table_columns import ChosenColumns
from explorer.hosts.streamlit.user_text import literal
from explorer.session.files import Entries, link_on
from explorer.topics import PAGES
from explorer.wording import listed, quoted

CLASSES, CURVES = DataSource("classes", "", 0), DataSource("curves", "", 0)


def _open(page: str, link: QueryParams) -> None:
    send({"kind": "open", "page": page, "link": links.query(link)})


def _columns(
    file: TableFile, source: DataSource, target: str, features: Sequence[str], cut: float | None
) -> QueryParams:
    """The table and its columns, as a link names them."""
    rows = RowOptions(target, 0, source.classify, cut, can_hold_out(file.table))
    texts = {"data": file.key, **source.roles.suggested(file.table, tuple(features), rows)}
    texts["seed"] = "0"  # the axes were chosen on this seed's training rows
    return texts if cut is None else texts | {"cut": write_number(cut)}


def _page_buttons(kind: str, texts: QueryParams) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for path, page in PAGES.items():
            if page.for_tables == kind:
                link = texts | ({"view": page.table_view} if page.table_view else {})
                st.button(
                    page.title, f"to {path}", on_click=_open, args=(path, link), type="primary"
                )


def _prefer_with_default_target(file: TableFile, source: DataSource, features: list[str]) -> None:
    """Pages of the other kind of model open on this table too, with a target that suits them."""
    table = file.table
    if table.class_targets if source.classify else table.numeric:
        target = default_target(table, source.classify)
        others = [name for name in features if name != target]
        if len(others) >= len(source.roles.axes):
            state().prefer_table(source.kind, _columns(file, source, target, others, None))


def _offer(file: TableFile, chosen: ChosenColumns, cut: float | None) -> None:
    table, (target, features, classify, _) = file.table, chosen
    source, other = (CLASSES, CURVES) if classify else (CURVES, CLASSES)
    if len(features) < len(source.roles.axes):
        st.warning("A classifier needs two features." if classify else "Choose a feature.")
        return

    values = table.columns[target].values
    low, high = np.nanmin(values), np.nanmax(values)
    if cut is not None and not low <= cut < high:
        span = f"{quoted(target)} runs from {low:.12g} to {high:.12g}"
        st.warning(literal(f"A cut at {cut:.12g} leaves a class empty: {span}."))
        return

    texts = _columns(file, source, target, features, cut)
    try:
        sample = source.sample(links.read(source.settings, texts, {file.key: table})[0])
    except CannotFit as reason:
        st.warning(literal(str(reason)))
        return
    state().prefer_table(source.kind, texts)
    _prefer_with_default_target(file, other, features)

    classes = [f"Classes: {', '.join(sample.classes)}."] if classify else []
    st.markdown(literal(" ".join([*classes, *sample.notes])))
    _page_buttons(source.kind, texts)


def _offer_without_target(file: TableFile, entries: Entries, classes: str) -> None:
    """`classes` is a target that was chosen as classes. It is then the labels."""
    table, kind = file.table, "unlabelled"
    labels = classes or default_labels(table)
    taken = [name for name, kept in entries.features.items() if kept and name in table.numeric]
    known = dict.fromkeys([*default_measurements(table, labels), *taken])
    names = tuple(name for name in known if name != labels and entries.features.get(name, True))
    if len(names := names[:MAX_FEATURES]) < 2:
        return
    texts = {"data": file.key, **unlabelled_columns(table, labels, names)}
    state().prefer_table(kind, texts)
    shown = f" {quoted(labels)} can be shown afterwards, for comparison." if labels else ""
    st.markdown(literal(f"With no target, on {listed(names, len(names), 4)}.{shown}"))
    _page_buttons(kind, texts)


def offer_pages(file: TableFile, chosen: ChosenColumns | None) -> None:
    if link := link_on(file, state().link() if state().pending_link else {}):
        label = "Open the picture that needs this file"
        st.button(label, on_click=_open, args=(state().page, link), type="primary")
    if not chosen:
        return
    try:
        cut = CUT.read(chosen.cut, Settings({}))
    except ValueError as reason:
        st.warning(literal(f"The cut {quoted(chosen.cut)} cannot be used: {reason}."))
    else:
        _offer(file, chosen, cut)
    entries = state().files.entries[file.key]
    is_label = chosen.classify and entries.target == chosen.target
    _offer_without_target(file, entries, chosen.target if is_label else "")

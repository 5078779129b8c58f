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
from explorer.data.identifiers import identifiers
from explorer.data.tables import MAX_CLASSES, MAX_FEATURES, MAX_LEVELS, Table
from explorer.data.unlabelled import default_labels, default_measurements
from explorer.hosts.streamlit.session import send, state
from explorer.hosts.streamlit.table_columns import ColumnControls
from explorer.hosts.streamlit.user_text import literal
from explorer.session.files import Entries, link_on
from explorer.topics import PAGES
from explorer.wording import listed, quoted


def _open(page: str, link: QueryParams) -> None:
    send({"kind": "open", "page": page, "link": links.query(link)})


def _columns(
    file: TableFile, kind: str, target: str, features: Sequence[str], cut: float | None
) -> QueryParams:
    """The table and its columns, as a link names them."""
    source, table = DataSource("classes" if kind == "classes" else "curves", "", 0), file.table
    rows = target, 0, source.classify, cut, can_hold_out(table)
    texts = {"data": file.key, **source.suggested(table, rows, tuple(features))}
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


def _offer_to_other_kind(file: TableFile, kind: str, features: list[str]) -> None:
    """Pages of the other kind of model open on this table too, with a target that suits them."""
    table, classify = file.table, kind != "classes"
    if table.class_targets if classify else table.numeric:
        target = default_target(table, classify)
        others = [name for name in features if name != target]
        if len(others) > classify:
            other = "classes" if classify else "curves"
            state().prefer_table(other, _columns(file, other, target, others, None))


def _offer(file: TableFile, kind: str, target: str, features: list[str], cut: float | None) -> None:
    table, classify = file.table, kind == "classes"
    axes = ("x", "y") if classify else ("x",)
    if len(features) < len(axes):
        st.warning("A classifier needs two features." if classify else "Choose a feature.")
        return

    values = table.columns[target].values
    low, high = np.nanmin(values), np.nanmax(values)
    if cut is not None and not low <= cut < high:
        span = f"{quoted(target)} runs from {low:.12g} to {high:.12g}"
        st.warning(literal(f"A cut at {cut:.12g} leaves a class empty: {span}."))
        return

    source = DataSource("classes" if classify else "curves", "", 0)
    texts = _columns(file, kind, target, features, cut)
    try:
        sample = source.sample(links.read(source.settings, texts, {file.key: table})[0])
    except CannotFit as reason:
        st.warning(literal(str(reason)))
        return
    state().prefer_table(kind, texts)
    _offer_to_other_kind(file, kind, features)

    classes = [f"Classes: {', '.join(sample.classes)}."] if classify else []
    st.markdown(literal(" ".join([*classes, *sample.notes])))
    _page_buttons(kind, texts)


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


def _left_out(table: Table, used: Sequence[str] = ()) -> None:
    """Why each of the other columns is no feature."""
    unused = [name for name in table.columns if name not in used] if used else []
    reasons = {
        f"Empty, or with over {MAX_LEVELS} labels, so not offered": table.unusable,
        "Left out, since they seem to name or count the rows": [
            name for name in unused if name in identifiers(table)
        ],
        "Left out, with the share of their cells that are gaps": [
            f"{name} ({share:.0%})"
            for name in unused
            if (share := np.isnan(table.columns[name].values).mean()) >= 0.01
        ],
    }
    for reason, names in reasons.items():
        if names:
            st.caption(f"{reason}: {literal(listed(names, len(names), 8))}.")


def use(file: TableFile) -> None:
    if link := link_on(file, state().link() if state().pending_link else {}):
        label = "Open the picture that needs this file"
        st.button(label, on_click=_open, args=(state().page, link), type="primary")
    table = file.table
    targets = [name for name in table.columns if name in (*table.class_targets, *table.numeric)]
    if not targets or len(table.columns) < 2:
        st.warning(
            f"A model needs a feature and a target: a number, or at most {MAX_CLASSES} classes."
        )
        _left_out(table)
        return

    controls = ColumnControls(file, targets)
    target, features = controls.choose_target(), controls.choose_features()
    _left_out(table, [target, *features])
    kind, typed = "classes", ""
    if target in table.numeric:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if controls.choose_classes():
                typed = controls.choose_cut()
            else:
                kind = "curves"
    try:
        cut = CUT.read(typed, Settings({}))
    except ValueError as reason:
        st.warning(literal(f"The cut {quoted(typed)} cannot be used: {reason}."))
    else:
        _offer(file, kind, target, features, cut)
    is_chosen = kind == "classes" and controls.entries.target == target
    _offer_without_target(file, controls.entries, target if is_chosen else "")

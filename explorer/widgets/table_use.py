"""Taking a table, with its chosen columns, to a page."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from algorithms.checks import CannotFit
from explorer import links
from explorer.data.defaults import can_spare_rows
from explorer.data.files import TableFile
from explorer.data.identifiers import identifiers
from explorer.data.tables import MOST_CLASSES, MOST_LEVELS, Table
from explorer.scenes.catalog import PAGES
from explorer.scenes.panel import CUT, Panel
from explorer.settings import Settings, write_number
from explorer.visit.files import link_on
from explorer.widgets.markdown import literal
from explorer.widgets.session import go_to, visit
from explorer.widgets.table_columns import ColumnControls
from explorer.wording import listed, quoted

PAGES_FOR = {
    "classes": ("trees", "naive-bayes", "bayes", "svm", "adaboost", "compare"),
    "curves": ("regression", "regularization"),
}
OPENING = {"regularization": {"view": "paths"}}  # its first view takes only two features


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

    panel = Panel("classes" if classify else "curves", "", 0)
    texts = panel.suggested(
        table, (target, 0, classify, cut, can_spare_rows(table)), tuple(features)
    )
    texts = {"data": file.key, **texts, "seed": "0"}  # the axes were chosen on this seed's rows
    if classify and cut is not None:
        texts["cut"] = write_number(cut)
    try:
        sample = panel.sample(links.read(panel.settings, texts, {file.key: table})[0])
    except CannotFit as reason:
        st.warning(literal(str(reason)))
        return
    visit().prefer_table(kind, texts)

    classes = [f"Classes: {', '.join(sample.classes)}."] if classify else []
    st.markdown(literal(" ".join([*classes, *sample.notes])))
    with st.container(horizontal=True, gap="xsmall"):
        for page in PAGES_FOR[kind]:
            if st.button(PAGES[page].title, key=f"to {page}", type="primary"):
                go_to(page, texts | OPENING.get(page, {}))


def _left_out(table: Table, used: Sequence[str] = ()) -> None:
    """Why each of the other columns is no feature."""
    unused = [name for name in table.columns if name not in used] if used else []
    reasons = {
        f"Empty, or with over {MOST_LEVELS} labels, so not offered": table.unusable,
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
    wanted = visit().wanted
    link = link_on(file, wanted[1]) if wanted else None
    if wanted and link and st.button("Open the picture that needs this file", type="primary"):
        go_to(wanted[0], link)
    table = file.table
    targets = [name for name in table.columns if name in (*table.class_targets, *table.numeric)]
    if not targets or len(table.columns) < 2:
        st.warning(
            f"A model needs a feature and a target: a number, or at most {MOST_CLASSES} classes."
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

"""Choosing a table's target and features, and taking it to a page."""

import re

import streamlit as st

from algorithms.checks import CannotFit
from explorer.data.files import TableFile
from explorer.data.tables import MOST_CLASSES, MOST_FEATURES, MOST_LEVELS, Table, table_sample
from explorer.links import Texts
from explorer.scenes.catalog import PAGES
from explorer.settings import join_names, write_number
from explorer.widgets.markdown import literal
from explorer.widgets.session import go_to, visit
from explorer.wording import listed

PAGES_FOR = {
    "classes": ("trees", "naive-bayes", "bayes", "svm", "adaboost", "compare"),
    "curves": ("regression", "regularization"),
}
OPENING = {"regularization": {"view": "paths"}}  # its first view takes only two features
IDENTIFIER = re.compile(r"(^|[\W_])id$", re.IGNORECASE)


def _offer(file: TableFile, kind: str, target: str, features: list[str], cut: float | None) -> None:
    table, classify = file.table, kind == "classes"
    axes = ("x", "y") if classify else ("x",)
    if len(features) < len(axes):
        st.warning("A classifier needs two features." if classify else "Choose a feature.")
        return

    names = table.telling_first(features, target, cut)
    try:
        sample = table_sample(table, names, target, 0, classify=classify, cut=cut)
    except CannotFit as reason:
        st.warning(literal(str(reason)))
        return
    texts: Texts = {"data": file.key, "target": target, **dict(zip(axes, names, strict=False))}
    texts["features"] = join_names(names[len(axes) :])
    if classify and cut is not None:
        texts["cut"] = write_number(cut)
    visit().prefer_table(kind, texts)

    classes = [f"Classes: {', '.join(sample.classes)}."] if classify else []
    st.markdown(literal(" ".join([*classes, *sample.notes])))
    with st.container(horizontal=True, gap="xsmall"):
        for page in PAGES_FOR[kind]:
            if st.button(PAGES[page].title, key=f"to {page}", type="primary"):
                go_to(page, texts | OPENING.get(page, {}))


def _first_features(file: TableFile, others: list[str]) -> list[str]:
    kinds, table = file.reading.options.kinds, file.table
    varied = [name for name in others if kinds[name] != "text" and table.columns[name].distinct > 1]
    return [name for name in varied if not IDENTIFIER.search(name)][:MOST_FEATURES]


def _left_out(table: Table) -> None:
    if unusable := [str(name) for name in table.frame if name not in table.columns]:
        names = listed(unusable, len(unusable), 8)
        st.caption(
            f"Empty, or text with over {MOST_LEVELS} values, so not offered: {literal(names)}."
        )


def use(file: TableFile) -> None:
    wanted = visit().wanted
    if (
        wanted
        and wanted[1].get("data") == file.key
        and st.button("Open the picture that needs this file", type="primary")
    ):
        go_to(*wanted)
    table = file.table
    targets = [name for name in table.columns if name in (*table.class_targets, *table.numeric)]
    if not targets or len(table.columns) < 2:
        st.warning(
            f"A model needs a feature and a target: a number, or at most {MOST_CLASSES} classes."
        )
        _left_out(table)
        return

    key = f"{id(file)}"
    target = st.selectbox(
        "Target",
        targets,
        len(targets) - 1,
        key=f"target {key}",
        help="The column to predict.",
        persist_state="session",
    )
    key += f" {target}"
    others = [name for name in table.columns if name != target]
    features = st.multiselect(
        "Features",
        others,
        _first_features(file, others),
        key=f"features {key}",
        help="A row is left out only for a gap in a column that is in use.",
        max_selections=MOST_FEATURES,
        wrap=True,
        persist_state="session",
    )
    _left_out(table)
    kind, cut = "classes", None
    if target in table.numeric:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            few = table.columns[target].distinct <= 3
            help = "Otherwise the target is a number to predict, by regression."
            if not st.toggle(
                "As classes",
                few,
                key=f"classes {key}",
                help=help,
                persist_state="session",
                disabled=target not in table.class_targets,
            ):
                kind = "curves"
            else:
                help = f"If empty: a class a value, or over {MOST_CLASSES} values, the median."
                cut = st.number_input(
                    "Cut at",
                    value=None,
                    format="%g",
                    placeholder="Automatic",
                    key=f"cut {key}",
                    help=help,
                    persist_state="session",
                )
    _offer(file, kind, target, features, cut)

"""Choosing a table's target and features, and taking it to a page."""

import re
from typing import Any

import streamlit as st

from algorithms.checks import CannotFit
from explorer.data.files import TableFile
from explorer.data.tables import MOST_CLASSES, MOST_FEATURES, MOST_LEVELS, Table, table_sample
from explorer.links import Texts
from explorer.scenes.catalog import PAGES
from explorer.settings import join_names, write_number
from explorer.widgets.markdown import literal
from explorer.widgets.session import go_to, visit
from explorer.widgets.shown import shown_as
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


def _entries(file: TableFile) -> dict[str, Any]:
    """What the user has entered for a file of this name. It outlasts a corrected reading."""
    return visit().files.entries.setdefault(file.key, {})


def _keeping(file: TableFile, name: str, value: Any, options: Any) -> tuple[Any, dict[str, Any]]:
    """A control's first value, and the arguments that make it keep what is entered."""
    shown = shown_as(f"use {name}", value, (file.key, options))

    def keep() -> None:
        if shown.changes_to(st.session_state[shown.key]):
            _entries(file)[name] = shown.value

    return shown.first, {"key": shown.key, "on_change": keep}


def _target(file: TableFile, targets: list[str]) -> str:
    entered = _entries(file).get("target")
    target = entered if entered in targets else targets[-1]
    first, keeping = _keeping(file, "target", target, targets)
    st.selectbox("Target", targets, targets.index(first), help="The column to predict.", **keeping)
    return target


def _features(file: TableFile, target: str) -> list[str]:
    name = f"features {target}"
    others = [column for column in file.table.columns if column != target]
    entered = _entries(file).get(name)
    features = [feature for feature in entered or [] if feature in others]
    if not features and entered != []:
        features = _first_features(file, others)
    first, keeping = _keeping(file, name, features, others)
    help = "A row is left out only for a gap in a column that is in use."
    st.multiselect(
        "Features", others, first, help=help, max_selections=MOST_FEATURES, wrap=True, **keeping
    )
    return features


def _task(file: TableFile, target: str) -> tuple[str, float | None]:
    """Whether a numeric target is for "curves" or "classes", and where it is cut."""
    entries, few = _entries(file), file.table.columns[target].distinct <= 3
    varies = target in file.table.class_targets
    with st.container(horizontal=True, vertical_alignment="bottom"):
        classify = varies and entries.get(f"classes {target}", few)
        first, keeping = _keeping(file, f"classes {target}", classify, None)
        help = "Otherwise the target is a number to predict, by regression."
        st.toggle("As classes", first, help=help, disabled=not varies, **keeping)
        if not classify:
            return "curves", None
        cut = entries.get(f"cut {target}")
        first, keeping = _keeping(file, f"cut {target}", cut, None)
        # Given as `value`, a number could not be cleared again.
        st.session_state.setdefault(keeping["key"], first)
        help = f"If empty: a class a value, or over {MOST_CLASSES} values, the median."
        st.number_input(
            "Cut at", value=None, format="%g", placeholder="Automatic", help=help, **keeping
        )
    return "classes", cut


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

    target = _target(file, targets)
    features = _features(file, target)
    _left_out(table)
    kind, cut = _task(file, target) if target in table.numeric else ("classes", None)
    _offer(file, kind, target, features, cut)

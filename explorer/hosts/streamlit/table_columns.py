"""The controls for a table's target and features."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from explorer.data.defaults import default_features, default_target, is_label
from explorer.data.files import TableFile
from explorer.data.identifiers import identifiers
from explorer.data.tables import MAX_CLASSES, MAX_FEATURES, MAX_LEVELS, Table
from explorer.hosts.streamlit.session import state
from explorer.hosts.streamlit.user_text import literal
from explorer.hosts.streamlit.widget_state import shown_as
from explorer.session.files import Entries
from explorer.wording import listed


class ChosenColumns(NamedTuple):
    target: str
    features: list[str]
    classify: bool
    cut: str  # as it was typed


class ColumnControls:
    """Each method draws a control, and gives its value."""

    def __init__(self, file: TableFile, targets: list[str]) -> None:
        self.file, self.targets = file, targets
        self.entries = state().files.entries.setdefault(file.key, Entries())
        self.target = (
            self.entries.target if self.entries.target in targets else default_target(file.table)
        )

    def _keeping(
        self, name: str, value: Any, options: Any, keep: Callable[[Any], None]
    ) -> tuple[Any, dict[str, Any]]:
        """A control's first value, and the arguments that make it `keep` what is entered."""
        shown = shown_as(f"use {name}", value, (self.file.key, options))

        def apply(entered: Any) -> None:
            self.entries.target = self.entries.target or self.target  # the default is accepted
            keep(entered)

        return shown.first, shown.reporting_to(apply)

    def choose_target(self) -> str:
        def keep(target: str) -> None:
            self.entries.target = target

        first, keeping = self._keeping("target", self.target, self.targets, keep)
        help = "The column to predict."
        st.selectbox("Target", self.targets, self.targets.index(first), help=help, **keeping)
        return self.target

    def choose_features(self) -> list[str]:
        others = [name for name in self.file.table.columns if name != self.target]
        taken = self.entries.features

        def keep(names: list[str]) -> None:
            absent = {
                name: was for name, was in self.entries.features.items() if name not in others
            }
            left = dict.fromkeys(set(others) - set(names), False)
            self.entries.features = dict.fromkeys(names, True) | left | absent

        known = dict.fromkeys([*taken, *default_features(self.file.table, self.target)])
        features = [name for name in known if name in others and taken.get(name, True)]
        del features[MAX_FEATURES:]
        first, keeping = self._keeping("features", features, others, keep)
        help = "A row is left out only for a gap in a column that is in use."
        st.multiselect(
            "Features", others, first, help=help, max_selections=MAX_FEATURES, wrap=True, **keeping
        )
        return features

    def choose_classes(self) -> bool:
        """Whether a numeric target is taken as classes."""
        table, target, entered = self.file.table, self.target, self.entries.as_classes
        varies = target in table.class_targets
        classify = varies and entered.get(target, is_label(table, target))
        first, keeping = self._keeping(
            "classes", classify, target, lambda on: entered.update({target: on})
        )
        help = "Otherwise the target is a number to predict, by regression."
        st.toggle("As classes", first, help=help, disabled=not varies, **keeping)
        return classify

    def choose_cut(self) -> str:
        target, cuts = self.target, self.entries.cuts
        first, keeping = self._keeping(
            "cut", cuts.get(target, ""), target, lambda cut: cuts.update({target: cut})
        )
        help = f"If empty: a class a value, or over {MAX_CLASSES} values, the median."
        st.text_input("Cut at", first, help=help, placeholder="Automatic", width=130, **keeping)
        return cuts.get(target, "")


def _explain_unused(table: Table, used: Sequence[str] = ()) -> None:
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


def choose_columns(file: TableFile) -> ChosenColumns | None:
    """None if no model can use the table."""
    table = file.table
    targets = [name for name in table.columns if name in (*table.class_targets, *table.numeric)]
    if not targets or len(table.columns) < 2:
        st.warning(
            f"A model needs a feature and a target: a number, or at most {MAX_CLASSES} classes."
        )
        _explain_unused(table)
        return None
    controls = ColumnControls(file, targets)
    classify, cut = True, ""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        target = controls.choose_target()
        if target in table.numeric and (classify := controls.choose_classes()):
            cut = controls.choose_cut()
    features = controls.choose_features()
    _explain_unused(table, [target, *features])
    return ChosenColumns(target, features, classify, cut)

"""The sidebar: a Streamlit control for each setting of the present view."""

import time
from typing import Any

import streamlit as st

from explorer.figures.figure import Json
from explorer.links import Texts
from explorer.scenes.panel import SEED, table_of
from explorer.scenes.topic import Topic
from explorer.settings import Choice, Range, Setting, Settings, Several, Switch, Text, Typed, settle
from explorer.widgets.markdown import literal
from explorer.widgets.session import conversation, visit
from explorer.widgets.shown import Shown, shown_as

HEAD_START = 0.05  # seconds


def _change(changes: Texts) -> None:
    conversation().act({"kind": "set", "changes": changes})
    # The picture has left by the stage's own line. Let the browser paint it before this run's
    # messages arrive, since each of them makes Streamlit render the page again.
    time.sleep(HEAD_START)


def _on_change(setting: Setting[Any], shown: Shown) -> None:
    value = st.session_state[shown.key]
    value = tuple(value) if isinstance(setting, Several) else value
    if shown.changes_to(value):
        _change({setting.name: str(value) if isinstance(setting, Typed) else setting.write(value)})


def _marks(setting: Range[Any], value: float) -> dict[float, str]:
    """A slider's stops and the value, in order, each with a label that is its alone.

    Streamlit knows a stop by its label, and would move the value to a stop that reads the same.
    """
    marks = {stop: setting.show(stop) for stop in setting.stops}
    if value not in marks:
        text = setting.show(value)
        marks[value] = f"≈ {text}" if text in marks.values() else text
    return dict(sorted(marks.items()))


def _control(page: str, setting: Setting[Any], settings: Settings, sliders: Json) -> None:
    value = setting.write(settings[setting]) if isinstance(setting, Typed) else settings[setting]
    options = settle(setting.options, settings) if isinstance(setting, Choice | Several) else {}
    shown = shown_as(f"control {page} {setting.name}", value, options)
    label, first = setting.label, shown.first
    common: dict[str, Any] = {
        "key": shown.key,
        "help": setting.help,
        "on_change": _on_change,
        "args": (setting, shown),
    }

    if setting.name == SEED.name:
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            st.number_input(label, 0, SEED.stops[-1], first, **common)
            st.button("New sample", on_click=_next_seed, width="content")
    elif isinstance(setting, Range):
        marks = _marks(setting, first)
        st.select_slider(label, list(marks), first, marks.__getitem__, **common)
        sliders[shown.key] = {"name": setting.name, "values": list(map(setting.write, marks))}
    elif isinstance(setting, Choice):
        st.selectbox(
            label, list(options), list(options).index(first), options.__getitem__, **common
        )
    elif isinstance(setting, Several):
        common |= {"max_selections": setting.most, "placeholder": "None"}
        st.multiselect(label, list(options), list(first), options.__getitem__, **common)
    elif isinstance(setting, Switch):
        st.toggle(label, first, **common)
    elif isinstance(setting, Typed):
        st.text_input(label, first, placeholder="Automatic", **common)
    elif isinstance(setting, Text):
        (st.text_area if setting.private else st.text_input)(label, first, **common)


def _next_seed() -> None:
    _change({SEED.name: str((visit().settings[SEED] + 1) % len(SEED.stops))})


def controls(page: str, topic: Topic, settings: Settings) -> Json:
    """Shows them, and gives what the stage needs in order to follow the sliders among them."""
    sliders: Json = {}
    view, panel = topic.view(settings), topic.panel_of(settings)
    slider = view.slider(settings)
    groups = {"Model": view.controls, "Data": panel.settings if panel else ()}
    for heading, declared in groups.items():
        shown = [s for s in declared if s.when(settings) and not (slider and s.name == slider.name)]
        # A container each, so that a control that comes or goes does not remount the other group.
        with st.container(key=f"controls-{heading}"):
            if shown:
                st.header(heading if panel else "Settings", anchor=False)
            for setting in shown:
                _control(page, setting, settings, sliders)
    if panel and (table := table_of(settings)) and table.credit:
        st.caption(literal(table.credit))
    return sliders

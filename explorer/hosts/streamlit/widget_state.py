"""Controls whose value the app can change too."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st


@dataclass
class Shown:
    """A control as the browser has it.

    A value is never pushed into one: a request already on its way would bring the old value back,
    as if the user had chosen it. The control is replaced instead, under a new key. Streamlit takes
    such a request for a change of the old control, so only a value other than its last one counts.
    """

    value: Any
    options: Any
    first: Any
    key: str = field(default_factory=lambda: uuid4().hex)

    def changes_to(self, value: Any) -> bool:
        """Takes what the browser reports, and says whether that is the user's doing."""
        last, self.value = self.value, value
        return bool(value != last)

    def reporting_to(self, take: Callable[[Any], None]) -> dict[str, Any]:
        """The arguments that make a control pass each of the user's changes to `take`."""

        def on_change() -> None:
            if self.changes_to(st.session_state[self.key]):
                take(self.value)

        return {"key": self.key, "on_change": on_change}


def shown_as(name: str, value: Any, options: Any) -> Shown:
    """The control that the browser has under this name if it agrees, or else a new one."""
    shown: Shown | None = st.session_state.get(name)
    kept = shown and shown.key in st.session_state
    if not (shown and kept and (shown.value, shown.options) == (value, options)):
        shown = st.session_state[name] = Shown(value, options, value)
    return shown

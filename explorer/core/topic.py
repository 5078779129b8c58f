"""A topic is what one page teaches: its views, its settings and its data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from types import ModuleType
from typing import Any

from explorer.core import links
from explorer.core.derivation import DERIVE, Derivation
from explorer.core.scene import Scene
from explorer.core.settings import (
    Choice,
    Encoded,
    Range,
    Setting,
    Settings,
    read_number,
    write_number,
)
from explorer.core.source import DataSource
from explorer.data.tables import Table


def _read_place(text: str) -> tuple[float, float] | None:
    if not text:
        return None
    x, _, y = text.partition(",")
    place = read_number(x), read_number(y or "0")
    if max(map(abs, place)) > 1e100:
        raise ValueError("it is too far away")
    return place


def _write_place(place: tuple[float, float] | None) -> str:
    return ",".join(map(write_number, place or ()))


VIEW = Choice("view", "View", "Which question the page asks.", "", {})
ASK: Encoded[tuple[float, float] | None] = Encoded(
    "ask", "Ask", "The place whose prediction is worked out.", None, _read_place, _write_place
)
PIN = Encoded("pin", "Pin", "The settings of the fit that is kept as a ghost.", "", str, str)


@dataclass(frozen=True, eq=False)
class View:
    name: str  # in the link
    label: str
    question: str
    draw: Callable[[Settings], Scene]
    _: KW_ONLY
    sliders: Sequence[Range[Any]] = ()  # the main slider is the first of these that applies
    controls: Sequence[Setting[Any]] = ()  # in the settings panel, but for the main slider
    hidden: Sequence[Setting[Any]] = ()  # set by dragging a handle
    outcome: Sequence[str] = ()  # numbers and traces, hidden while a question will move the slider
    played: bool = False  # the slider goes through the steps of one fit, which are sent once
    uses_source: bool = True
    code: Sequence[ModuleType | Callable[..., Any]] = ()  # textbook modules, or of `algorithms`
    derivations: Sequence[Derivation] = ()
    idea: str = ""  # for a view that pages share; the others' are in their page's idea.md

    def slider(self, settings: Settings) -> Range[Any] | None:
        return next((slider for slider in self.sliders if slider.when(settings)), None)


@dataclass(frozen=True, eq=False)
class Topic:
    views: Sequence[View]
    source: DataSource | None = None
    _: KW_ONLY
    is_slow: Callable[[], bool] = lambda: False  # while it is, a drag is fitted only on release

    @cached_property
    def settings(self) -> tuple[Setting[Any], ...]:
        names = {view.name: view.label for view in self.views}
        view = Choice(VIEW.name, VIEW.label, VIEW.help, self.views[0].name, names)
        own = [s for v in self.views for s in (*v.controls, *v.sliders, *v.hidden)]
        declared: dict[str, Setting[Any]] = {}
        for setting in (view, *(self.source.settings if self.source else ()), *own, ASK, PIN):
            declared.setdefault(setting.name, setting)
        offered = {v.name: [each.name for each in v.derivations] for v in self.views}
        return (*declared.values(), replace(DERIVE, offered=offered))

    def view(self, settings: Settings) -> View:
        return next(view for view in self.views if view.name == settings[VIEW])

    def source_of(self, settings: Settings) -> DataSource | None:
        return self.source if self.view(settings).uses_source else None

    def read(self, query: str, tables: Mapping[str, Table] | None = None) -> Settings:
        """The settings of a link that is known to be sound."""
        params = links.parse(query)
        settings, errors = links.read(self.settings, params, tables or {})
        for name, reason in errors.items():
            raise ValueError(links.describe_error(name, params[name], reason))
        return settings

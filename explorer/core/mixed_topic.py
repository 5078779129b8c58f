"""A topic whose views take different kinds of data, such as classes and curves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from explorer.core.settings import Choice, Setting, Settings, resolve
from explorer.core.source import DataSource
from explorer.core.topic import VIEW, Topic

FIELDS = ("default", "when", "always_linked", "options", "every")  # that may be functions


def _unused(setting: Setting[Any]) -> Setting[Any]:
    """For a view whose source has no such setting: one value, which is in no link."""
    options: dict[str, Any] = {"options": {}} if isinstance(setting, Choice) else {}
    default = "" if callable(setting.default) else setting.default
    return replace(
        setting, default=default, when=lambda _: False, always_linked=lambda _: False, **options
    )


def _following(own: Mapping[str, Setting[Any]]) -> Setting[Any]:
    def present(name: str) -> Callable[[Settings], Any]:
        return lambda settings: resolve(getattr(own[settings[VIEW]], name), settings)

    first = next(iter(own.values()))
    fields: dict[str, Any] = {f: present(f) for f in FIELDS if getattr(first, f, None) is not None}
    return replace(first, **fields)


@dataclass(frozen=True, eq=False)
class MixedTopic(Topic):
    """`source` is the first view's, and must have every setting that the others have."""

    other_sources: Mapping[str, DataSource] = field(default_factory=dict)  # by view

    @cached_property
    def settings(self) -> tuple[Setting[Any], ...]:
        """Each data setting acts as that of the present view's source."""
        assert self.source is not None
        sources = {view.name: self.other_sources.get(view.name, self.source) for view in self.views}
        named = {view: {s.name: s for s in own.settings} for view, own in sources.items()}
        return tuple(
            _following({view: own.get(s.name) or _unused(s) for view, own in named.items()})
            if s in self.source.settings
            else s
            for s in Topic(self.views, self.source).settings
        )

    def source_of(self, settings: Settings) -> DataSource | None:
        return self.other_sources.get(settings[VIEW]) or super().source_of(settings)

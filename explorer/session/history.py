"""Undo and redo, for drawings and for any change that puts one aside."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from explorer.core.links import QueryParams

DEPTH = 300


def _stack() -> deque[QueryParams]:
    return deque(maxlen=DEPTH)


@dataclass
class History:
    """Each entry holds the earlier values of just the settings that it restores."""

    past: deque[QueryParams] = field(default_factory=_stack)
    future: deque[QueryParams] = field(default_factory=_stack)

    def record(self, params: QueryParams, names: Iterable[str]) -> None:
        self.past.append({name: params[name] for name in names})
        self.future.clear()

    def travel(self, params: QueryParams, *, back: bool) -> QueryParams:
        """The changes that undo, or redo, one step."""
        source, sink = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            return {}
        entry = source.pop()
        sink.append({name: params[name] for name in entry if name in params})
        return entry

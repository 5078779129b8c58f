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
    """Each entry holds the earlier texts of just those settings that it puts back."""

    past: deque[QueryParams] = field(default_factory=_stack)
    future: deque[QueryParams] = field(default_factory=_stack)

    def record(self, texts: QueryParams, names: Iterable[str]) -> None:
        self.past.append({name: texts[name] for name in names})
        self.future.clear()

    def travel(self, texts: QueryParams, *, back: bool) -> QueryParams:
        """The changes that undo, or redo, one step."""
        source, sink = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            return {}
        entry = source.pop()
        sink.append({name: texts[name] for name in entry if name in texts})
        return entry

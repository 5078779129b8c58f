"""What a visit remembers of its data, from one change to the next and from page to page."""

from collections.abc import Set
from dataclasses import dataclass, field

from explorer.links import Texts
from explorer.scenes.panel import DATA, FEATURES, IDENTITY, POINTS
from explorer.visit.history import History


@dataclass
class DataMemory:
    """There is one for each kind of data: classes, and curves."""

    history: History = field(default_factory=History)
    carried: Texts = field(default_factory=dict)  # what the next page opens on, if it was chosen
    _last: Texts = field(default_factory=dict)

    def forget(self, keys: list[str]) -> None:
        """Drop whatever speaks of one of these tables."""
        if self.carried.get(DATA.name) in keys:
            self.carried = {}
        steps = (self._last, *self.history.past, *self.history.future)
        if any(texts.get(DATA.name) in keys for texts in steps):
            self._last, self.history = {}, History()

    def track(self, now: Texts, chosen: Set[str], *, undoable: bool) -> None:
        """`now` holds every data setting, and `chosen` names those that are not at the default."""
        before, self._last = self._last, now
        # How many features to use is each page's own choice, until the visitor makes it.
        left = () if chosen & {FEATURES.name, POINTS.name} else (FEATURES.name,)
        self.carried = {name: text for name, text in now.items() if chosen and name not in left}
        if not (undoable and before):
            return
        if any(before.get(name) != now.get(name) for name in IDENTITY):
            if before[POINTS.name] or self.history.past or self.history.future:
                self.history.record(before, before)
        elif before[POINTS.name] != now[POINTS.name]:
            self.history.record(before, [POINTS.name])

"""What a session remembers of its data, from one change to the next and from page to page."""

from collections.abc import Set
from dataclasses import dataclass, field

from explorer.core.data_settings import AXES, DATA, FEATURES, IDENTITY, POINTS, TARGET, X
from explorer.core.links import QueryParams
from explorer.session.history import History


@dataclass
class DataMemory:
    """There is one for each kind of data: classes, curves, and data with no target."""

    history: History = field(default_factory=History)
    carried: QueryParams = field(default_factory=dict)  # chosen data, which the next page opens on
    _last: QueryParams = field(default_factory=dict)

    def forget(self, keys: list[str]) -> None:
        """Drop whatever names one of these tables."""
        if self.carried.get(DATA.name) in keys:
            self.carried = {}
        steps = (self._last, *self.history.past, *self.history.future)
        if any(texts.get(DATA.name) in keys for texts in steps):
            self._last, self.history = {}, History()

    def track(
        self, now: QueryParams, chosen: Set[str], *, undoable: bool, one_feature: bool
    ) -> None:
        """`now` holds every data setting, and `chosen` names those that are not at the default."""
        before, self._last = self._last, now
        same_columns = all(self.carried.get(s.name) == now[s.name] for s in (DATA, TARGET, X))
        # A page that takes one feature leaves the others for the next page.
        others = {FEATURES.name: self.carried.get(FEATURES.name, "")} if same_columns else {}
        self.carried = (now | others if one_feature else dict(now)) if chosen else {}
        if AXES.name not in chosen and not now[POINTS.name]:
            self.carried.pop(AXES.name, None)  # each page has its own default
        if not (undoable and before):
            return
        if any(before.get(name) != now.get(name) for name in IDENTITY):
            if before[POINTS.name] or self.history.past or self.history.future:
                self.history.record(before, before)
        elif before[POINTS.name] != now[POINTS.name]:
            self.history.record(before, [POINTS.name])

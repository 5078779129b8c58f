"""Each tab's session, by the token that the tab keeps.

A session outlasts its connection so that a reload, or a laptop's sleep, keeps its uploads.
"""

from __future__ import annotations

import gc
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the server listens before the engine is loaded
    from explorer.session.session import Session

AFTER_CLOSING = 120  # seconds: the tab was closed, or is being reloaded
AFTER_SILENCE = 12 * 3600  # the connection was lost
MAX_ABSENT_BYTES = 300_000_000
SESSION_BYTES = 200_000  # a guess at one with no files


@dataclass
class _Tab:
    session: Session
    page_load: str  # a copied tab has its original's token, but its own page load
    connection: object | None
    expires: float = 0.0


class Sessions:
    """Only the server's event loop changes it."""

    def __init__(self) -> None:
        self._tabs: dict[str, _Tab] = {}

    def get(self, token: str) -> Session | None:
        tab = self._tabs.get(token)
        return tab.session if tab else None

    def connect(
        self, token: str, page_load: str, connection: object, new: Session
    ) -> Session | None:
        """The token's session, or else `new`. None if another tab is using the token."""
        tab = self._tabs.setdefault(token, _Tab(new, page_load, connection))
        if tab.connection is not None and tab.page_load != page_load:
            return None
        tab.page_load, tab.connection = page_load, connection
        return tab.session

    def disconnect(self, token: str, connection: object, *, closed: bool) -> None:
        if (tab := self._tabs.get(token)) and tab.connection is connection:
            tab.connection = None
            tab.expires = time.monotonic() + (AFTER_CLOSING if closed else AFTER_SILENCE)

    def expire(self) -> None:
        """Drops those that are overdue and, past the limit in bytes, those that are due soonest."""
        absent = [
            (tab.expires, token, tab.session.state.files.nbytes)
            for token, tab in self._tabs.items()
            if tab.connection is None
        ]
        room, freed = MAX_ABSENT_BYTES, 0
        for rank, (expires, token, nbytes) in enumerate(sorted(absent, reverse=True)):
            room -= SESSION_BYTES + nbytes
            if expires < time.monotonic() or (room < 0 and rank > 0):
                del self._tabs[token]
                freed += nbytes
        if freed:
            gc.collect()  # a refused file's traceback keeps the session's tables in a cycle


SESSIONS = Sessions()
